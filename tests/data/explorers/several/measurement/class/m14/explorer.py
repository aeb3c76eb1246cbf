from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        route = []

        def walk(d):
            maze.walk(d)
            route.append(d)

        def ways():
            result = []
            for d in (Direction.RIGHT, Direction.AHEAD, Direction.LEFT):
                if not maze.is_wall(d):
                    result.append(d)
            return result

        # leave the start
        walk(ways()[0])

        while True:
            w = ways()
            if len(w) == 0:
                walk(Direction.BACK)
            elif len(w) == 1:
                walk(w[0])
            else:
                maze.mark(Direction.BACK)
                others = 0
                for d in w:
                    others += maze.marks(d)
                if others > 0 and maze.marks(Direction.BACK) == 1:
                    target = Direction.BACK
                else:
                    target = w[0]
                    for d in w:
                        if maze.marks(d) < maze.marks(target):
                            target = d
                    if maze.marks(target) > 2:
                        break
                maze.mark(target)
                walk(target)

        return self.draw(route, maze.width(), maze.height())

    def draw(self, route, width, height):
        grid = []
        for _ in range(height):
            line = ["#"] * width
            grid.append(line)
        x = y = 1
        facing = 0  # 0 down, 1 right, 2 up, 3 left
        for d in route:
            if d == Direction.LEFT:
                facing -= 1
            elif d == Direction.RIGHT:
                facing += 1
            elif d == Direction.BACK:
                facing += 2
            facing = facing % 4
            x += [0, 1, 0, -1][facing]
            y += [1, 0, -1, 0][facing]
            grid[y][x] = " "
        return "".join(["".join(r) for r in grid])
