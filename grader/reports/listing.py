"""The hand-in's sources, as many of their lines as a page has room for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup, escape

from grader.languages.registry import LANGUAGES, language_of
from grader.model.finding import Place
from grader.model.hand_in import SourceFile
from grader.model.run import Location
from grader.model.terms import LineComment
from grader.reports.text import clip

ROOM = 110_000
MAX_FILES = 12
MAX_LINE_BYTES = 600
MAX_ANCHORS = 100
CONTEXT = 8
_LINE_OVERHEAD = len("<li>")
_BLOCK_OVERHEAD = 260


@dataclass(frozen=True)
class Block:
    """Lines that follow each other. A line that something points at is a block of its own."""

    first: int
    lines: Markup
    """One list item each."""
    anchor: str | None
    left_out_before: int


@dataclass(frozen=True)
class Listing:
    path: str
    blocks: list[Block]
    left_out_after: int


def syntax_of(path: str) -> dict[str, str]:
    """What assets/source.js needs to colour a file: JavaScript patterns, and lists of words."""
    language = language_of(path)
    return dict(LANGUAGES[language].syntax) if language else {}


class Sources:
    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._texts = {file.path: file.text for file in files}
        self.numbers = {file.path: number for number, file in enumerate(files)}
        self._split: dict[str, list[str]] = {}

    def line(self, location: Location | Place | LineComment) -> str | None:
        lines = self._lines(location.path)
        return lines[location.line - 1] if 0 < location.line <= len(lines) else None

    def anchor(self, location: Location | Place | LineComment) -> str | None:
        if self.line(location) is None:
            return None
        return f"line-{self.numbers[location.path]}-{location.line}"

    def listings(self, paths: Sequence[str], wanted: Iterable[Location]) -> list[Listing]:
        """As much of each file as there is room for. The lines around `wanted` get room first."""
        places = (
            Location(at.path, at.line) for at in wanted if at.path in paths and self.anchor(at)
        )
        marked = tuple(dict.fromkeys(places))[:MAX_ANCHORS]
        chosen = self._choose_lines(paths, marked)
        return [
            self._listing(path, chosen[path], {at.line for at in marked if at.path == path})
            for path in sorted(chosen, key=self.numbers.__getitem__)
            if chosen[path]
        ]

    def _lines(self, path: str) -> list[str]:
        if path not in self._split and path in self.numbers:
            # Not splitlines(): compilers count neither a form feed nor U+2028 as a line break.
            text = self._texts[path].replace("\r\n", "\n").replace("\r", "\n")
            self._split[path] = text.removesuffix("\n").split("\n")
        return self._split.get(path, [])

    def _choose_lines(
        self, paths: Sequence[str], wanted: Sequence[Location]
    ) -> dict[str, dict[int, Markup]]:
        paths = [*(at.path for at in wanted), *paths]
        chosen: dict[str, dict[int, Markup]] = {p: {} for p in [*dict.fromkeys(paths)][:MAX_FILES]}
        stretches = [
            *((at.path, at.line, at.line) for at in wanted),
            *((at.path, at.line - CONTEXT, at.line + CONTEXT) for at in wanted),
            *((path, 1, ROOM) for path in chosen),
        ]
        room = ROOM - _BLOCK_OVERHEAD * len(wanted)
        for path, first, last in (stretch for stretch in stretches if stretch[0] in chosen):
            lines, taken, first = self._lines(path), chosen[path], max(first, 1)
            for number, line in enumerate(lines[first - 1 : last], first):
                if number not in taken:
                    taken[number] = shown = escape(clip(line, MAX_LINE_BYTES))
                    room -= len(shown.encode()) + _LINE_OVERHEAD
                    if room < 0:
                        return chosen
        return chosen

    def _listing(self, path: str, lines: dict[int, Markup], marked: set[int]) -> Listing:
        def stretch(entry: tuple[int, int]) -> tuple[int, int]:
            place, number = entry
            return number - place, number if number in marked else 0

        blocks, last = [], 0
        for (_, mark), entries in groupby(enumerate(sorted(lines)), stretch):
            numbers = [number for _, number in entries]
            anchor = self.anchor(Location(path, mark))
            shown = Markup("".join([f"<li>{lines[number]}" for number in numbers]))
            blocks.append(Block(numbers[0], shown, anchor, numbers[0] - last - 1))
            last = numbers[-1]
        return Listing(path, blocks, len(self._lines(path)) - last)
