from labyrinth import Direction

ORDER = [Direction.AHEAD, Direction.LEFT, Direction.RIGHT]


class Explorer:
    def explore_maze(self, maze):
        path = []
        while True:
            n = sum(1 for d in ORDER if not maze.is_wall(d))
            d = next((d for d in ORDER if not maze.is_wall(d)), Direction.BACK)
            if n >= 3:  # junction: three or more ways
                old = [maze.marks(e) for e in ORDER]
                maze.mark(Direction.BACK)
                if sum(old) and maze.marks(Direction.BACK) == 1:
                    d = Direction.BACK
                else:
                    d = ORDER[old.index(min(old))]
                    if min(old) >= 2:
                        break
                maze.mark(d)
            maze.walk(d)
            path.append(d.name)
        return self.paint(path, maze.width(), maze.height())

    def paint(self, path, w, h):
        canvas = [["#"] * w for _ in range(h)]
        x, y, a = 1, 1, 0
        canvas[y][x] = " "
        for name in path:
            a += ["AHEAD", "LEFT", "BACK", "RIGHT"].index(name)
            x += (0, 1, 0, -1)[a % 4]
            y += (1, 0, -1, 0)[a % 4]
            canvas[y][x] = " "
        return "\n".join("".join(c) for c in canvas)
