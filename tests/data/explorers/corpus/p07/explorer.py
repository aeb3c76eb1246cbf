from labyrinth import Direction, Maze


class Explorer:
    """Backtracking with an explicit stack."""

    def explore_maze(self, maze: Maze) -> str:
        moves = [(0, 1), (-1, 0), (0, -1), (1, 0)]
        turns = [Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT]
        grid = [["#" for _ in range(maze.height())] for _ in range(maze.width())]
        grid[1][1] = " "
        stack = [(1, 1, None)]
        view = 0
        while stack:
            x, y, came = stack[-1]
            for k, (dx, dy) in enumerate(moves):
                if grid[x + dx][y + dy] == "#" and not maze.is_wall(turns[k - view]):
                    maze.walk(turns[k - view])
                    view = k
                    grid[x + dx][y + dy] = " "
                    stack.append((x + dx, y + dy, k))
                    break
            else:
                stack.pop()
                if came is not None:
                    home = (came + 2) % 4
                    maze.walk(turns[home - view])
                    view = home
        return "\n".join("".join(line) for line in grid)
