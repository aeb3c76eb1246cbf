import random
from typing import NamedTuple

from labyrinth import Direction, Maze


class Vec(NamedTuple):
    x: int
    y: int

    def plus(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    def rotated(self, d: Direction) -> "Vec":
        return (Vec(self.y, -self.x), self, Vec(-self.y, self.x), Vec(-self.x, -self.y))[d]


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        at, view = Vec(1, 1), Vec(0, 1)
        walkable = {at}
        while True:
            options = [d for d in Direction if not maze.is_wall(d)]
            random.shuffle(options)
            options.sort(key=lambda d: d is Direction.BACK)
            if len(options) > 2:
                marked = {d for d in options if maze.marks(d)}
                maze.mark(Direction.BACK)
                options.sort(key=maze.marks)
                if marked and Direction.BACK not in marked:
                    options.insert(0, Direction.BACK)
                elif maze.marks(options[0]) >= 2:
                    break
                maze.mark(options[0])
            maze.walk(options[0])
            view = view.rotated(options[0])
            at = at.plus(view)
            walkable.add(at)
        chars = (
            "\n" if x == maze.width() else " " if Vec(x, y) in walkable else "#"
            for y in range(maze.height())
            for x in range(maze.width() + 1)
        )
        return "".join(chars)
