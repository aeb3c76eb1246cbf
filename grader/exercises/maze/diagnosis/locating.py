"""Gives findings their places: from the trace, and from edits that were confirmed by running."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.diagnosis.places import about_lines, lines_only_then, places_of, suspects
from grader.exercises.maze.diagnosis.clue import Clue
from grader.exercises.maze.diagnosis.lines.slip import Area, Slip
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


def areas_of(clue: Clue) -> list[Area]:
    """Where the slip behind a clue may lie, the likelier first."""
    if clue.entry == "missing_cells_not_entered":
        return [Area.WALK, Area.MAP]
    area = _AREA_OF_CODE.get(clue.code)
    if area and clue.attempt.run.ending is Ending.RAISED:
        return [Area.WALK, Area.CRASH] if area is Area.WALK else [Area.CRASH]
    return [area] if area else []


def suspect_lines(finding: Finding, slip: Slip | None) -> dict[Location, float]:
    if slip:
        return suspects(slip.span.execution.program, slip.scores)
    where = finding.location
    return {Location(where.path, where.line): 1} if where and finding.code != "too_slow" else {}


def located(finding: Finding, slip: Slip | None, edited: Sequence[Location] = ()) -> Finding:
    """`edited` are lines at which a change makes the program pass."""
    lines = {} if slip and slip.is_a_guess else suspect_lines(finding, slip)
    proved = dict.fromkeys((Location(each.path, each.line) for each in edited), 1.0)
    only_then = lines_only_then(slip.span, slip.right, slip.scores) if slip else set()
    if proved:
        # The edit may just make up for a slip somewhere else.
        mended = _statements_at(slip, proved) if slip else set()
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
    return replace(finding, places=places, why=tuple(why))


def _statements_at(slip: Slip, edited: Collection[Location]) -> set[Location]:
    """All lines of the statements that were edited, such as the other rows of a table."""
    statements = slip.span.execution.program.statements
    spans = ({Location(s.path, n) for n in range(s.line, s.last_line + 1)} for s in statements)
    return {line for span in spans if not span.isdisjoint(edited) for line in span}


def _setting(slip: Slip) -> set[Location]:
    return {Location(node.statement.path, node.statement.line) for node, _ in slip.span.criteria}
