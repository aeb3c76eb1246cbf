"""A run, and what the rules say about it."""

from dataclasses import dataclass
from enum import StrEnum

from grader.exercises.maze.model.run import Run
from grader.exercises.maze.model.suite import SuiteMaze


class Verdict(StrEnum):
    """In the order in which they apply."""

    NOT_RUN = "not_run"
    STEP_LIMIT = "step_limit"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    HIT_WALL = "hit_wall"
    CRASHED = "crashed"
    UNEXPLORED = "unexplored"
    WRONG_MAP = "wrong_map"
    RULE_BROKEN = "rule_broken"
    PASSED = "passed"


@dataclass(frozen=True)
class Attempt:
    maze: SuiteMaze
    run: Run
    verdict: Verdict
    walks: int
    explored: bool
    map_correct: bool
    first_excess_walk: int | None
    """The number, from 1, of the first walk that used a path too often."""

    @property
    def drawn(self) -> str:
        """The text that it returned, if any, with `#` and space for the course's symbols."""
        return self.maze.symbols.read(self.run.returned or "")
