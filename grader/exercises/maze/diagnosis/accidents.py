"""Tells a trial edit that mends an Explorer from one that passes by accident."""

from itertools import islice

from grader.exercises.maze.conformance import first_departure
from grader.exercises.maze.diagnosis.trail import sets_marks
from grader.exercises.maze.diagnosis.walk.rule_slips import first_slip
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import EventKind

_EVENTS = 400


def is_accident(before: Attempt, after: Attempt) -> bool:
    """On the same maze, the edited Explorer leaves the sheet's method sooner than the hand-in,
    or still does so at the very step that led the hand-in astray."""
    if not sets_marks(before) or (step := _first_lapse(after)) is None:
        return False
    if step != (old := _first_lapse(before)):
        return step < (before.walks if old is None else old)
    slip = first_slip(before)
    return slip is not None and slip.step == step


def _first_lapse(attempt: Attempt) -> int | None:
    """The step of the first departure from the rules, or of the first mark outside a junction."""
    grid, events = attempt.maze.grid, islice(attempt.run.replay(), _EVENTS)
    steps = [e.step for e in events if e.kind is EventKind.MARK and not grid.is_junction(e.cell)]
    if departure := first_departure(grid, attempt.run):
        steps.append(departure.step)
    return min(steps, default=None)
