"""Experiments with the size: the same maze once more, with more wall to its right and below."""

from collections.abc import Sequence
from dataclasses import replace

from grader.diagnosis.crashes import is_index_error
from grader.exercises.maze.diagnosis.facts import fact_code, plain_fact
from grader.exercises.maze.diagnosis.map.cells import sizes, symbol_mistakes
from grader.exercises.maze.diagnosis.map.shape import shape_mistakes
from grader.exercises.maze.diagnosis.mistake import (
    Cause,
    Mistake,
    Params,
    area,
    cause_of,
    has_failed,
)
from grader.exercises.maze.diagnosis.probes import Prober, is_costly
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from reference.grid import WALL, Grid

_MAX_AREA = 250
_MIN_PASSES = 4


def small_array_cause(attempts: Sequence[Attempt], prober: Prober) -> Cause | None:
    """It overruns its array on every maze. With thicker walls, the map shows by how much."""
    if not all(is_index_error(a.run.failure) for a in attempts) or area(attempts[0]) > _MAX_AREA:
        return None
    grid = attempts[0].maze.grid
    side = max(grid.width, grid.height) + 2
    roomy = prober.run(_padded(grid, side))
    if roomy is None or roomy.verdict is not Verdict.WRONG_MAP:
        return None
    if not any(mistake.entry == "border_missing" for mistake in shape_mistakes(roomy)):
        return None
    params = sizes(roomy)

    def detector(attempt: Attempt) -> Mistake | None:
        if not is_index_error(attempt.run.failure):
            return None
        return replace(plain_fact(attempt), code="border", variant="overrun", params=params)

    return cause_of(detector, attempts, {"crash"})


def size_limit_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """It overruns an array exactly where the maze is wider or higher than all that it passes."""
    passed = [a.maze.grid for a in attempts if not has_failed(a)]
    if len(passed) < _MIN_PASSES:
        return None
    width, height = max(grid.width for grid in passed), max(grid.height for grid in passed)

    def detector(attempt: Attempt) -> Mistake | None:
        grid = attempt.maze.grid
        if not is_index_error(attempt.run.failure) or (
            grid.width <= width and grid.height <= height
        ):
            return None
        params: Params = {"width": grid.width, "height": grid.height}
        return replace(plain_fact(attempt), code="wrong_size", variant="limit", params=params)

    failed = list(filter(has_failed, attempts))
    return cause_of(detector, failed, {"crash"}) if all(map(detector, failed)) else None


def proportions_cause(attempts: Sequence[Attempt], prober: Prober) -> Cause | None:
    """It fails on oblong mazes, and gets through them once they are square."""
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    oblong = [a for a in failed if not _is_square(a) and area(a) <= _MAX_AREA and not is_costly(a)]
    if not oblong or any(_is_square(a) and a.verdict is not Verdict.WRONG_MAP for a in failed):
        return None
    codes = set()
    for attempt in oblong[:2]:
        grid = attempt.maze.grid
        square = prober.run(_padded(grid, max(grid.width, grid.height)))
        code = _diagnose_square(attempt, square) if square else None
        if code is None:
            return None
        codes.add(code)
    code = "transposed" if "transposed" in codes else "size_swapped"
    fact = fact_code(oblong[0])

    def detector(attempt: Attempt) -> Mistake | None:
        if _is_square(attempt) or fact_code(attempt) != fact:
            return None
        grid = attempt.maze.grid
        params: Params = {"width": grid.width, "height": grid.height}
        return replace(plain_fact(attempt), code=code, variant="oblong", params=params)

    return cause_of(detector, oblong, map(fact_code, failed))


def _diagnose_square(oblong: Attempt, square: Attempt) -> str | None:
    # If the moves differ, the Explorer tosses coins and may have passed by luck.
    may_walk_by_size = oblong.verdict in (Verdict.UNEXPLORED, Verdict.CRASHED)
    if not may_walk_by_size and not square.run.moves.startswith(oblong.run.moves):
        return None
    if square.verdict is Verdict.PASSED:
        return "size_swapped"
    if square.verdict is not Verdict.WRONG_MAP:
        return None
    if any(mistake.code == "transposed" for mistake in shape_mistakes(square)):
        return "transposed"
    has_a_second_fault = oblong.run.ending is Ending.RAISED and symbol_mistakes(square)
    return "size_swapped" if has_a_second_fault else None


def _is_square(attempt: Attempt) -> bool:
    return attempt.maze.grid.width == attempt.maze.grid.height


def _padded(grid: Grid, side: int) -> Grid:
    rows = [row.ljust(side, WALL) for row in grid.rows]
    return Grid((*rows, *[WALL * side] * (side - grid.height)))
