from itertools import accumulate
from operator import mul

from labyrinth import Direction

RULES = [
    (lambda m: sum(m.values()) == 1, lambda m: list(m)[-2]),
    (lambda m: m[Direction.BACK] == 1, lambda m: Direction.BACK),
    (lambda m: min(m.values()) >= 2, lambda m: None),
    (lambda m: True, lambda m: min(m, key=m.get)),
]


class Explorer:
    def explore_maze(self, maze):
        def step():
            exits = [d for d in Direction if not maze.is_wall(d)]
            d = exits[0]
            if exits[2:]:
                maze.mark(Direction.BACK)
                marks = {e: maze.marks(e) for e in exits}
                d = next(action(marks) for applies, action in RULES if applies(marks))
                if d is None:
                    return None
                maze.mark(d)
            maze.walk(d)
            return (-1j, 1, 1j, -1)[d]

        headings = (1j * t for t in accumulate(iter(step, None), mul))
        floor = set(accumulate(headings, initial=1 + 1j))
        rows = (["# "[x + y * 1j in floor] for x in range(maze.width())] for y in range(maze.height()))
        return "".join("".join(row) + "\r\n" for row in rows)
