"""Judges a run: was the maze explored, is the map right, was any path walked too often?"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice
from operator import add

from grader.config.settings import Scoring
from grader.exercises.maze.conformance import first_departure
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import WALK_EVENTS, Ending, Run
from grader.exercises.maze.model.suite import SuiteMaze
from reference.direction import START, Cell
from reference.grid import Grid, Path

WALKS_PER_PATH = 2
WALKS_IN_START_CORRIDOR = 4
"""The sheet's method leaves no marks before the first junction, so it returns there."""

_VERDICT_OF_ENDING = {
    Ending.SKIPPED: Verdict.NOT_RUN,
    Ending.STEP_BUDGET: Verdict.STEP_LIMIT,
    Ending.CALL_BUDGET: Verdict.STEP_LIMIT,
    Ending.CPU_TIME: Verdict.TIME_LIMIT,
    Ending.WALL_TIME: Verdict.TIME_LIMIT,
    Ending.MEMORY: Verdict.MEMORY_LIMIT,
    Ending.ILLEGAL_STEP: Verdict.HIT_WALL,
    Ending.RAISED: Verdict.CRASHED,
    Ending.EXITED: Verdict.CRASHED,
    Ending.NOT_A_STRING: Verdict.CRASHED,
    Ending.BROKE_PROTOCOL: Verdict.CRASHED,
}


def judge(maze: SuiteMaze, run: Run) -> Attempt:
    numbering = _numbering(maze.grid)
    places = numbering.places(run.moves)
    explored = numbering.is_explored(places)
    first_excess_walk = numbering.first_excess_walk(places)
    map_correct = (
        run.returned is not None
        and run.returned_in_full
        and normalise_map(run.returned) == maze.symbols.write(maze.expected)
    )
    if run.ending is not Ending.RETURNED:
        verdict = _VERDICT_OF_ENDING[run.ending]
    elif not explored:
        verdict = Verdict.UNEXPLORED
    elif not map_correct:
        verdict = Verdict.WRONG_MAP
    elif first_excess_walk is not None:
        verdict = Verdict.RULE_BROKEN
    else:
        verdict = Verdict.PASSED
    return Attempt(maze, run, verdict, len(places) - 1, explored, map_correct, first_excess_walk)


def walks_allowed(grid: Grid, path: Path) -> int:
    return WALKS_IN_START_CORRIDOR if path in grid.start_corridor else WALKS_PER_PATH


def normalise_map(text: str) -> str:
    """Forgives CRLF and final newlines, and nothing else."""
    return text.replace("\r\n", "\n").rstrip("\n")


class _Numbering:
    """Cells and paths as integers, so that whole runs are judged without a Python loop."""

    def __init__(self, grid: Grid) -> None:
        # With an even stride, the sum of its two cells' numbers names a path uniquely.
        self._stride = stride = grid.width + grid.width % 2
        self._offsets = dict(zip(WALK_EVENTS, (-stride, 1, stride, -1), strict=True))
        self._open = frozenset(map(self._number, grid.open_cells))
        self._corridor = {self._number(a) + self._number(b) for a, b in grid.start_corridor}

    def _number(self, cell: Cell) -> int:
        return cell[1] * self._stride + cell[0]

    def places(self, moves: bytes) -> list[int]:
        return list(accumulate(map(self._offsets.__getitem__, moves), initial=self._number(START)))

    def is_explored(self, places: list[int]) -> bool:
        stood_on = set(places)
        return all(
            any(cell + offset in stood_on for offset in self._offsets.values())
            for cell in self._open - stood_on
        )

    def first_excess_walk(self, places: list[int]) -> int | None:
        paths = list(map(add, places, islice(places, 1, None)))
        totals = Counter(paths)
        in_corridor = max(totals.pop(path, 0) for path in self._corridor) if self._corridor else 0
        elsewhere = max(totals.values(), default=0)
        if in_corridor <= WALKS_IN_START_CORRIDOR and elsewhere <= WALKS_PER_PATH:
            return None
        walked: Counter[int] = Counter()
        for number, path in enumerate(paths, start=1):
            walked[path] += 1
            if walked[path] > (
                WALKS_IN_START_CORRIDOR if path in self._corridor else WALKS_PER_PATH
            ):
                return number
        return None


_numbering = lru_cache(maxsize=256)(_Numbering)


def points(attempt: Attempt, scoring: Scoring) -> Fraction:
    if attempt.run.ending is not Ending.RETURNED or not attempt.explored:
        return Fraction(0)
    marked = bool(scoring.marks) and first_departure(attempt.maze.grid, attempt.run) is None
    share = _share(scoring, attempt.map_correct, attempt.first_excess_walk is None, marked)
    return attempt.maze.points * share


@lru_cache(maxsize=64)
def _share(scoring: Scoring, *earned: bool) -> Fraction:
    parts = [Fraction(str(part)) for part in (scoring.map, scoring.rule, scoring.marks)]
    won = [part for part, is_earned in zip(parts, earned, strict=True) if is_earned]
    return sum(won, Fraction(0)) / sum(parts)
