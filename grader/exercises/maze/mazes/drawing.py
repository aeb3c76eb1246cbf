"""Finds the drawing of a maze among the lines of a file, and remembers where it stands."""

import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import InputError
from grader.exercises.maze.model.symbols import PLAIN, Symbols
from grader.messages import Message, message

_BLOCK_LINE = re.compile(r"#[# ]{2,}")
_THIN_LINE = re.compile(r"\+(?!\+)(?=.*[-+]).{2,}")
# Word processors and web pages turn runs of spaces into these.
_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ", "\u200b\ufeff\f")


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Drawing:
    source: str
    thin: bool
    lines: list[Line]
    """Without title, caption, blank lines, common indentation and trailing space."""
    indent: int
    symbols: Symbols
    """Those that the file has. `lines` have `#` and space."""

    def error(self, line: Line, index: int, cause: Message) -> InputError:
        """Rows and columns count from 1, as an editor shows them for this file."""
        row, column = line.number, self.indent + index + 1
        return InputError(
            message("drawing.at", source=self.source, row=row, column=column, cause=cause)
        )


def spelled(symbols: Symbols, space_key: str) -> dict[str, str | Message]:
    """The parameters `wall` and `floor`."""
    names = symbols._asdict().items()
    return {name: message(space_key) if each == " " else f"`{each}`" for name, each in names}


def find_drawing(text: str, source: str, of_course: Symbols = PLAIN) -> Drawing:
    """Walls are thin, or `#`, or as the course has them."""
    text = text.translate(_SPACES)
    symbols = of_course if of_course != PLAIN and _is_drawn_with(text, of_course) else PLAIN
    text = text.translate(str.maketrans("".join(symbols), "".join(PLAIN)))
    stripped = (line.rstrip() for line in text.split("\n"))
    lines = [Line(number, line) for number, line in enumerate(stripped, start=1) if line]
    if not lines:
        raise InputError(message("drawing.empty", source=source))
    thin = sum(line.text.lstrip()[0] == "+" for line in lines) > sum(
        line.text.lstrip()[0] == "#" and line.text[-1] == "#" for line in lines
    )
    shape = _THIN_LINE if thin else _BLOCK_LINE
    drawn = [index for index, line in enumerate(lines) if shape.fullmatch(line.text.lstrip())]
    if not drawn:
        names = spelled(of_course, "drawing.spaces")
        raise InputError(message("drawing.no_maze", source=source, **names))
    first, last = _widen(lines, drawn[0], -1), _widen(lines, drawn[-1], 1)
    lines = lines[first : last + 1]
    dedented = textwrap.dedent("\n".join(line.text for line in lines)).split("\n")
    indent = len(lines[0].text) - len(dedented[0])
    lines = [Line(line.number, text) for line, text in zip(lines, dedented, strict=True)]
    return Drawing(source, thin, lines, indent, symbols)


def _is_drawn_with(text: str, symbols: Symbols) -> bool:
    """The top border tells. A row of another character may also underline a title."""
    if symbols.wall == " ":
        return re.match(rf" {{3,}}+\r?\n {re.escape(symbols.floor)}", text) is not None
    rows = (line.strip() for line in text.split("\n"))
    borders = {row[0] for row in rows if len(row) >= 3 and not row.strip(row[0])}
    return symbols.wall in borders and (symbols.wall == "#" or "#" not in borders)


def _widen(lines: list[Line], index: int, step: int) -> int:
    """Takes in damaged rows beyond `index`, so that they are reported and not dropped as text."""
    while 0 <= index + step < len(lines) and _continues(lines[index], lines[index + step]):
        index += step
    return index


def _continues(inner: Line, outer: Line) -> bool:
    edge, text = inner.text.lstrip(), outer.text.lstrip()
    if set(edge) == {"#"}:
        # The border may be several rows thick.
        return len(text) == len(edge) and " " not in text and 2 * text.count("#") > len(text)
    if edge[0] == "+":
        return "|" in (text[0], text[-1])
    return text[0] in "#+|"
