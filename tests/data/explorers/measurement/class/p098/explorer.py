from labyrinth import Direction, Examples, Maze

# position and heading are complex numbers, x + iy
# a turn is then just a multiplication
ROT = {
    Direction.RIGHT: 1j,
    Direction.LEFT: -1j,
    Direction.AHEAD: 1,
    Direction.BACK: -1,
}


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        self.m = maze
        self.z = 1 + 1j
        self.v = 1j
        self.track = [self.z]
        while self.tick():
            pass
        return self.plot()

    def free(self):
        res = []
        for d in (Direction.RIGHT, Direction.LEFT, Direction.AHEAD, Direction.BACK):
            if not self.m.is_wall(d):
                res.append(d)
        return res

    def tick(self):
        f = self.free()
        d = f[0]
        if len(f) > 2:
            n0 = [self.m.marks(e) for e in f]
            self.m.mark(Direction.BACK)
            n1 = [self.m.marks(e) for e in f]
            if max(n0) == 0:
                d = f[0]
            elif n0[-1] == 0:
                d = Direction.BACK
            elif min(n1) >= 2:
                return False
            else:
                d = f[n1.index(min(n1))]
            self.m.mark(d)
        self.v *= ROT[d]
        self.z += self.v
        self.m.walk(d)
        self.track.append(self.z)
        return True

    def plot(self):
        a = []
        for _ in range(self.m.height()):
            a.append(["#"] * self.m.width())
        for p in self.track:
            a[p.imag][p.real] = " "
        return "\n".join("".join(r) for r in a)
