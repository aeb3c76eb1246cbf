from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        self.maze = maze
        self.grid = [["#" for y in range(maze.height())] for x in range(maze.width())]
        self.x, self.y, self.rot = 1, 1, 0
        self.finished = False
        while not self.finished:
            self.sides = [d for d in Direction if not maze.is_wall(d)]
            if len(self.sides) >= 3:
                self.junction()
            else:
                self.corridor()
        return "\n".join("".join(line) for line in zip(*self.grid))

    def corridor(self):
        self.grid[self.x][self.y] = " "
        self.move(self.sides[0])

    def junction(self):
        *others, back = self.sides
        self.maze.mark(back)
        if self.maze.marks(back) == 1 and any(self.maze.marks(o) for o in others):
            d = back
        else:
            d = min(reversed(self.sides), key=self.maze.marks)
        self.finished = self.maze.marks(d) >= 2
        if not self.finished:
            self.maze.mark(d)
            self.move(d)

    def move(self, d):
        self.maze.walk(d)
        self.rot = (self.rot + d - 1) % 4
        self.x += (self.rot == 3) - (self.rot == 1)
        self.y += (self.rot == 0) - (self.rot == 2)
