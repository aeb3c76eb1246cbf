"""A failing test of a program: its input, and the expected lines beside the printed ones."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from markupsafe import Markup

from grader.config.tasks import TaskTable
from grader.exercises.io.comparing import Comparison
from grader.exercises.tests.pages.difference import Marked, first_difference
from grader.exercises.tests.pages.view import TestsView, TestsWork
from grader.exercises.tests.records import Streams, TestResult
from grader.reports.rendering import render

_MORE = "…"
_BLANKS = {" ": "\N{MIDDLE DOT}", "\t": "\N{RIGHTWARDS ARROW}"}
Row = Marked | str


class ProgramView(TestsView):
    assets = (*TestsView.assets, "io/io.css")

    def __init__(self, table: TaskTable) -> None:
        self._table = table

    def comparison(self, record: TestResult, work: TestsWork) -> Markup:
        if (streams := record.streams) is None:
            return super().comparison(record, work)
        expected, got = marked_rows(streams, Comparison.of(self._table))
        marked = [row for row in (*expected, *got) if isinstance(row, Marked)]
        return render(
            "io/comparison.html",
            work.lang,
            record=record,
            streams=streams,
            given=[*map(_visible, streams.given)],
            expected=expected,
            got=got,
            table=self._table,
            has_symbols=any(s in part for row in marked for part in row for s in _BLANKS.values()),
        )


def marked_rows(streams: Streams, comparison: Comparison) -> tuple[list[Row], list[Row]]:
    """A line that is missing or too many does not make the lines after it count as wrong."""
    one, other = streams.expected, streams.got
    expected: list[Row] = [*map(_visible, one)]
    got: list[Row] = [*map(_visible, other)]
    if not streams.mistake:  # It was stopped, or has crashed.
        return expected, got
    for i, j in _differences(streams, comparison):
        if i is not None and j is not None:
            if parts := first_difference(*(_visible(s, blanks=True) for s in (one[i], other[j]))):
                expected[i], got[j] = parts
        elif i is not None:
            expected[i] = _whole(one[i])
        elif j is not None:
            got[j] = _whole(other[j])
    return expected, got


def _differences(streams: Streams, comparison: Comparison) -> list[tuple[int | None, int | None]]:
    """The indexes of the lines that differ. None stands for a line that only the other has."""
    start = streams.differing_line - streams.first_line
    one, other = (_without_more(lines)[start:] for lines in (streams.expected, streams.got))
    alike = [next((e for e in one if comparison.agree(e, line)), line) for line in other]
    blocks = SequenceMatcher(None, one, alike, autojunk=False).get_opcodes()
    # Where an excerpt ends early, its last lines may have their partners beyond it.
    if blocks[1:] and _MORE in (*streams.expected[-1:], *streams.got[-1:]):
        blocks.pop()
    return [
        pair
        for tag, a, b, c, d in blocks
        if tag != "equal"
        for pair in zip_longest(range(start + a, start + b), range(start + c, start + d))
    ]


def _without_more(lines: Sequence[str]) -> Sequence[str]:
    return lines[:-1] if _MORE in lines[-1:] else lines


def _whole(line: str) -> Marked:
    return Marked(
        "", _visible(line, blanks=True) or "\N{DOWNWARDS ARROW WITH CORNER LEFTWARDS}", ""
    )


def _visible(line: str, *, blanks: bool = False) -> str:
    """What cannot be seen gets its code, such as `<U+00A0>`. Blanks get symbols if asked."""

    def shown(character: str) -> str:
        if character in _BLANKS:
            return _BLANKS[character] if blanks else character
        is_seen = character.isprintable() and "FILLER" not in unicodedata.name(character, "")
        return character if is_seen else f"<U+{ord(character):04X}>"

    return "".join(map(shown, line))
