"""Gives findings their places, by traces and confirmed edits, and runs their first wrong steps."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.diagnosis.places import about_lines, lines_only_then, places_of, suspects
from grader.exercises.maze.diagnosis.lines.bearings import Bearings
from grader.exercises.maze.diagnosis.lines.decisions import choices, first_wrong
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry
from grader.exercises.maze.diagnosis.mistake import Mistake, has_failed
from grader.exercises.maze.diagnosis.tracing import Area, TracedSlip
from grader.exercises.maze.diagnosis.trail import sets_marks
from grader.exercises.maze.diagnosis.walk.rule_slips import walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Ending
from grader.messages import Message
from grader.model.finding import Finding
from grader.model.run import Location

_AREAS = {
    Area.WALK: "wall_follower no_turn_back needless_turn_back no_fewest_marks count_as_direction"
    " wrong_marks missed_junction dead_end stopped_early never_stops third_walk"
    " hit_wall never_walks stuck no_marks recursion",
    Area.MAP: "mirrored transposed rotated shifted size_swapped border wrong_size wrong_symbols"
    " unknown_cells missing_cells wrong_format wrong_map",
    Area.CRASH: "crash no_string",
    Area.EXAMPLE: "dummy_maze",
}
_AREA_OF_CODE = {code: area for area, codes in _AREAS.items() for code in codes.split()}
_SURE = 0.7
"""The score, of 1, that other lines need beside a line that is certain."""
_STUCK = (Ending.CALL_BUDGET, Ending.RAISED)


def areas_of(mistake: Mistake) -> list[Area]:
    """Where the slip behind a mistake may lie, the likelier first."""
    if mistake.entry == "missing_cells_not_entered":
        return [Area.WALK, Area.MAP]
    area = _AREA_OF_CODE.get(mistake.code)
    if area and area is not Area.EXAMPLE and mistake.attempt.run.ending is Ending.RAISED:
        return [Area.WALK, Area.CRASH] if area is Area.WALK else [Area.CRASH]
    return [area] if area else []


def suspect_lines(finding: Finding, slip: TracedSlip | None) -> dict[Location, float]:
    if slip:
        return dict.fromkeys(slip.gap, 1.0) | suspects(slip.span.execution.program, slip.scores)
    where = finding.location
    return {Location(where.path, where.line): 1} if where and finding.code != "too_slow" else {}


def located(finding: Finding, slip: TracedSlip | None, edited: Sequence[Location] = ()) -> Finding:
    """`edited` are lines at which a change makes the program pass."""
    lines = {} if slip and slip.is_a_guess else suspect_lines(finding, slip)
    proved = dict.fromkeys((Location(each.path, each.line) for each in edited), 1.0)
    only_then = lines_only_then(slip.span, slip.right, slip.scores) if slip else set()
    if proved:
        # The edit may just make up for a slip somewhere else.
        mended = _statements_at(slip, proved) if slip else set()
        lines |= dict.fromkeys(_tables_read(slip, proved) if slip else (), 1.0)
        lines = {line: s for line, s in lines.items() if s >= _SURE and line not in mended}
    elif slip and slip.area is Area.POSITION and not only_then.isdisjoint(_setting(slip)):
        lines = {line: s for line, s in lines.items() if s >= _SURE or line in only_then}
    places = places_of(lines, places_of(proved))
    why: list[Message] = []
    if slip and slip.span.execution.attempt.maze.name == finding.case:
        why += slip.why
        marked = {line for place in places for line in place.locations}
        if only_then & marked and not proved and finding.step == slip.span.step:
            why.append(about_lines("only_then", (each.line for each in only_then & marked)))
    if proved:
        why.append(about_lines("mends_all", (each.line for each in proved)))
    # A slip that has a name has its places already.
    return replace(finding, places=finding.places or places, why=tuple(why))


def _statements_at(slip: TracedSlip, edited: Collection[Location]) -> set[Location]:
    """All lines of the statements that were edited, such as the other rows of a table."""
    statements = slip.span.execution.program.statements
    spans = ({Location(s.path, n) for n in range(s.line, s.last_line + 1)} for s in statements)
    return {line for span in spans if not span.isdisjoint(edited) for line in span}


def _tables_read(slip: TracedSlip, edited: Collection[Location]) -> list[Location]:
    """The suspected tables that the edited lines read. An edit may make up for a wrong entry."""
    statements = slip.span.execution.program.statements
    read = {name for s in statements if Location(s.path, s.line) in edited for name in s.reads}
    tables = (s for n in slip.scores if (s := statements[n]).is_table)
    return [Location(s.path, s.line) for s in tables if any(w.name in read for w in s.writes)]


def _setting(slip: TracedSlip) -> set[Location]:
    return {Location(node.statement.path, node.statement.line) for node, _ in slip.span.criteria}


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
