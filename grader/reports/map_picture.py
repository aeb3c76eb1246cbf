"""The expected and the returned map of a run, with the cells in which they differ."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from grader.reports.drawing import (
    FOREIGN,
    IS_OPEN,
    IS_WALL,
    MAX_COLUMNS,
    MAX_ROWS,
    Window,
    differences,
    kinds,
)
from grader.reports.text import symbol
from grader.scoring.rules import normalise_map
from reference.direction import START, Cell
from reference.grid import OPEN, WALL

MAX_READABLE_SIDE = 13
CLOSE_UP = 9, 7

_BLANK = "\N{NO-BREAK SPACE}"
_PRESENT = (IS_WALL, IS_OPEN, FOREIGN)
_DIFFERENT = (1, 2, 3)


@dataclass(frozen=True)
class MapDrawing:
    width: int
    height: int
    floor: str
    walls: str
    foreign: str = ""
    """The cells that hold neither wall nor space."""
    foreign_rows: tuple[tuple[int, str], ...] = ()
    """Their characters, by row."""


@dataclass(frozen=True)
class MapPicture:
    window: Window
    cropped: bool
    expected: MapDrawing
    returned: MapDrawing
    wrong: str
    wrong_count: int
    first_wrong: Cell | None


def compare_maps(
    expected_text: str, returned_text: str, at_most: tuple[int, int] = (MAX_COLUMNS, MAX_ROWS)
) -> MapPicture:
    """`at_most` is the picture's size in columns and rows, around the first wrong cell."""
    expected, returned = expected_text.split("\n"), normalise_map(returned_text).split("\n")
    wrong_count, first_wrong = _count_wrong_cells(expected, returned)
    width = max(len(expected[0]), max(map(len, returned)))
    height = max(len(expected), len(returned))
    # A map that came back as one endless line must not shrink the expected one to a dot.
    longest = max(len(expected), len(expected[0])) * 3 // 2 + 4
    window = Window.around(
        first_wrong or START, min(width, longest), min(height, longest), *at_most
    )
    expected_cells, expected_drawing = _draw_expected(expected_text, window)
    returned_cells = window.cells(returned)
    return MapPicture(
        window=window,
        cropped=(window.width, window.height) != (width, height),
        expected=expected_drawing,
        returned=_draw(returned, returned_cells, window) if wrong_count else expected_drawing,
        wrong=window.path(differences(expected_cells, returned_cells), _DIFFERENT),
        wrong_count=wrong_count,
        first_wrong=first_wrong,
    )


def close_up(whole: MapPicture, expected_text: str, returned_text: str) -> MapPicture | None:
    """The surroundings of the first wrong cell, where `whole` is too small to read on a phone."""
    if whole.wrong_count and max(whole.window.width, whole.window.height) > MAX_READABLE_SIDE:
        return compare_maps(expected_text, returned_text, CLOSE_UP)
    return None


def _count_wrong_cells(expected: list[str], returned: list[str]) -> tuple[int, Cell | None]:
    count, first = 0, None
    for y, (wanted, found) in enumerate(zip_longest(expected, returned, fillvalue="")):
        if wanted != found:
            row = differences(kinds(wanted), kinds(found))
            count += len(row) - row.count(0)
            first = first or (len(row) - len(row.lstrip(b"\0")), y)
    return count, first


@lru_cache(maxsize=256)
def _draw_expected(text: str, window: Window) -> tuple[bytes, MapDrawing]:
    rows = text.split("\n")
    cells = window.cells(rows)
    return cells, _draw(rows, cells, window)


def _draw(rows: list[str], cells: bytes, window: Window) -> MapDrawing:
    foreign = window.path(cells, (FOREIGN,))
    return MapDrawing(
        width=max(map(len, rows)),
        height=len(rows) if rows != [""] else 0,
        floor=window.path(cells, _PRESENT),
        walls=window.path(cells, (IS_WALL,)),
        foreign=foreign,
        foreign_rows=_foreign_rows(rows, window) if foreign else (),
    )


def _foreign_rows(rows: list[str], window: Window) -> tuple[tuple[int, str], ...]:
    cropped = window.crop(rows)
    symbols = {ord(character): symbol(character) for character in set("".join(cropped))}
    symbols |= {ord(WALL): _BLANK, ord(OPEN): _BLANK}
    shown = (row.translate(symbols).rstrip(_BLANK) for row in cropped)
    return tuple((y, row) for y, row in enumerate(shown, window.top) if row)
