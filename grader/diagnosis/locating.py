"""Gives findings their places: from the trace, and from edits that were confirmed by running."""

from collections.abc import Sequence
from dataclasses import replace

from grader.diagnosis.clue import Clue
from grader.diagnosis.lines.slip import Area, Slip, about_lines, places_of, suspects
from grader.model.finding import Finding
from grader.model.run import Ending, Location

_AREAS = {
    Area.WALK: "wall_follower no_turn_back needless_turn_back no_fewest_marks count_as_direction"
    " wrong_marks missed_junction dead_end nearest_unknown stopped_early never_stops third_walk"
    " hit_wall never_walks stuck no_marks recursion",
    Area.MAP: "mirrored transposed rotated shifted size_swapped border wrong_size wrong_symbols"
    " unknown_cells missing_cells wrong_format wrong_map",
    Area.CRASH: "crash",
}
_AREA_OF_CODE = {code: area for area, codes in _AREAS.items() for code in codes.split()}
_BESIDE_AN_EDIT = 0.5


def areas_of(clue: Clue) -> list[Area]:
    """Where the slip behind a clue may lie, the likelier first."""
    area = _AREA_OF_CODE.get(clue.code)
    if area and clue.attempt.run.ending is Ending.RAISED:
        return [Area.WALK, Area.CRASH] if area is Area.WALK else [Area.CRASH]
    return [area] if area else []


def suspect_lines(finding: Finding, slip: Slip | None) -> dict[Location, float]:
    if slip:
        return suspects(slip.moment.execution.program, slip.scores)
    where = finding.location
    return {Location(where.path, where.line): 1} if where and finding.code != "too_slow" else {}


def located(finding: Finding, slip: Slip | None, edited: Sequence[Location] = ()) -> Finding:
    lines = suspect_lines(finding, slip)
    speaks_of_it = slip and slip.moment.execution.attempt.maze.name == finding.maze
    why = slip.why if slip and speaks_of_it else ()
    if edited:
        lines = dict.fromkeys((Location(each.path, each.line) for each in edited), 1.0) | {
            line: _BESIDE_AN_EDIT * score for line, score in lines.items() if line not in edited
        }
        why += (about_lines("mends_all", (e.line for e in edited)),)
    return replace(finding, places=places_of(lines), why=why)
