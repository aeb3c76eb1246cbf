"""
Aufgabe Labyrinth / maze exercise

Blatt 7
"""
from labyrinth import Direction


def turn(vec, d):
    dx, dy = vec
    if d == Direction.LEFT:
        return (-dy, dx)
    if d == Direction.RIGHT:
        return (dy, -dx)
    if d == Direction.BACK:
        return (-dx, -dy)
    return vec


def forward_exits(maze):
    result = []
    for d in (Direction.AHEAD, Direction.RIGHT, Direction.LEFT):
        if not maze.is_wall(d):
            result.append(d)
    return result


def draw(cells, w, h):
    rows = []
    for y in range(h):
        row = ""
        for x in range(w):
            if (x, y) in cells:
                row += " "
            else:
                row += "#"
        rows.append(row)
    return "\n".join(rows)


class Explorer:
    def explore_maze(self, maze):
        pos = (1, 1)
        vec = (0, 1)
        cells = {pos}
        while True:
            exits = forward_exits(maze)
            count = len(exits)
            if not maze.is_wall(Direction.BACK):
                count += 1
            if count >= 3:
                counts = [maze.marks(e) for e in exits]
                behind = maze.marks(Direction.BACK)
                maze.mark(Direction.BACK)
                if behind == 0 and max(counts) == 0:
                    d = exits[0]
                elif behind == 0:
                    d = Direction.BACK
                elif min(counts) >= 2:
                    break
                else:
                    d = exits[counts.index(min(counts))]
                maze.mark(d)
            elif len(exits) == 0:
                d = Direction.BACK
            else:
                d = exits[0]
            vec = turn(vec, d)
            pos = (pos[0] + vec[0], pos[1] + vec[1])
            cells.add(pos)
            maze.walk(d)
        return draw(cells, maze.width(), maze.height())
