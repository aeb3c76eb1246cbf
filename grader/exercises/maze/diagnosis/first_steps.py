"""The first wrong step of each failed run, where the evidence tells it."""

from collections.abc import Sequence

from grader.exercises.maze.diagnosis.clue import has_failed
from grader.exercises.maze.diagnosis.lines.bearings import Bearings
from grader.exercises.maze.diagnosis.lines.decisions import choices, first_wrong
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry
from grader.exercises.maze.diagnosis.lines.slip import Area
from grader.exercises.maze.diagnosis.trail import sets_marks
from grader.exercises.maze.diagnosis.walk.rule_slips import walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Ending

_STUCK = (Ending.CALL_BUDGET, Ending.RAISED)


def first_wrong_steps(attempts: Sequence[Attempt], inquiry: Inquiry) -> dict[str, int]:
    bearings = list(map(Bearings, inquiry.position_faults))
    # A program with a method of its own strays from ours on the mazes that it passes, too.
    passed = [each.attempt for each in inquiry.executions if not has_failed(each.attempt)]
    strays = [_wrong_decision(attempt, inquiry) is not None for attempt in passed]
    has_our_method = any(map(sets_marks, attempts)) or bool(inquiry.executions and not any(strays))
    steps = {}
    for attempt in filter(has_failed, attempts):
        lost = [] if attempt.map_correct else [each.first_step(attempt) for each in bearings]
        known = [step for step in lost if step is not None]
        if walk_went_wrong(attempt) or attempt.run.ending in _STUCK:
            decision = _wrong_decision(attempt, inquiry) if has_our_method else None
            known += [step for step in (decision, attempt.first_excess_walk) if step is not None]
        if attempt.run.ending in (*_STUCK, Ending.ILLEGAL_STEP) and inquiry.reckoning.position:
            known.append(attempt.walks)
        slip = None if attempt.map_correct else inquiry.slip(Area.MAP)
        if slip and slip.step is not None and slip.span.execution.attempt is attempt:
            known.append(slip.step)
        elif slip and slip.step is not None:
            continue  # Only a trace would tell when it first drew wrongly.
        if known and (attempt.map_correct or all(b.is_sure(attempt, min(known)) for b in bearings)):
            steps[attempt.maze.name] = min(known)
    return steps


def _wrong_decision(attempt: Attempt, inquiry: Inquiry) -> int | None:
    wrong = first_wrong(choices(attempt, attempt.walks + 1, inquiry.method))
    return wrong.visit.step if wrong else None
