"""Extra runs on small mazes within a budget, and the search for the smallest that fails alike."""

from collections.abc import Callable, Iterable, Iterator, Set
from functools import cache
from pathlib import Path

from grader.diagnosis.crashes import describe_exception
from grader.exercises.maze.diagnosis.mistake import Cause, Mistake, first_mistake
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from reference.direction import START, Cell
from reference.grid import OPEN, WALL, Grid

MAX_PROBES = 30
MAX_CELLS = 4000
_COSTLY_RUN = 10
"""What a run that spins, overflows the stack or ends its process counts as, in probes."""

Probe = Callable[[Grid], Attempt | None]
_PATIENCE = 4
"""Cutting ends when so many cuts in a row have lost the mistake."""
_SMALL_SIDE = 11
_MAX_CROP = 900


class Prober:
    def __init__(self, probe: Probe, public: Iterable[Attempt] = ()) -> None:
        """A maze among `public` is not run again."""
        self._probe = probe
        self._attempts = {attempt.maze.grid: attempt for attempt in public}
        self._probes_left = MAX_PROBES
        self._cells_left = MAX_CELLS

    @property
    def is_spent(self) -> bool:
        return self._probes_left <= 0

    def run(self, grid: Grid) -> Attempt | None:
        """None if the budget does not allow it."""
        if grid in self._attempts:
            return self._attempts[grid]
        cells = grid.width * grid.height
        if self.is_spent or cells > self._cells_left:
            return None
        attempt = self._probe(grid)
        if attempt is None or attempt.verdict is Verdict.NOT_RUN:
            self._probes_left = 0
            return None
        self._cells_left -= cells
        if is_slow(attempt):
            self._probes_left = 0
        else:
            self._probes_left -= _COSTLY_RUN if is_costly(attempt) else 1
        self._attempts[grid] = attempt
        return attempt


def is_costly(attempt: Attempt) -> bool:
    overflowed = describe_exception(attempt.run.failure).code == "recursion"
    endings = (Ending.CALL_BUDGET, Ending.EXITED, Ending.BROKE_PROTOCOL)
    return overflowed or attempt.run.ending in endings or is_slow(attempt)


def is_slow(attempt: Attempt) -> bool:
    return attempt.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)


def small_mazes(code: str = "") -> list[Grid]:
    """Those of the pool that are worth trying for a finding's code, the smallest first."""
    return [grid for grid, codes in pool() if not codes or code in codes]


@cache
def pool() -> list[tuple[Grid, list[str]]]:
    lines = Path(__file__).with_name("small_mazes.txt").read_text("utf-8").splitlines()
    entries = [line.split() for line in lines if line and not line.startswith(";")]
    mazes = [(walled(inside.replace(".", OPEN).split("/")), codes) for inside, *codes in entries]
    return sorted(mazes, key=lambda entry: size(entry[0]))


def walled(interior: list[str]) -> Grid:
    border = WALL * (len(interior[0]) + 2)
    return Grid((border, *(WALL + row + WALL for row in interior), border))


def size(grid: Grid) -> tuple[int, int]:
    return grid.width * grid.height, len(grid.open_cells)


def smallest_failure(cause: Cause, prober: Prober) -> Mistake:
    """Tries the pool from its smallest maze up, then cuts the best maze down."""
    best = cause.mistake
    if is_slow(best.attempt):
        return best

    def first_among(grids: Iterable[Grid]) -> Mistake | None:
        return first_mistake(cause.on, filter(None, map(prober.run, grids)))

    limit = size(best.attempt.maze.grid)
    best = first_among(grid for grid in small_mazes(best.code) if size(grid) < limit) or best
    while not prober.is_spent:
        cuts = list(dict.fromkeys(_smaller_mazes(best.attempt.maze.grid)))[:_PATIENCE]
        if (mistake := first_among(cuts)) is None:
            break
        best = mistake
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
