"""Draws a failed run as text: the wrong cells of its map, or its walk up to the mistake."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise, zip_longest

from grader.exercises.maze.diagnosis.trail import cells_stood_on, headings
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.symbols import PLAIN, Symbols
from grader.exercises.maze.pages.drawing import Window
from grader.exercises.maze.pages.exhibit import Exhibit
from grader.exercises.maze.pages.map_picture import compare_maps
from grader.exercises.maze.rules import normalise_map, walks_allowed
from grader.messages import Lang, translate
from grader.student.check.console import GAP, Block, Layout, fit
from reference.direction import START, Cell
from reference.grid import OPEN, WALL, path_between

MAX_ROWS = 15
MAP_COLUMNS = 15
"""Two maps of this many cells, at two characters a cell, fit side by side in 80 columns."""
WALK_COLUMNS = 33

_PLAIN = {WALL: "##", OPEN: "  "}
_AGENTS = ("/\\", "=>", "\\/", "<=")
_MAP_LEGEND = {
    "XX": "should_be_open",
    "oo": "should_be_wall",
    "--": "absent",
    "++": "surplus",
    "::": "foreign",
}
_WALK_LEGEND = {
    ". ": "walked",
    "!!": "too_often",
    "??": "never_stood_on",
    **dict.fromkeys(_AGENTS, "agent"),
}


def sketch(exhibit: Exhibit, lang: Lang) -> list[Block]:
    """The picture that the page shows, and a wrong map in any case."""
    attempt = exhibit.attempt
    walk = _walk(attempt, exhibit.step, lang) if exhibit.shows_walk and attempt.run.events else []
    has_maps = exhibit.drew_wrongly and (attempt.explored or not walk)
    return walk + (_maps(attempt, lang) if has_maps else [])


def _maps(attempt: Attempt, lang: Lang) -> list[Block]:
    text, symbols = attempt.drawn, attempt.maze.symbols
    expected, returned = attempt.maze.expected.split("\n"), normalise_map(text).split("\n")
    compared = compare_maps(attempt.maze.expected, text)
    x, y = first = compared.first_wrong or START
    width, height = max(map(len, expected + returned)), max(len(expected), len(returned))
    window = Window.around(first, width, height, MAP_COLUMNS, MAX_ROWS)
    drawn = symbols if fit("".join(symbols), sys.stdout.encoding) == "".join(symbols) else PLAIN
    left = _cells(window, lambda cell: _judged(_at(expected, cell), _at(expected, cell), drawn))
    right = _cells(window, lambda cell: _judged(_at(expected, cell), _at(returned, cell), drawn))
    panels = [
        [f"    {translate(f'report.map_{name}', lang)}", *_ruled(window, cells)]
        for name, cells in (("expected", left), ("returned", right))
    ]
    room = max(map(len, panels[0])) + 2
    lines = [one.ljust(room) + other for one, other in zip_longest(*panels, fillvalue="")]
    key = "report.wrong_cell" if compared.wrong_count == 1 else "report.wrong_cells"
    caption = translate(key, lang, count=compared.wrong_count, x=x, y=y)
    legend = {
        _apart(sign, drawn): translate(f"check.legend_{name}", lang, **symbols.params)
        for sign, name in _MAP_LEGEND.items()
    }
    cropped = (window.width, window.height) != (width, height)
    return _figure(caption, lines, right, legend, cropped, lang)


def _at(rows: list[str], cell: Cell) -> str:
    return rows[cell[1]][cell[0] : cell[0] + 1] if cell[1] < len(rows) else ""


def _judged(expected: str, returned: str, symbols: Symbols) -> str:
    if expected == returned:
        return 2 * symbols.write(expected) or "  "
    if not (expected and returned):
        return _apart("--" if expected else "++", symbols)
    return _apart({WALL: "XX", OPEN: "oo"}.get(returned, "::"), symbols)


def _apart(sign: str, symbols: Symbols) -> str:
    """A wrong cell must not look like a right one."""
    return f"{sign[0]}!" if sign[0] in symbols else sign


def _walk(attempt: Attempt, step: int, lang: Lang) -> list[Block]:
    grid, trail = attempt.maze.grid, cells_stood_on(attempt, step)
    symbols = dict.fromkeys(trail, ". ")
    focus = trail[-1]
    if attempt.verdict is Verdict.UNEXPLORED and step == attempt.walks:
        symbols |= dict.fromkeys(grid.open_cells.difference(trail), "??")
    for path, times in Counter(path_between(*pair) for pair in pairwise(trail)).items():
        if times > walks_allowed(grid, path):
            symbols |= dict.fromkeys(path, "!!")
    # At the first walk too many, the agent would hide one end of the path.
    if step != attempt.first_excess_walk:
        symbols[focus] = _AGENTS[headings(attempt, step)[-1]]
    window = Window.around(focus, grid.width, grid.height, WALK_COLUMNS, MAX_ROWS)
    cells = _cells(window, lambda cell: symbols.get(cell) or _PLAIN[grid.rows[cell[1]][cell[0]]])
    caption = translate("report.still", lang, step=step, x=focus[0], y=focus[1])
    cropped = (window.width, window.height) != (grid.width, grid.height)
    legend = {sign: translate(f"check.legend_{name}", lang) for sign, name in _WALK_LEGEND.items()}
    return _figure(caption, _ruled(window, cells), cells, legend, cropped, lang)


def _cells(window: Window, symbol: Callable[[Cell], str]) -> list[list[str]]:
    columns = range(window.left, window.left + window.width)
    return [
        [symbol((x, y)) for x in columns] for y in range(window.top, window.top + window.height)
    ]


def _ruled(window: Window, cells: list[list[str]]) -> list[str]:
    """The rows of a sketch, with the coordinates that findings speak of."""
    right = window.left + window.width
    every = 1 if right <= 10 else 2 if right <= 1000 else 4
    first = window.left + -window.left % every
    ruler = "".join(str(x).ljust(2 * every) for x in range(first, right, every))
    rows = (f"{y:>3} {''.join(row)}" for y, row in enumerate(cells, window.top))
    return [f"    {'  ' * (first - window.left)}{ruler}".rstrip(), *rows]


def _figure(
    caption: str,
    lines: list[str],
    cells: Iterable[list[str]],
    meanings: dict[str, str],
    cropped: bool,
    lang: Lang,
) -> list[Block]:
    used = {symbol for row in cells for symbol in row}
    legend = [
        Block(f"{symbol}  {meaning}", Layout.VERBATIM, indent=4)
        for symbol, meaning in meanings.items()
        if symbol in used
    ]
    note = f" {translate('check.cropped', lang)}" if cropped else ""
    drawn = [Block(line, Layout.WHOLE) for line in lines]
    return [Block(caption + note), GAP, *drawn, GAP, *legend, GAP]
