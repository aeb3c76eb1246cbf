from labyrinth import Direction, Examples, Maze


class Explorer:

    def explore_maze(self, maze: Maze) -> str:
        self.maze = maze
        self.row = 1
        self.col = 1
        self.compass = ["S", "W", "N", "E"]
        self.rows = []
        for i in range(maze.height()):
            self.rows.append("#" * maze.height())

        done = False
        while done == False:
            self.dig()
            left = not maze.is_wall(Direction.LEFT)
            ahead = not maze.is_wall(Direction.AHEAD)
            right = not maze.is_wall(Direction.RIGHT)
            back = not maze.is_wall(Direction.BACK)
            if left + ahead + right >= 3:
                done = self.junction()
            elif ahead:
                self.go(Direction.AHEAD)
            elif left:
                self.go(Direction.LEFT)
            elif right:
                self.go(Direction.RIGHT)
            else:
                self.go(Direction.BACK)
        return "\n".join(self.rows)

    def dig(self):
        old = self.rows[self.row]
        self.rows[self.row] = old[:self.col] + " " + old[self.col:]

    def go(self, direction):
        self.maze.walk(direction)
        times = 0
        if direction == Direction.RIGHT:
            times = 1
        elif direction == Direction.BACK:
            times = 2
        elif direction == Direction.LEFT:
            times = 3
        for i in range(times):
            self.compass.append(self.compass.pop(0))
        now = self.compass[0]
        if now == "N":
            self.row -= 1
        if now == "S":
            self.row += 1
        if now == "E":
            self.col += 1
        if now == "W":
            self.col =- 1

    def junction(self):
        counts = {}
        for d in Direction:
            if not self.maze.is_wall(d):
                counts[d] = self.maze.marks(d)
        self.maze.mark(Direction.BACK)
        if counts[Direction.BACK] == 0 and max(counts.values()) > 0:
            self.go(Direction.BACK)
            return False
        counts[Direction.BACK] += 1
        best = sorted(counts, key=counts.get)[0]
        if counts[best] >= 2:
            return True
        self.maze.mark(best)
        self.go(best)
        return False
