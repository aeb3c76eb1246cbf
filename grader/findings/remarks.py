"""What is worth knowing although it failed no maze."""

from collections.abc import Sequence

from grader.findings.clue import Clue, has_failed, place
from grader.findings.trail import sets_marks
from grader.messages import message
from grader.model.attempt import Attempt
from grader.model.finding import Finding, Severity
from grader.scoring.conformance import Departure, first_departure
from reference.direction import Direction

_MAX_WALKS_IN_ALL = 300


def leaked_state(second_call: Attempt | None) -> Finding | None:
    if second_call is None or not has_failed(second_call):
        return None
    # No maze is named: on its own, each of the two passes.
    return Finding(
        "leaked_state",
        message("findings.leaked_state"),
        message("findings.hint_leaked_state"),
        Severity.REMARK,
    )


def method_remark(public: Sequence[Attempt]) -> Finding | None:
    """How the walk relates to the sheet, judged on a few small mazes."""
    walked = [attempt for attempt in public if attempt.explored and attempt.walks]
    if not walked:
        return None
    if not any(map(sets_marks, public)):
        text, hint = message("findings.no_marks"), message("findings.hint_no_marks")
        return Finding("no_marks", text, hint, Severity.REMARK)
    walks = 0
    for attempt in walked:
        if departure := first_departure(attempt.maze.grid, attempt.run):
            return _describe(attempt, departure).finding(Severity.REMARK)
        walks += attempt.walks
        if walks > _MAX_WALKS_IN_ALL:
            break
    return None


def _describe(attempt: Attempt, departure: Departure) -> Clue:
    cell, heading, grid = departure.junction, departure.heading, attempt.maze.grid
    sides = [(direction.name, heading.turned(direction)) for direction in Direction]
    marks = [f"{name} {departure.marks[s]}" for name, s in sides if not grid.is_wall(s.step(cell))]
    params: dict[str, str | int] = {
        "cell": place(cell),
        "marks": ", ".join(marks),
        "rule_key": f"findings.rule_{departure.rule.value}",
        "did_key": f"findings.did_{departure.deviation.value}",
    }
    return Clue("departure", attempt, "" if departure.rule else "path", params, departure.step)
