from labyrinth import Maze

Dir = Maze.Direction


class Explorer:
    def exploreMaze(self, z):
        self.z = z
        self.x = self.y = 1
        self.grad = 180
        self.frei = {(1, 1)}
        while self.schritt():
            pass
        ausgabe = []
        for y in range(z.height()):
            ausgabe.append("".join(" " if (x, y) in self.frei else "#" for x in range(z.width())))
        return "\n".join(ausgabe) + "\n"

    def schritt(self):
        z = self.z
        wege = [d for d in (Dir.RIGHT, Dir.LEFT, Dir.AHEAD, Dir.BACK) if not z.isWall(d)]
        d = wege[0]
        if len(wege) > 2:
            summe = sum(z.marks(w) for w in wege)
            z.mark(Dir.BACK)
            d = sorted(wege, key=z.marks)[0]
            if summe and z.marks(Dir.BACK) == 1:
                d = Dir.BACK
            elif z.marks(d) > 1:
                return False
            z.mark(d)
        z.walk(d)
        weite = 1
        if d == Dir.LEFT:
            self.grad = (self.grad - 90) % 360
        elif d == Dir.RIGHT:
            self.grad = (self.grad + 90) % 360
        elif d == Dir.BACK:
            weite = -1
        self.x += weite * {90: 1, 270: -1}.get(self.grad, 0)
        self.y += weite * {180: 1, 0: -1}.get(self.grad, 0)
        self.frei.add((self.x, self.y))
        return True
