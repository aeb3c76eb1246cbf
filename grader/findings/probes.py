"""Extra runs on small mazes, within a fixed budget."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from grader.model.attempt import Attempt, Verdict
from grader.model.run import Ending
from reference.grid import OPEN, WALL, Grid

MAX_PROBES = 40
MAX_CELLS = 4000
_COSTLY_RUN = 10
"""What a run that spins, overflows the stack or fills the memory counts as, in probes."""

Probe = Callable[[Grid], Attempt | None]


class Prober:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._attempts: dict[Grid, Attempt] = {}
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
        if attempt is None:
            self._probes_left = 0
            return None
        self._cells_left -= cells
        if attempt.verdict is Verdict.TIME_LIMIT:
            self._probes_left = 0
        else:
            self._probes_left -= _COSTLY_RUN if is_costly(attempt) else 1
        self._attempts[grid] = attempt
        return attempt


def is_costly(attempt: Attempt) -> bool:
    failure = attempt.run.failure
    overflowed = failure is not None and failure.kind.endswith(("RecursionError", "OverflowError"))
    return (
        overflowed or attempt.run.ending in (Ending.CALL_BUDGET, Ending.EXITED) or is_slow(attempt)
    )


def is_slow(attempt: Attempt) -> bool:
    return attempt.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)


@cache
def small_mazes() -> tuple[Grid, ...]:
    """The pool that probes start from, the smallest first."""
    lines = Path(__file__).with_name("small_mazes.txt").read_text("utf-8").splitlines()
    interiors = [line.split()[0] for line in lines if line and not line.startswith(";")]
    grids = [walled(interior.replace(".", OPEN).split("/")) for interior in interiors]
    return tuple(sorted(grids, key=size))


def walled(interior: list[str]) -> Grid:
    border = WALL * (len(interior[0]) + 2)
    return Grid((border, *(WALL + row + WALL for row in interior), border))


def size(grid: Grid) -> tuple[int, int]:
    return grid.width * grid.height, len(grid.open_cells)
