import sys

from labyrinth import Direction

sys.setrecursionlimit(100000)


class Explorer:
    def explore_maze(self, maze):
        visited = set()
        vectors = [(0, 1), (-1, 0), (0, -1), (1, 0)]
        facing = 0

        def towards(v):
            return Direction((v - facing + 1) % 4)

        def go(v):
            nonlocal facing
            maze.walk(towards(v))
            facing = v

        def dfs(x, y):
            visited.add((x, y))
            for v, (dx, dy) in enumerate(vectors):
                if (x + dx, y + dy) not in visited and not maze.is_wall(towards(v)):
                    go(v)
                    dfs(x + dx, y + dy)
                    go((v + 2) % 4)

        dfs(1, 1)
        result = ""
        for row in range(maze.height()):
            for col in range(maze.width()):
                result += " " if (row, col) in visited else "#"
            result += "\n"
        return result
