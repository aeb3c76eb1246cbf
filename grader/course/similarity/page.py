"""The TAs' page: the ranked pairs, each with its matching passages side by side."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from grader.course.similarity.compare import Comparison, Pair
from grader.course.similarity.passages import Place, Span, matching_passages
from grader.course.similarity.works import Work
from grader.model.hand_in import SourceFile
from grader.reports.rendering import assets, environment

MAX_LINE_CHARACTERS = 2_000

Piece = tuple[str, bool]
"""Some text, and whether it matches."""
MAX_PASSAGES = 30
ROOM_FOR_ONE_SIDE = 25_000
"""In characters, for a hand-in's passages and again for its whole files."""

_HERE = Path(__file__).parent
_BAND = 10


@dataclass(frozen=True)
class Excerpt:
    path: str
    first_line: int
    lines: list[list[Piece]]
    lines_left_out: int


class Room:
    """What is left of the characters that one part of a page may show."""

    def __init__(self, characters: int) -> None:
        self.left = characters

    def around(self, file: SourceFile, spans: tuple[Span, ...]) -> Excerpt:
        """The lines that hold the spans, without their common indentation."""
        start = file.text.rfind("\n", 0, spans[0][0]) + 1
        if spans[0][0] - start > MAX_LINE_CHARACTERS // 10:
            start = spans[0][0]
        end = file.text.find("\n", spans[-1][1])
        return self._excerpt(file, spans, start, len(file.text) if end < 0 else end)

    def whole(self, file: SourceFile, spans: Iterable[Span]) -> Excerpt:
        return self._excerpt(file, spans, 0, len(file.text.rstrip()))

    def _excerpt(self, file: SourceFile, spans: Iterable[Span], start: int, end: int) -> Excerpt:
        matches = bytearray(len(file.text))
        for first, last in spans:
            matches[first:last] = b"\1" * (last - first)
        text = file.text[start:end]
        texts = text.split("\n")
        margin = len(texts[0]) - len(textwrap.dedent(text).partition("\n")[0]) if start else 0
        lines: list[list[Piece]] = []
        at = start
        for line in texts:
            if self.left <= 0:
                break
            lines.append(_pieces(line[margin:], matches[at + margin : at + len(line)]))
            self.left -= min(len(line), MAX_LINE_CHARACTERS) + 10
            at += len(line) + 1
        first_line = file.text.count("\n", 0, start) + 1
        return Excerpt(file.path, first_line, lines, len(texts) - len(lines))


def _pieces(line: str, matches: bytearray) -> list[Piece]:
    indent = len(line) - len(line.lstrip())
    matches[:indent] = bytes(indent)
    pieces, at = [], 0
    for match, stretch in groupby(matches[:MAX_LINE_CHARACTERS]):
        length = len(list(stretch))
        pieces.append((line[at : at + length], bool(match)))
        at += length
    return [*pieces, ("…", False)] if at < len(line) else pieces


@dataclass(frozen=True)
class _Lead:
    pair: Pair
    passages: list[tuple[Excerpt, Excerpt]]
    passages_left_out: int
    files: tuple[list[Excerpt], list[Excerpt]]


def render_page(comparisons: Mapping[str, Comparison], top: int) -> str:
    """`comparisons` are by task, and each shows its `top` pairs."""
    template = environment("en").from_string((_HERE / "page.html").read_text("utf-8"))
    tasks = [
        (task, each, [_lead(pair) for pair in each.pairs[:top]], _bands(each))
        for task, each in comparisons.items()
    ]
    styles = assets("base.css", str(_HERE / "page.css"))
    return template.render(context=None, assets=styles, tasks=tasks)


def _bands(comparison: Comparison) -> list[tuple[int, int]]:
    counts = Counter(min(round(score), 99) // _BAND * _BAND for score in comparison.closest)
    return [(low, counts[low]) for low in range(0, 100, _BAND)]


def _lead(pair: Pair) -> _Lead:
    passages = matching_passages(pair.first, pair.second)
    left, right = Room(ROOM_FOR_ONE_SIDE), Room(ROOM_FOR_ONE_SIDE)
    shown = [
        (left.around(p.first.file, p.first.spans), right.around(p.second.file, p.second.spans))
        for p in passages[:MAX_PASSAGES]
        if left.left > 0 and right.left > 0
    ]
    files = (
        _whole_files(pair.first, [passage.first for passage in passages]),
        _whole_files(pair.second, [passage.second for passage in passages]),
    )
    return _Lead(pair, shown, len(passages) - len(shown), files)


def _whole_files(work: Work, places: list[Place]) -> list[Excerpt]:
    room = Room(ROOM_FOR_ONE_SIDE)
    return [
        room.whole(file, (span for place in places if place.file is file for span in place.spans))
        for file in work.files
    ]
