"""Turns the scores of statements into the few places that a finding names."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from grader.diagnosis.program import Program
from grader.diagnosis.suspicion import Scores, Span, only_in
from grader.diagnosis.weights import Naming
from grader.languages.tracing import Kind
from grader.messages import Message, message
from grader.model.finding import Place
from grader.model.run import Location

MAX_PLACES = 3
MAX_LINES = 10
_FEW_LINES = 4


def suspects(program: Program, scores: Scores) -> dict[Location, float]:
    """Lines, the likeliest first, with scores up to 1."""
    top = max(scores.values(), default=0) or 1
    lines: dict[Location, float] = {}
    for number in sorted(scores, key=lambda number: (-round(scores[number], 6), number)):
        statement = program.statements[number]
        for line in range(statement.line, statement.last_line + 1):
            lines.setdefault(Location(statement.path, line), scores[number] / top)
    return lines


def places_of(lines: dict[Location, float], first: tuple[Place, ...] = ()) -> tuple[Place, ...]:
    """After `first`, the places that hold the most suspicion, the likeliest first."""
    worth = {line: score**2 for line, score in lines.items() if score >= Naming.WORTH}
    ordered = sorted(list(worth)[: 3 * MAX_LINES], key=lambda each: (each.path, each.line))

    def overlaps(top: Location, last: Location) -> bool:
        return any(
            p.path == top.path and top.line <= p.last_line and p.line <= last.line for p in first
        )

    @cache
    def best(start: int, places_left: int, lines_left: int) -> tuple[float, tuple[Place, ...]]:
        if start == len(ordered) or not places_left:
            return 0, ()
        options, top, held = [best(start + 1, places_left, lines_left)], ordered[start], 0.0
        for end, last in enumerate(ordered[start:], start + 1):
            length = last.line - top.line + 1
            if last.path != top.path or length > lines_left or overlaps(top, last):
                break
            held += worth[last]
            value, others = best(end, places_left - 1, lines_left - length)
            value += held - Naming.COST_OF_A_LINE * (length + Naming.LINES_PER_PLACE)
            options.append((value, (Place(top.path, top.line, last.line), *others)))
        return max(options, key=lambda option: option[0])

    def rank(place: Place) -> int:
        inside = (e.path == place.path and place.line <= e.line <= place.last_line for e in worth)
        return list(inside).index(True)

    lines_left = MAX_LINES - sum(each.last_line - each.line + 1 for each in first)
    return (*first, *sorted(best(0, MAX_PLACES - len(first), lines_left)[1], key=rank))


def lines_only_then(wrong: Span[Any], right: Sequence[Span[Any]], scores: Scores) -> set[Location]:
    """Those that ran in the wrong span alone, if they are few and hold the likeliest."""
    numbers = only_in(wrong, right)
    statements = map(wrong.execution.program.statements.__getitem__, numbers)
    lines = {Location(each.path, each.line) for each in statements if each.kind is not Kind.BREAK}
    likeliest = max(scores, key=scores.__getitem__, default=None)
    return lines if likeliest in numbers and len(lines) <= _FEW_LINES else set()


def about_lines(key: str, lines: Iterable[int]) -> Message:
    numbers = sorted(set(lines))
    plural = "_many" if len(numbers) > 1 else ""
    return message(f"lines.{key}{plural}", lines=", ".join(map(str, numbers)))
