"""What is already known about a hand-in, so that nothing is run twice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Ending, Failure


class _Ended(Protocol):
    @property
    def ending(self) -> str: ...

    @property
    def failure(self) -> Failure | None: ...


Run = TypeVar("Run", bound=_Ended)


@dataclass
class Records(Generic[Run]):
    """Valid for one task, one set of sources and one toolchain."""

    build: Build | None = None
    runs: dict[str, Run] = field(default_factory=dict)
    mends: dict[str, Files | None] = field(default_factory=dict)
    """What each search for trial edits has made of the files."""
    diagnoses: dict[str, bytes] = field(default_factory=dict)
    """What a kind has found out by further runs, in its own encoding."""

    def run(self, key: str, make: Callable[[], Run]) -> Run:
        if (run := self.runs.get(key)) is None:
            run = make()
            # Not cached: a wall-clock time-out may not repeat.
            if run.ending != Ending.WALL_TIME:
                self.runs[key] = run
        return run
