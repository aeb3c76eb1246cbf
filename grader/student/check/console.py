"""Lays text out for any console: narrow, without colour, or unable to show an umlaut."""

import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

import click

MAX_WIDTH = 79
MIN_WIDTH = 40
_SPELLINGS = {
    **{"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"},
    **dict.fromkeys("„“”", '"'),
    **dict.fromkeys("\u2018\u2019\u201a", "'"),
    **dict.fromkeys("\u2013\u2014\u2212", "-"),
    **{"→": "->", "←": "<-", "\u00d7": "x"},
}


class Layout(Enum):
    PROSE = auto()
    ITEM = auto()
    """Prose behind a dash."""
    VERBATIM = auto()
    """Lines that are broken only where they do not fit."""
    WHOLE = auto()
    """A line that is never broken, such as a path to click on."""


@dataclass(frozen=True)
class Block:
    text: str = ""
    layout: Layout = Layout.PROSE
    indent: int = 0
    colour: str | None = None
    """It only ever repeats what the words say."""


GAP = Block()


def show(blocks: Iterable[Block]) -> None:
    width = max(MIN_WIDTH, min(MAX_WIDTH, shutil.get_terminal_size().columns - 1))
    coloured = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = lay_out(blocks, width, sys.stdout.encoding, coloured=coloured)
    # Click takes the colour out again unless this is a terminal.
    click.echo(text, file=sys.stdout)


def lay_out(blocks: Iterable[Block], width: int, encoding: str, *, coloured: bool = False) -> str:
    lines: list[str] = []
    for block in blocks:
        if block is GAP:
            lines += [""] if lines[-1:] != [""] else []
            continue
        for line in _lines(fit(block.text, encoding), block.layout, width - block.indent):
            styled = (
                click.style(line, block.colour, bold=True) if coloured and block.colour else line
            )
            lines.append(f"{' ' * block.indent}{styled}".rstrip())
    return "\n".join(lines)


def fit(text: str, encoding: str) -> str:
    """Spells out what the console lacks. A student's text cannot move the cursor."""
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).expandtabs(4)
    return text.translate({ord(each): _spelling(each, encoding) for each in set(text) - {"\n"}})


def _spelling(character: str, encoding: str) -> str:
    if character.isprintable() and character.encode(encoding, "ignore"):
        return character
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _SPELLINGS.get(character) or (plain if plain and plain.isprintable() else "?")


def _lines(text: str, layout: Layout, width: int) -> list[str]:
    if layout is Layout.WHOLE:
        return [text]
    if layout is Layout.VERBATIM:
        return [
            part
            for line in _with_carets_in_view(text.split("\n"), width)
            for part in textwrap.wrap(line, width, subsequent_indent="    ", break_on_hyphens=False)
            or [""]
        ]
    first, further = ("- ", "  ") if layout is Layout.ITEM else ("", "")
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=further, break_on_hyphens=False
    )


def _with_carets_in_view(lines: list[str], width: int) -> list[str]:
    """Breaking the line that a compiler points into would make it point elsewhere."""
    for number, line in enumerate(lines):
        if number and line.strip() == "^" and max(len(lines[number - 1]), len(line)) > width:
            start = max(0, line.index("^") - width // 2)
            quoted = ("..." if start else "") + lines[number - 1][start + 3 * bool(start) :]
            lines[number - 1] = quoted if len(quoted) <= width else f"{quoted[: width - 3]}..."
            lines[number] = line[start:]
    return lines
