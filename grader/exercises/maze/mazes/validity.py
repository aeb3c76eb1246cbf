"""What makes a floor plan a maze.

Cells are indices into the joined rows here, which keeps the largest mazes within seconds.
"""

from dataclasses import dataclass

from grader.messages import Message, message
from reference.direction import START, Cell
from reference.grid import OPEN, Grid

_OPEN, _REACHED = ord(OPEN), ord("+")


@dataclass(frozen=True)
class Flaw:
    cell: Cell
    cause: Message


def find_flaw(grid: Grid) -> Flaw | None:
    """The first reason why a rectangular grid cannot be graded on."""
    if gaps := border_gaps(grid):
        return Flaw(gaps[0], message("drawing.open_border"))
    width = grid.width
    if min(width, grid.height) < 3:
        return Flaw((0, 0), message("drawing.no_inside"))
    cells = bytearray("".join(grid.rows), "ascii")
    start = START[1] * width + START[0]
    if cells[start] != _OPEN:
        return Flaw(START, message("drawing.closed_start"))
    has_junction = _flood(cells, width, start)
    if (cut_off := cells.find(_OPEN)) >= 0:
        return Flaw((cut_off % width, cut_off // width), message("drawing.cut_off"))
    if not has_junction:
        return Flaw(START, message("drawing.no_junction"))
    return None


def border_gaps(grid: Grid) -> list[Cell]:
    """The open cells of the border, in reading order."""
    sides = sorted({0, grid.width - 1})
    return [
        (x, y)
        for y, row in enumerate(grid.rows)
        for x in (range(grid.width) if y in (0, grid.height - 1) else sides)
        if row[x] == OPEN
    ]


def _flood(cells: bytearray, width: int, start: int) -> bool:
    """Marks what can be reached from the start, and tells whether a junction is among it."""
    has_junction = False
    cells[start] = _REACHED
    pending = [start]
    while pending:
        cell = pending.pop()
        exits = 0
        for neighbour in (cell - width, cell + 1, cell + width, cell - 1):
            if cells[neighbour] == _OPEN:
                cells[neighbour] = _REACHED
                pending.append(neighbour)
            exits += cells[neighbour] == _REACHED
        has_junction = has_junction or exits >= 3
    return has_junction
