from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        self.maze = maze
        self.facing = (1, 0)  # (row, column)
        self.visited = []
        self.visit(1, 1)
        return self.make_picture()

    def visit(self, row, col):
        # try every neighbour and come back afterwards
        self.visited.append((row, col))
        for dr, dc in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            if (row + dr, col + dc) in self.visited:
                continue
            if self.maze.is_wall(self.which_way(dr, dc)):
                continue
            self.go(dr, dc)
            self.visit(row + dr, col + dc)

    def which_way(self, dr, dc):
        fr, fc = self.facing
        if (dr, dc) == (fr, fc):
            return Direction.AHEAD
        elif (dr, dc) == (-fr, -fc):
            return Direction.BACK
        elif (dr, dc) == (-fc, fr):
            return Direction.LEFT
        else:
            return Direction.RIGHT

    def go(self, dr, dc):
        way = self.which_way(dr, dc)
        self.maze.walk(way)
        self.facing = (dr, dc)

    def make_picture(self):
        picture = []
        for row in range(self.maze.height()):
            line = []
            for col in range(self.maze.width()):
                line.append("#")
            picture.append(line)
        for row, col in self.visited:
            picture[row][col] = " "
        result = ""
        for line in picture:
            result += "".join(line)
            result += "\n"
        return result
