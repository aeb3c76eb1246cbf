"""The Maze as the task sheet describes it."""

from collections import Counter

from reference.direction import START, START_HEADING, Cell, Direction, Heading
from reference.grid import Grid


class Maze:
    """An agent in a grid, feeling its way with directions relative to its heading."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._cell = START
        self._heading = START_HEADING
        self._marks: Counter[tuple[Cell, Heading]] = Counter()

    def width(self) -> int:
        return self._grid.width

    def height(self) -> int:
        return self._grid.height

    def is_wall(self, direction: Direction) -> bool:
        return self._grid.is_wall(self._heading.turned(direction).step(self._cell))

    def walk(self, direction: Direction) -> None:
        """Turn to `direction` and move one cell. At a wall, raise and change nothing."""
        if self.is_wall(direction):
            raise ValueError(f"cannot walk {Direction(direction).name}: there is a wall")
        self._heading = self._heading.turned(direction)
        self._cell = self._heading.step(self._cell)

    def mark(self, direction: Direction) -> None:
        self._marks[self._cell, self._heading.turned(direction)] += 1

    def marks(self, direction: Direction) -> int:
        return self._marks[self._cell, self._heading.turned(direction)]
