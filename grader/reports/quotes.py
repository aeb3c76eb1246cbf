"""Short pieces of code for the top of a page: the lines around a place, and diffs."""

import re
from dataclasses import dataclass
from textwrap import dedent

from grader.model.finding import Place
from grader.model.run import Location
from grader.reports.listing import Sources
from grader.reports.text import clip

MAX_PLACE_LINES = 10
MAX_LINE_BYTES = 200
MAX_DIFF_LINES = 80

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_SIGNS = {"-": "removed", "+": "added", " ": ""}


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    kind: str = ""
    """`suspect`, `removed` or `added`. Context has none."""


@dataclass(frozen=True)
class Quote:
    path: str
    lines: list[Line]
    """Without the indentation that they share."""


def quote_place(place: Place, sources: Sources, context: int) -> Quote | None:
    """The place with `context` lines on either side. None if the sources have no such line."""
    last = min(place.last_line, place.line + MAX_PLACE_LINES - 1)
    lines = [
        Line(number, text, "suspect" if place.line <= number <= last else "")
        for number in range(place.line - context, last + context + 1)
        if (text := sources.line(Location(place.path, number))) is not None
    ]
    return _quote(place.path, lines) if any(line.kind for line in lines) else None


def quote_diff(diff: str) -> tuple[list[Quote], bool]:
    """The hunks of a unified diff, and whether there was room for all of them."""
    hunks: list[tuple[str, list[Line]]] = []
    path, old, new, old_end, new_end, room = "", 0, 0, 0, 0, MAX_DIFF_LINES
    for text in diff.split("\n"):
        # Only the counts tell a hunk's removed line "-- x" from the header of the next file.
        if (old < old_end or new < new_end) and text[:1] in _SIGNS:
            if (room := room - 1) < 0:
                break
            hunks[-1][1].append(Line(old if text[0] == "-" else new, text[1:], _SIGNS[text[0]]))
            old, new = old + (text[0] != "+"), new + (text[0] != "-")
        elif header := _HUNK.match(text):
            old, old_count, new, new_count = (int(number or 1) for number in header.groups())
            old_end, new_end = old + old_count, new + new_count
            hunks.append((path, []))
        elif text.startswith(("--- ", "+++ ")) and text[4:] != "/dev/null":
            path = text[4:]
    return [_quote(path, lines) for path, lines in hunks if lines], room >= 0


def _quote(path: str, lines: list[Line]) -> Quote:
    texts = dedent("\n".join(line.text.rstrip() for line in lines)).split("\n")
    shown = (clip(text, MAX_LINE_BYTES) for text in texts)
    return Quote(path, [Line(a.number, b, a.kind) for a, b in zip(lines, shown, strict=True)])
