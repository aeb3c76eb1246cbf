"""A slip that the traces show, and the places that come of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from grader.diagnosis.lines.program import Program
from grader.diagnosis.lines.suspicion import Moment, Scores, only_in
from grader.messages import Message, message
from grader.model.finding import Place
from grader.model.run import Location

MAX_PLACES = 3
MAX_LINES = 10
_WORTH_NAMING = 0.3
"""Of the highest score."""
_FEW_LINES = 4


class Area(Enum):
    POSITION = auto()
    WALK = auto()
    CRASH = auto()
    MAP = auto()


@dataclass(frozen=True)
class Slip:
    area: Area
    moment: Moment
    """The first that shows it, in the first run that does."""
    scores: Scores
    why: tuple[Message, ...] = ()


def suspects(program: Program, scores: Scores) -> dict[Location, float]:
    """Lines, the likeliest first, with scores up to 1."""
    top = max(scores.values(), default=0) or 1
    lines: dict[Location, float] = {}
    for number in sorted(scores, key=lambda number: (-round(scores[number], 6), number)):
        statement = program.statements[number]
        for line in range(statement.line, statement.last_line + 1):
            lines.setdefault(Location(statement.path, line), scores[number] / top)
    return lines


def places_of(lines: dict[Location, float]) -> tuple[Place, ...]:
    """As many of the likeliest lines as fit."""
    places: list[Place] = []
    for location, score in lines.items():
        if score >= _WORTH_NAMING:
            grown = _with(places, location)
            if sum(place.last_line - place.line + 1 for place in grown) <= MAX_LINES:
                places = grown
    return tuple(places)


def _with(places: list[Place], location: Location) -> list[Place]:
    """Places that touch become one. If there are too many, the nearest two do."""
    places = [*places, Place(location.path, location.line, location.line)]
    while True:
        gaps = [
            (max(one.line, other.line) - min(one.last_line, other.last_line), i, j)
            for i, one in enumerate(places)
            for j, other in enumerate(places)
            if i < j and one.path == other.path
        ]
        gap, i, j = min(gaps, default=(MAX_LINES, 0, 0))
        if gap > 1 and len(places) <= MAX_PLACES:
            return places
        if not gaps:
            return places[:-1]
        one, other = places[i], places.pop(j)
        places[i] = Place(one.path, min(one.line, other.line), max(one.last_line, other.last_line))


def lines_only_in(wrong: Moment, right: Sequence[Moment], scores: Scores) -> tuple[Message, ...]:
    """Said only of a few lines, among them the likeliest."""
    numbers = only_in(wrong, right) & scores.keys()
    statements = wrong.execution.program.statements
    lines = {statements[number].line for number in numbers}
    if not 0 < len(lines) <= _FEW_LINES or max(scores, key=scores.__getitem__) not in numbers:
        return ()
    return (about_lines("only_then", lines),)


def about_lines(key: str, lines: Iterable[int]) -> Message:
    numbers = sorted(set(lines))
    plural = "_many" if len(numbers) > 1 else ""
    return message(f"lines.{key}{plural}", lines=", ".join(map(str, numbers)))
