"""The expected and the returned map of a run, with the cells in which they differ."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from grader.exercises.maze.model.symbols import PLAIN, Symbols
from grader.exercises.maze.pages.drawing import (
    FOREIGN,
    IS_OPEN,
    IS_WALL,
    Window,
    differences,
    kinds,
)
from grader.exercises.maze.rules import normalise_map
from grader.reports.text import symbol
from reference.direction import START, Cell
from reference.grid import OPEN, WALL

MAX_READABLE_SIDE = 13
CLOSE_UP = 9, 7

_BLANK = "\N{NO-BREAK SPACE}"
_SPACE = "\N{OPEN BOX}"
_PRESENT = (IS_WALL, IS_OPEN, FOREIGN)
_DIFFERENT = (1, 2, 3)


@dataclass(frozen=True)
class MapDrawing:
    width: int
    height: int
    floor: str
    walls: str
    foreign: str = ""
    """The cells that hold neither wall nor floor."""
    foreign_rows: tuple[tuple[int, str], ...] = ()
    """Their characters, by row."""


@dataclass(frozen=True)
class MapView:
    """The same part of both maps."""

    window: Window
    expected: MapDrawing
    returned: MapDrawing
    wrong: str


@dataclass(frozen=True)
class MapPicture:
    whole: MapView
    close_up: MapView | None
    """Around the first wrong cell, where `whole` is too small to read on a phone."""
    cropped: bool
    """Even `whole` shows only a part."""
    wrong_count: int
    first_wrong: Cell | None


def compare_maps(expected_text: str, returned_text: str, symbols: Symbols = PLAIN) -> MapPicture:
    """Both have `#` and space. Other characters are shown as they were before `symbols.read`."""
    expected, returned = expected_text.split("\n"), normalise_map(returned_text).split("\n")
    wrong_count, first_wrong = _count_wrong_cells(expected, returned)
    size = max(len(expected[0]), max(map(len, returned))), max(len(expected), len(returned))
    # A map that came back as one endless line must not shrink the expected one to a dot.
    longest = max(len(expected), len(expected[0])) * 3 // 2 + 4
    around = first_wrong or START, min(size[0], longest), min(size[1], longest)
    whole = _view(expected_text, returned, Window.around(*around), symbols)
    close = None
    if wrong_count and max(whole.window.width, whole.window.height) > MAX_READABLE_SIDE:
        close = _view(expected_text, returned, Window.around(*around, *CLOSE_UP), symbols)
    cropped = (whole.window.width, whole.window.height) != size
    return MapPicture(whole, close, cropped, wrong_count, first_wrong)


def _view(expected_text: str, returned: list[str], window: Window, symbols: Symbols) -> MapView:
    expected_cells, expected = _draw_expected(expected_text, window)
    cells = window.cells(returned)
    wrong = window.path(differences(expected_cells, cells), _DIFFERENT)
    return MapView(window, expected, _draw(returned, cells, window, symbols), wrong)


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
    return cells, _draw(rows, cells, window, PLAIN)


def _draw(rows: list[str], cells: bytes, window: Window, symbols: Symbols) -> MapDrawing:
    foreign = window.path(cells, (FOREIGN,))
    return MapDrawing(
        width=max(map(len, rows)),
        height=len(rows) if rows != [""] else 0,
        floor=window.path(cells, _PRESENT),
        walls=window.path(cells, (IS_WALL,)),
        foreign=foreign,
        foreign_rows=_foreign_rows(rows, window, symbols) if foreign else (),
    )


def _foreign_rows(rows: list[str], window: Window, symbols: Symbols) -> tuple[tuple[int, str], ...]:
    cropped = window.crop(rows)
    returned = {ord(each): symbols.write(each) for each in set("".join(cropped))}
    signs = {code: _SPACE if each == " " else symbol(each) for code, each in returned.items()}
    signs |= {ord(WALL): _BLANK, ord(OPEN): _BLANK}
    shown = (row.translate(signs).rstrip(_BLANK) for row in cropped)
    return tuple((y, row) for y, row in enumerate(shown, window.top) if row)
