"""The lines of a file that a page shows, with the matching characters set apart."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from grader.course.similarity.passages import Span
from grader.model.hand_in import SourceFile

MAX_LINE_CHARACTERS = 2_000

Piece = tuple[str, bool]
"""Some text, and whether it matches."""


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
