from labyrinth import Direction, Examples, Maze


class Explorer:
    def step(self, d):
        self.m.walk(d)
        if d == Direction.RIGHT:
            self.dir += 1
        if d == Direction.LEFT:
            self.dir -= 1
        if d == Direction.BACK:
            self.dir += 3
        if self.dir > 3:
            self.dir -= 4
        if self.dir < 0:
            self.dir += 4
        if self.dir == 0:
            self.p[1] -= 1
        elif self.dir == 1:
            self.p[0] += 1
        elif self.dir == 2:
            self.p[1] += 1
        else:
            self.p[0] -= 1
        if self.p not in self.path:
            self.path.append(self.p)

    def leave(self, d):
        self.step(d)
        self.m.mark(d)

    def explore_maze(self, maze: Maze) -> str:
        self.m = maze
        self.p = [1, 1]
        self.dir = 2
        self.path = []
        while True:
            doors = []
            for d in [Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK]:
                if not maze.is_wall(d):
                    doors.append(d)
            if len(doors) < 3:
                self.step(doors[0])
            else:
                before = maze.marks(Direction.BACK)
                total = sum(map(maze.marks, doors))
                maze.mark(Direction.BACK)
                candidates = [d for d in doors if maze.marks(d) < 2]
                candidates.sort(key=maze.marks)
                if total > 0 and before == 0:
                    self.leave(Direction.BACK)
                elif candidates:
                    self.leave(candidates[0])
                else:
                    break

        out = ""
        for y in range(0, maze.height()):
            for x in range(0, maze.width()):
                if [x, y] in self.path:
                    out += " "
                else:
                    out += "#"
            out += "\n"
        return out
