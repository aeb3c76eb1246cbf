from labyrinth import Direction, Examples, Maze


class Explorer:
    def side_vector(self, side):
        dr, dc = self.facing
        if side == Direction.AHEAD:
            return (dr, dc)
        elif side == Direction.BACK:
            return (-dr, -dc)
        elif side == Direction.LEFT:
            return (-dc, dr)
        else:
            return (dc, -dr)

    def side_cell(self, side):
        dr, dc = self.side_vector(side)
        return [self.pos[0] + dr, self.pos[1] + dc]

    def step(self, maze, side):
        self.pos = self.side_cell(side)
        self.facing = self.side_vector(side)
        maze.walk(side)

    def explore_maze(self, maze: Maze) -> str:
        self.pos = [1, 1]  # row, column
        self.facing = (1, 0)
        grid = []
        for r in range(maze.height()):
            grid.append([0] * maze.width())
        grid[1][1] = 1

        # the path is my thread back to the start
        path = [self.pos]
        while len(path) > 0:
            moved = False
            for side in Direction:
                r, c = self.side_cell(side)
                if not maze.is_wall(side) and grid[r][c] == 0:
                    self.step(maze, side)
                    path.append(self.pos)
                    moved = True
                    break
            if not moved:
                path.pop()
                if path:
                    for side in Direction:
                        if self.side_cell(side) == path[-1]:
                            self.step(maze, side)
                            break

        result = ""
        for row in grid:
            for value in row:
                if value == 1:
                    result += " "
                else:
                    result += "#"
            result += "\n"
        return result
