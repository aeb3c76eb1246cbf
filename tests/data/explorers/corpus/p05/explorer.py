from labyrinth import Direction


def pick(maze):
    gaps = {}
    for d in Direction:
        if maze.is_wall(d) is False:
            gaps[d] = maze.marks(d)
    if len(gaps) in (1, 2):
        return next(iter(gaps))
    maze.mark(Direction.BACK)
    if gaps[Direction.BACK] == 0 and set(gaps.values()) != {0}:
        result = Direction.BACK
    else:
        gaps[Direction.BACK] += 1
        result = min(gaps, key=gaps.get)
        if gaps[result] >= 2:
            return "stop"
    maze.mark(result)
    return result


class Explorer:
    def explore_maze(self, maze):
        cells = {(1, 1): " "}
        x, y = 1, 1
        while (d := pick(maze)) != "stop":
            maze.walk(d)
            # we look south, so left is east
            if d == Direction.AHEAD:
                y = y + 1
            if d == Direction.BACK:
                y = y - 1
            if d == Direction.LEFT:
                x = x + 1
            if d == Direction.RIGHT:
                x = x - 1
            cells[x, y] = " "
        lines = []
        for j in range(maze.height()):
            lines += ["".join([cells.get((i, j), "#") for i in range(maze.width())])]
        return "\n".join(lines)
