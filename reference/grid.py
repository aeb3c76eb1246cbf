"""The floor plan of a maze."""

from dataclasses import dataclass
from functools import cached_property

from reference.direction import START, Cell

WALL = "#"
OPEN = " "

Path = tuple[Cell, Cell]
"""The edge between two neighbouring open cells, the smaller cell first."""


def path_between(one: Cell, other: Cell) -> Path:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Grid:
    """Rows of `#` and space, border included. Checking a floor plan is the reader's job."""

    rows: tuple[str, ...]

    @classmethod
    def from_text(cls, text: str) -> "Grid":
        return cls(tuple(text.strip("\n").split("\n")))

    @cached_property
    def text(self) -> str:
        return "\n".join(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def is_wall(self, cell: Cell) -> bool:
        return cell not in self.open_cells

    @cached_property
    def open_cells(self) -> frozenset[Cell]:
        return frozenset(
            (x, y)
            for y, row in enumerate(self.rows)
            for x, symbol in enumerate(row)
            if symbol == OPEN
        )

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The open cells that share a side with `cell`, clockwise from north."""
        x, y = cell
        open_cells = self.open_cells
        return [c for c in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if c in open_cells]

    def is_junction(self, cell: Cell) -> bool:
        return len(self.neighbours(cell)) >= 3

    @cached_property
    def path_count(self) -> int:
        cells = self.open_cells
        return sum(((x + 1, y) in cells) + ((x, y + 1) in cells) for x, y in cells)

    @cached_property
    def start_corridor(self) -> frozenset[Path]:
        """The paths that can be reached from the start without passing through a junction."""
        paths: set[Path] = set()
        pending = [START]
        while pending:
            cell = pending.pop()
            for neighbour in self.neighbours(cell):
                path = path_between(cell, neighbour)
                if path not in paths:
                    paths.add(path)
                    if not self.is_junction(neighbour):
                        pending.append(neighbour)
        return frozenset(paths)
