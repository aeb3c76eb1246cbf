"""Causes that show in when a walk ends, whatever method it follows."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from grader.exercises.maze.diagnosis.facts import what_was_missed
from grader.exercises.maze.diagnosis.mistake import (
    Cause,
    Mistake,
    area,
    cause_of,
    has_failed,
    place,
)
from grader.exercises.maze.diagnosis.trail import last_cell, left_cells_out
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending

_MIN_CAP = 20

Cap = Callable[[Attempt], Fraction | int]
"""The number of walks after which an Explorer gives up on a maze."""


def step_cap_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """Every unfinished walk has the same length, or the same length per cell of the maze."""
    unfinished = list(filter(left_cells_out, attempts))
    if not unfinished or unfinished[0].walks < _MIN_CAP:
        return None
    walks = unfinished[0].walks
    per_cell = Fraction(walks, area(unfinished[0]))
    caps: list[Cap] = []
    if len(unfinished) > 1 or walks % 100 == 0:
        caps.append(lambda _: walks)
    if len(set(map(area, unfinished))) > 1:
        caps.append(lambda attempt: per_cell * area(attempt))
    for cap in caps:
        if all(a.walks == cap(a) for a in unfinished) and all(a.walks <= cap(a) for a in attempts):
            return _early_end(unfinished, cap)
    return None


def unfinished_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """Its maps are wrong only because it stops too soon."""
    wrong = [a for a in attempts if a.run.ending is Ending.RETURNED and not a.map_correct]
    is_usual = 2 * len(wrong) > sum(map(has_failed, attempts))
    if not is_usual or not any(a.verdict is Verdict.UNEXPLORED and a.walks for a in wrong):
        return None
    return _early_end(wrong) if all(map(left_cells_out, wrong)) else None


def _early_end(attempts: Sequence[Attempt], cap: Cap | None = None) -> Cause | None:
    def detector(attempt: Attempt) -> Mistake | None:
        if (
            not attempt.walks
            or not left_cells_out(attempt)
            or (cap and attempt.walks != cap(attempt))
        ):
            return None
        params = what_was_missed(attempt) | {"cell": place(last_cell(attempt))}
        return Mistake("stopped_early", attempt, "cap" if cap else "", params, attempt.walks)

    return cause_of(detector, attempts, {"wrong_map"})
