"""The maze that your Explorer walks through. / Der Irrgarten, durch den dein Explorer läuft."""

from __future__ import annotations

import os
from enum import IntEnum

__all__ = ["Direction", "ExampleMaze", "Examples", "Maze"]


class Direction(IntEnum):
    """Relative to where the agent looks. / Relativ zur Blickrichtung."""

    LEFT = 0
    AHEAD = 1
    RIGHT = 2
    BACK = 3

    def __bool__(self) -> bool:
        # Otherwise `if direction:` would take LEFT for "no direction".
        return True


_Direction = Direction
_wall = "#"


class Maze:
    """The agent starts at (1, 1), facing south. / Start ist (1, 1), mit Blick nach Süden."""

    Direction = _Direction

    def width(self) -> int:
        """Columns, border included. / Spalten, samt Rand."""
        raise NotImplementedError

    def height(self) -> int:
        """Rows, border included. / Zeilen, samt Rand."""
        raise NotImplementedError

    def is_wall(self, direction: _Direction) -> bool:
        """Is that neighbour a wall? / Ist dieses Nachbarfeld eine Wand?"""
        raise NotImplementedError

    def walk(self, direction: _Direction) -> None:
        """Turn, then move one cell; ValueError at a wall. / Drehen, dann ein Feld gehen."""
        raise NotImplementedError

    def mark(self, direction: _Direction) -> None:
        """Add a mark to that exit of this cell. / Diesen Ausgang des Feldes markieren."""
        raise NotImplementedError

    def marks(self, direction: _Direction) -> int:
        """How many marks that exit has. / Die Zahl der Markierungen an diesem Ausgang."""
        raise NotImplementedError

    def isWall(self, direction: _Direction) -> bool:
        """The Java spelling of is_wall. / Die Java-Schreibweise von is_wall."""
        return self.is_wall(direction)


class ExampleMaze(Maze):
    """A maze of your own, row by row, as on the sheet. / Ein eigener Irrgarten, Zeile für Zeile."""

    _walked = False  # Lets the grader notice an Explorer that explores the wrong maze.

    def __init__(self, cells: str | list[str], width: int) -> None:
        self._cells = "".join(cells).replace("\n", "")
        self._width = width
        self._place = width + 1
        self._steps = [-width, 1, width, -1]
        self._heading = 2
        self._marks: dict[tuple[int, int], int] = {}

    def _towards(self, direction: Direction) -> int:
        return (self._heading + direction - 1) % 4

    def width(self) -> int:
        return self._width

    def height(self) -> int:
        return len(self._cells) // self._width

    def is_wall(self, direction: Direction) -> bool:
        return self._cells[self._place + self._steps[self._towards(direction)]] == _wall

    def walk(self, direction: Direction) -> None:
        ExampleMaze._walked = True
        if self.is_wall(direction):
            raise ValueError(f"cannot walk {Direction(direction % 4).name}: there is a wall")
        self._heading = self._towards(direction)
        self._place += self._steps[self._heading]

    def mark(self, direction: Direction) -> None:
        self._marks[self._place, self._towards(direction)] = self.marks(direction) + 1

    def marks(self, direction: Direction) -> int:
        return self._marks.get((self._place, self._towards(direction)), 0)


class Examples:
    """Two mazes to try your Explorer on. / Zwei Irrgärten zum Ausprobieren."""

    @staticmethod
    def example01() -> Maze:
        return _example("example01")

    @staticmethod
    def example02() -> Maze:
        return _example("example02")


# The grader fills this in. At home the mazes are text files beside this one.
_example_texts: dict[str, str] = {}


def _example(name: str) -> Maze:
    if name not in _example_texts:
        with open(os.path.join(os.path.dirname(__file__), f"{name}.txt"), encoding="utf-8") as file:
            _example_texts[name] = file.read()
    rows = _example_texts[name].splitlines()
    return ExampleMaze(rows, len(rows[0]))
