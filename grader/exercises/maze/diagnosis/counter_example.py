"""Searches for the smallest maze on which a hand-in fails in the same way."""

from collections.abc import Iterable, Iterator, Set

from grader.exercises.maze.diagnosis.clue import Cause, Clue, first_clue
from grader.exercises.maze.diagnosis.probes import Prober, is_slow, size, small_mazes, walled
from reference.direction import START, Cell
from reference.grid import OPEN, WALL, Grid

_PATIENCE = 4
"""Cutting ends when so many cuts in a row have lost the mistake."""
_SMALL_SIDE = 11
_MAX_CROP = 900


def smallest_failure(cause: Cause, prober: Prober) -> Clue:
    """Tries the pool from its smallest maze up, then cuts the best maze down."""
    best = cause.clue
    if is_slow(best.attempt):
        return best

    def first_among(grids: Iterable[Grid]) -> Clue | None:
        return first_clue(cause.on, filter(None, map(prober.run, grids)))

    limit = size(best.attempt.maze.grid)
    best = first_among(grid for grid in small_mazes(best.code) if size(grid) < limit) or best
    while not prober.is_spent:
        cuts = list(dict.fromkeys(_smaller_mazes(best.attempt.maze.grid)))[:_PATIENCE]
        if (clue := first_among(cuts)) is None:
            break
        best = clue
    return best


def _smaller_mazes(grid: Grid) -> Iterator[Grid]:
    """A large maze is cropped. A small one loses one column or one row."""
    width, height = grid.width - 2, grid.height - 2
    cells = grid.open_cells
    if max(grid.width, grid.height) > _SMALL_SIDE:
        side = _SMALL_SIDE - 2
        crops = [(side, side), (width // 2, height), (width, height // 2)]
        crops += [(width * 3 // 4, height), (width, height * 3 // 4)]
        for columns, rows in crops:
            columns, rows = min(columns, width), min(rows, height)
            if columns * rows <= _MAX_CROP and (columns, rows) != (width, height):
                kept = {(x, y) for x, y in cells if x <= columns and y <= rows}
                yield from _as_maze(kept, columns, rows)
        return
    for gone in range(max(width, height), 0, -1):
        if gone <= width:
            kept = {(x - (x > gone), y) for x, y in cells if x != gone}
            yield from _as_maze(kept, width - 1, height)
        if gone <= height:
            kept = {(x, y - (y > gone)) for x, y in cells if y != gone}
            yield from _as_maze(kept, width, height - 1)


def _as_maze(cells: Set[Cell], width: int, height: int) -> Iterator[Grid]:
    """The part that hangs together with the start, if that is a legal maze."""
    joined: set[Cell] = set()
    rim = {START} & cells
    while rim:
        joined |= rim
        around = {c for x, y in rim for c in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))}
        rim = (around & cells) - joined
    if joined:
        columns, rows = range(1, width + 1), range(1, height + 1)
        grid = walled(["".join(OPEN if (x, y) in joined else WALL for x in columns) for y in rows])
        if any(map(grid.is_junction, joined)):
            yield grid
