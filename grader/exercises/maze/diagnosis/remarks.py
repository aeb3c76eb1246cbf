"""The findings beside the ranked ones: on hidden mazes, on leaked state and on the method."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from grader.config.settings import Scoring
from grader.exercises.maze.conformance import Departure, first_departure
from grader.exercises.maze.diagnosis.facts import fact_code
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry
from grader.exercises.maze.diagnosis.mistake import Cause, Mistake, Params, has_failed, place
from grader.exercises.maze.diagnosis.probes import Prober
from grader.exercises.maze.diagnosis.ranking import rank
from grader.exercises.maze.diagnosis.trail import cells_stood_on, sets_marks
from grader.exercises.maze.diagnosis.walk.rule_slips import walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from grader.exercises.maze.rules import points
from grader.messages import message
from grader.model.finding import Finding, Severity
from reference.direction import Direction

_MAX_WALKS_IN_ALL = 250
_BARE_WALK_FACTS = {"third_walk", "never_stops", "stopped_early", "hit_wall"}
_MAY_NEED_A_LARGE_MAZE = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.CRASHED)


def leaked_state(second_call: Attempt | None, public: Sequence[Attempt]) -> Finding | None:
    if second_call is None or not has_failed(second_call):
        return None
    if any(has_failed(a) and a.maze.grid == second_call.maze.grid for a in public):
        return None
    # No maze is named: on its own, each of the two passes.
    text, hint = message("findings.leaked_state"), message("findings.hint_leaked_state")
    return Finding("leaked_state", text, hint, Severity.REMARK)


def method_finding(
    public: Sequence[Attempt], causes: Sequence[Cause], *, marks_count: bool
) -> Finding | None:
    """How the walk relates to the sheet, unless a mistake has already said so."""
    if suspects := [attempt for attempt in public if walk_went_wrong(attempt)]:
        unexplained = not any(cause.explains for cause in causes) and any(
            cause.mistake.code in _BARE_WALK_FACTS for cause in causes
        )
        mistake = _departure_among(list(filter(sets_marks, suspects))) if unexplained else None
        return (
            _with_hint(mistake.finding(Severity.REMARK), "departure_suspect") if mistake else None
        )
    walked = [attempt for attempt in public if attempt.explored and attempt.walks]
    if not walked:
        return None
    if not any(map(sets_marks, public)):
        if not any(map(_found_its_way, walked)):
            return None
        text, hint = message("findings.no_marks"), message("findings.hint_no_marks")
        finding = Finding("no_marks", text, hint, Severity.REMARK)
    elif mistake := _departure_among(walked, look_at_all=marks_count):
        finding = mistake.finding(Severity.REMARK)
        if any(attempt.run.ending is not Ending.RETURNED for attempt in public):
            # It may well cost points once the other mistake is out of the way.
            finding = _with_hint(finding, "departure_suspect")
    else:
        return None
    if marks_count:
        return replace(_with_hint(finding, "marks_count"), severity=Severity.MISTAKE)
    return finding


def _found_its_way(attempt: Attempt) -> bool:
    """It has left a junction, and was not cut short before it had been everywhere."""
    grid, cells = attempt.maze.grid, cells_stood_on(attempt)
    is_through = attempt.run.ending is Ending.RETURNED or grid.open_cells.issubset(cells)
    return is_through and any(map(grid.is_junction, cells[:-1]))


def _with_hint(finding: Finding, name: str) -> Finding:
    return replace(finding, hint=message(f"findings.hint_{name}"))


def _departure_among(attempts: Sequence[Attempt], *, look_at_all: bool = False) -> Mistake | None:
    """Where no points depend on it, the first few mazes are enough."""
    walks = 0
    for attempt in attempts:
        if departure := first_departure(attempt.maze.grid, attempt.run):
            return _describe(attempt, departure)
        walks += attempt.walks
        if walks > _MAX_WALKS_IN_ALL and not look_at_all:
            break
    return None


def _describe(attempt: Attempt, departure: Departure) -> Mistake:
    cell, heading, grid = departure.junction, departure.heading, attempt.maze.grid
    sides = [(direction.name, heading.turned(direction)) for direction in Direction]
    marks = [f"{name} {departure.marks[s]}" for name, s in sides if not grid.is_wall(s.step(cell))]
    params: Params = {
        "cell": place(cell),
        "marks": ", ".join(marks),
        "rule_key": f"findings.rule_{departure.rule.value}",
        "did_key": f"findings.did_{departure.deviation.value}",
    }
    return Mistake("departure", attempt, "" if departure.rule else "path", params, departure.step)


def hidden_failure(
    hidden: Sequence[Attempt], shown: Sequence[Attempt], causes: Sequence[Cause], scoring: Scoring
) -> Finding | None:
    """Students learn only the verdict from it. None if `shown` is likely to account for it."""

    def cost(attempts: Sequence[Attempt]) -> Fraction:
        return sum((a.maze.points - points(a, scoring) for a in attempts), Fraction())

    failed = [attempt for attempt in hidden if has_failed(attempt)]
    if seen := {attempt.verdict for attempt in shown if has_failed(attempt)}:
        failed = [
            attempt
            for attempt in failed
            if attempt.verdict not in seen
            and not any(fact_code(attempt) in c.explains and c.on(attempt) for c in causes)
        ]
        if cost(failed) <= cost(shown):
            failed = [attempt for attempt in failed if attempt.verdict in _MAY_NEED_A_LARGE_MAZE]
    if not failed:
        return None
    kinds = ([a for a in failed if a.verdict is attempt.verdict] for attempt in failed)
    alike = max(kinds, key=cost)
    verdict = alike[0].verdict
    revealed = rank(alike, Prober(lambda _: None), Inquiry())[0].cause.mistake.finding()
    large = verdict in _MAY_NEED_A_LARGE_MAZE
    return Finding(
        "hidden_failure",
        message("findings.hidden_failure", how_key=f"findings.hidden_{verdict.value}"),
        message("findings.hint_hidden_failure" + ("_large" if large else "")),
        revealed=revealed,
    )
