"""Recognises the right map in the wrong text: line breaks, separators, extras."""

import re

from grader.exercises.maze.diagnosis.map.cells import as_found, returned_rows, returned_text, sizes
from grader.exercises.maze.diagnosis.mistake import Mistake
from grader.exercises.maze.model.attempt import Attempt
from reference.grid import WALL

_OBJECT_TEXT = re.compile(r"\[(?:C|I|Z|L[\w.]{1,60};)@[0-9a-f]{4}| object at 0x")
_CELL_SEPARATORS = (" ", ", ", ",", "', '", "\n", "\t")


def format_mistakes(attempt: Attempt) -> list[Mistake]:
    text = returned_text(attempt)
    expected = attempt.maze.expected.split("\n")
    if _OBJECT_TEXT.search(text):
        return [Mistake("wrong_format", attempt, "object")]
    if (gaps := _gaps_around(expected, text)) is not None:
        return [_wrong_gaps(attempt, gaps)]
    for separator in _CELL_SEPARATORS:
        if _gaps_around([separator.join(row) for row in expected], text) is not None:
            return [Mistake("wrong_format", attempt, "between_cells", as_found(separator))]
    if text.replace("\n", "") == "".join(expected):
        rows = returned_rows(attempt)
        if len(rows[0]) == len(expected):
            return [Mistake("size_swapped", attempt, params=sizes(attempt, rows))]
        return [Mistake("wrong_format", attempt, "line_breaks")]
    return []


def _gaps_around(rows: list[str], text: str) -> list[str] | None:
    """What stands before, between and after `rows`. None unless they are all the map there is."""
    gaps = []
    for row in rows:
        gap, found, text = text.partition(row)
        if not found or WALL in gap:
            return None
        gaps.append(gap)
    return None if WALL in text else [*gaps, text]


def _wrong_gaps(attempt: Attempt, gaps: list[str]) -> Mistake:
    before, *between, after = gaps
    separator = next((gap for gap in between if gap != "\n"), None)
    if separator == "":
        return Mistake("wrong_format", attempt, "one_line")
    if separator is not None:
        return Mistake("wrong_format", attempt, "between_rows", as_found(separator))
    variant, extra = ("before", before) if before else ("after", after)
    return Mistake("wrong_format", attempt, variant, as_found(extra))
