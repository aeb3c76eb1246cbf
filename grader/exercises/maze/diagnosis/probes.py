"""Extra runs on small mazes, within a fixed budget."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from grader.diagnosis.crashes import describe_exception
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from reference.grid import OPEN, WALL, Grid

MAX_PROBES = 30
MAX_CELLS = 4000
_COSTLY_RUN = 10
"""What a run that spins, overflows the stack or ends its process counts as, in probes."""

Probe = Callable[[Grid], Attempt | None]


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
