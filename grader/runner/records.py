"""What is already known about a hand-in, so that nothing is run twice."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from grader.config.limits import Limits
from grader.exercises.maze.model.run import Run
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Ending
from reference.grid import Grid


@dataclass
class Records:
    """Valid for one set of sources on one toolchain. The store keeps them apart by those."""

    build: Build | None = None
    runs: dict[str, Run] = field(default_factory=dict)
    mends: dict[str, Files | None] = field(default_factory=dict)
    """What each search for trial edits has made of the files."""

    def run(self, key: str, make: Callable[[], Run]) -> Run:
        if (run := self.runs.get(key)) is None:
            run = make()
            # Not cached: a wall-clock time-out may not repeat.
            if run.ending is not Ending.WALL_TIME:
                self.runs[key] = run
        return run


@lru_cache(maxsize=1024)
def run_key(grid: Grid, limits: Limits, *, hidden: bool) -> str:
    """A hidden run may tell of other hidden mazes, so it never stands in for a public one."""
    return hashlib.sha256(f"{grid.text}\n{limits.on(grid)} {hidden}".encode()).hexdigest()[:32]
