from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        seen = [[False] * maze.width() for _ in range(maze.height())]
        heading = 0

        def rel(target):
            return Direction((target - heading + 1) % 4)

        def dive(r, c):
            nonlocal heading
            seen[r][c] = True
            for target, (nr, nc) in enumerate([(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)]):
                if maze.is_wall(rel(target)) or seen[nr][nc]:
                    continue
                maze.walk(rel(target))
                heading = target
                dive(nr, nc)
                maze.walk(rel(target + 2))
                heading = target + 2

        dive(1, 1)
        for row in seen:
            print(*[" " if cell else "#" for cell in row], sep="")
