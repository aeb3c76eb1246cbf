"""What is worth knowing although it failed no maze."""

from collections.abc import Sequence
from dataclasses import replace

from grader.exercises.maze.conformance import Departure, first_departure
from grader.exercises.maze.diagnosis.clue import Cause, Clue, Params, has_failed, place
from grader.exercises.maze.diagnosis.trail import sets_marks
from grader.exercises.maze.diagnosis.walk.rule_slips import walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt
from grader.messages import message
from grader.model.finding import Finding, Severity
from reference.direction import Direction

_MAX_WALKS_IN_ALL = 250
_BARE_WALK_FACTS = {"third_walk", "never_stops", "stopped_early", "hit_wall"}


def leaked_state(second_call: Attempt | None, public: Sequence[Attempt]) -> Finding | None:
    if second_call is None or not has_failed(second_call):
        return None
    if any(has_failed(a) and a.maze.grid == second_call.maze.grid for a in public):
        return None
    # No maze is named: on its own, each of the two passes.
    text, hint = message("findings.leaked_state"), message("findings.hint_leaked_state")
    return Finding("leaked_state", text, hint, Severity.REMARK)


def method_finding(
    public: Sequence[Attempt], mistakes: Sequence[Cause], *, marks_count: bool
) -> Finding | None:
    """How the walk relates to the sheet, unless a mistake has already said so."""
    if suspects := [attempt for attempt in public if walk_went_wrong(attempt)]:
        unexplained = not any(cause.explains for cause in mistakes) and any(
            cause.clue.code in _BARE_WALK_FACTS for cause in mistakes
        )
        clue = _departure_among(list(filter(sets_marks, suspects))) if unexplained else None
        return _with_hint(clue.finding(Severity.REMARK), "departure_suspect") if clue else None
    walked = [attempt for attempt in public if attempt.explored and attempt.walks]
    if not walked:
        return None
    if not any(map(sets_marks, public)):
        text, hint = message("findings.no_marks"), message("findings.hint_no_marks")
        finding = Finding("no_marks", text, hint, Severity.REMARK)
    elif clue := _departure_among(walked, look_at_all=marks_count):
        finding = clue.finding(Severity.REMARK)
    else:
        return None
    if marks_count:
        return replace(_with_hint(finding, "marks_count"), severity=Severity.MISTAKE)
    return finding


def _with_hint(finding: Finding, name: str) -> Finding:
    return replace(finding, hint=message(f"findings.hint_{name}"))


def _departure_among(attempts: Sequence[Attempt], *, look_at_all: bool = False) -> Clue | None:
    """Where no points depend on it, the first few mazes are enough."""
    walks = 0
    for attempt in attempts:
        if departure := first_departure(attempt.maze.grid, attempt.run):
            return _describe(attempt, departure)
        walks += attempt.walks
        if walks > _MAX_WALKS_IN_ALL and not look_at_all:
            break
    return None


def _describe(attempt: Attempt, departure: Departure) -> Clue:
    cell, heading, grid = departure.junction, departure.heading, attempt.maze.grid
    sides = [(direction.name, heading.turned(direction)) for direction in Direction]
    marks = [f"{name} {departure.marks[s]}" for name, s in sides if not grid.is_wall(s.step(cell))]
    params: Params = {
        "cell": place(cell),
        "marks": ", ".join(marks),
        "rule_key": f"findings.rule_{departure.rule.value}",
        "did_key": f"findings.did_{departure.deviation.value}",
    }
    return Clue("departure", attempt, "" if departure.rule else "path", params, departure.step)
