from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        self.maze = maze
        self.free = set()
        self.cur = "d"
        self.search(1, 1)
        n, m = maze.width(), maze.height()
        return "\n".join("".join(" " if (i, j) in self.free else "#" for i in range(m)) for j in range(n))

    def conv(self, letter):
        diff = "urdl".find(letter) - "urdl".find(self.cur)
        return [Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT][diff]

    def attempt(self, x, y, there, back):
        if (x, y) in self.free or self.maze.is_wall(self.conv(there)):
            return
        self.maze.walk(self.conv(there))
        self.cur = there
        self.search(x, y)
        self.maze.walk(self.conv(back))
        self.cur = back

    def search(self, x, y):
        self.free.add((x, y))
        self.attempt(x + 1, y, "r", "l")
        self.attempt(x, y + 1, "d", "u")
        self.attempt(x - 1, y, "l", "r")
        self.attempt(x, y - 1, "u", "d")
