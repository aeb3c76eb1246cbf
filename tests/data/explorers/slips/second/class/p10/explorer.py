from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        self.maze = maze
        self.x = 1
        self.y = 1
        self.angle = 180
        self.rows = ["#" * maze.width() for _ in range(maze.height())]
        self.dig()
        running = True
        while running:
            if self.count_open() < 3:
                self.follow_path()
            else:
                running = self.handle_junction()
        return "\n".join(self.rows)

    def dig(self):
        row = self.rows[self.y]
        self.rows[self.y] = row[:self.x] + " " + row[self.x:]

    def count_open(self):
        count = 0
        for d in Direction:
            if not self.maze.is_wall(d):
                count += 1
        return count

    def follow_path(self):
        if not self.maze.is_wall(Direction.AHEAD):
            self.go(Direction.AHEAD)
        elif not self.maze.is_wall(Direction.LEFT):
            self.go(Direction.LEFT)
        elif not self.maze.is_wall(Direction.RIGHT):
            self.go(Direction.RIGHT)
        else:
            self.go(Direction.BACK)

    def exit_with(self, number):
        for d in [Direction.LEFT, Direction.RIGHT, Direction.AHEAD]:
            if not self.maze.is_wall(d) and self.maze.marks(d) == number:
                return d
        return None

    def handle_junction(self):
        total = 0
        for d in Direction:
            total += self.maze.marks(d)
        if total == 0:
            # never been here
            self.maze.mark(Direction.BACK)
            way = self.exit_with(0)
        elif self.maze.marks(Direction.BACK) == 0:
            # we walked a loop
            self.maze.mark(Direction.BACK)
            way = Direction.BACK
        else:
            self.maze.mark(Direction.BACK)
            way = self.exit_with(0)
            if way is None:
                way = self.exit_with(1)
            if way is None:
                return False
        self.maze.mark(way)
        self.go(way)
        return True

    def go(self, d):
        self.maze.walk(d)
        if d == Direction.RIGHT:
            self.angle += 90
        elif d == Direction.LEFT:
            self.angle -= 90
        elif d == Direction.BACK:
            self.angle += 180
        self.angle = self.angle % 360
        if self.angle == 0:
            self.y -= 1
        elif self.angle == 90:
            self.x += 1
        elif self.angle == 180:
            self.y += 1
        elif self.angle == 270:
            self.x -= 1
        self.dig()
