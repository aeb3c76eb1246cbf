from labyrinth import Direction, Examples, Maze


class Explorer:

    def explore_maze(self, maze: Maze) -> str:
        self.m = maze
        self.row = 1
        self.col = 1
        self.facing = 'S'
        self.lines = []
        for i in range(maze.height()):
            self.lines.append('#' * maze.width())
        self.done = False
        while not self.done:
            self.followPath()
            self.handleJunction()
        return '\n'.join(self.lines)

    def countOpen(self):
        count = 0
        for d in [Direction.LEFT, Direction.RIGHT, Direction.AHEAD, Direction.BACK]:
            if not self.m.isWall(d):
                count += 1
        return count

    def followPath(self):
        while self.countOpen() < 3:
            if not self.m.isWall(Direction.AHEAD):
                self.move(Direction.AHEAD)
            elif not self.m.isWall(Direction.RIGHT):
                self.move(Direction.RIGHT)
            elif not self.m.isWall(Direction.LEFT):
                self.move(Direction.LEFT)
            else:
                self.move(Direction.BACK)

    def handleJunction(self):
        total = 0
        for d in Direction:
            total += self.m.marks(d)
        if total > 0 and self.m.marks(Direction.BACK) == 0:
            # been here before
            self.m.mark(Direction.BACK)
            self.m.mark(Direction.BACK)
            self.move(Direction.BACK)
            return
        self.m.mark(Direction.BACK)
        best = None
        fewest = 2
        for d in Direction:
            if not self.m.isWall(d) and self.m.marks(d) < fewest:
                best = d
                fewest = self.m.marks(d)
        if best is None:
            done = True
        else:
            self.m.mark(best)
            self.move(best)

    def move(self, d):
        self.m.walk(d)
        order = 'NSEW'
        self.facing = order[(order.index(self.facing) + d.value - 1) % 4]
        if self.facing == 'N':
            self.row -= 1
        if self.facing == 'S':
            self.row += 1
        if self.facing == 'E':
            self.col += 1
        if self.facing == 'W':
            self.row -= 1
        old = self.lines[self.row]
        self.lines[self.row] = old[:self.col] + ' ' + old[self.col:]
