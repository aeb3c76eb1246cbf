"""An experiment: does a maze that fails pass once walls pad it to a square?"""

from collections.abc import Sequence
from dataclasses import replace

from grader.findings.clue import Cause, Clue, area, has_failed
from grader.findings.facts import fact_code, plain_fact
from grader.findings.map_shape import shape_clues
from grader.findings.probes import Prober, is_costly
from grader.model.attempt import Attempt, Verdict
from reference.grid import WALL, Grid

_MAX_AREA = 250


def proportions_cause(attempts: Sequence[Attempt], prober: Prober) -> Cause | None:
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    oblong = [a for a in failed if not _is_square(a) and area(a) <= _MAX_AREA and not is_costly(a)]
    if not oblong or any(_is_square(a) and a.verdict is not Verdict.WRONG_MAP for a in failed):
        return None
    codes = set()
    for attempt in oblong[:2]:
        padded = prober.run(_padded(attempt.maze.grid))
        code = _diagnose_square(padded) if padded else None
        if (
            code is None
            or padded is None
            or not padded.run.moves.startswith(_certain_moves(attempt))
        ):
            return None
        codes.add(code)
    code = "transposed" if "transposed" in codes else "size_swapped"
    fact = fact_code(oblong[0])

    def detector(attempt: Attempt) -> Clue | None:
        if _is_square(attempt) or fact_code(attempt) != fact:
            return None
        grid = attempt.maze.grid
        params: dict[str, str | int] = {"width": grid.width, "height": grid.height}
        return replace(plain_fact(attempt), code=code, variant="oblong", params=params)

    clue = detector(oblong[0])
    return Cause(clue, detector, frozenset(map(fact_code, failed))) if clue else None


def _certain_moves(attempt: Attempt) -> bytes:
    """If these differ on the square, the Explorer tosses coins and may have passed by luck."""
    uses_the_size_to_walk = attempt.verdict is Verdict.UNEXPLORED
    return b"" if uses_the_size_to_walk or attempt.verdict is Verdict.CRASHED else attempt.run.moves


def _diagnose_square(attempt: Attempt) -> str | None:
    if attempt.verdict is Verdict.PASSED:
        return "size_swapped"
    is_transposed = any(clue.code == "transposed" for clue in shape_clues(attempt))
    return "transposed" if is_transposed and attempt.verdict is Verdict.WRONG_MAP else None


def _is_square(attempt: Attempt) -> bool:
    return attempt.maze.grid.width == attempt.maze.grid.height


def _padded(grid: Grid) -> Grid:
    side = max(grid.width, grid.height)
    rows = [row.ljust(side, WALL) for row in grid.rows]
    return Grid((*rows, *[WALL * side] * (side - grid.height)))
