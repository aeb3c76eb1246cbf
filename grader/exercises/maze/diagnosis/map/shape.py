"""Recognises the right floor plan in the wrong frame or text: turned, cut, padded, run together."""

import re
from collections import Counter
from collections.abc import Callable, Set
from itertools import product

from grader.exercises.maze.diagnosis.map.cells import (
    as_found,
    cells_showing,
    returned_rows,
    returned_text,
    sizes,
)
from grader.exercises.maze.diagnosis.mistake import Mistake
from grader.exercises.maze.model.attempt import Attempt
from reference.direction import Cell
from reference.grid import OPEN, WALL

SYMMETRIES: tuple[tuple[str, str, Callable[[int, int], Cell]], ...] = (
    ("transposed", "", lambda x, y: (y, x)),
    ("mirrored", "vertically", lambda x, y: (x, -y)),
    ("mirrored", "horizontally", lambda x, y: (-x, y)),
    ("rotated", "half", lambda x, y: (-x, -y)),
    ("rotated", "", lambda x, y: (y, -x)),
    ("rotated", "", lambda x, y: (-y, x)),
    ("mirrored", "diagonally", lambda x, y: (-y, -x)),
)
"""Code, variant and mapping of each way to turn or flip a map."""
_OBJECT_TEXT = re.compile(r"\[(?:C|I|Z|L[\w.]{1,60};)@[0-9a-f]{4}| object at 0x")
_CELL_SEPARATORS = (" ", ", ", ",", "', '", "\n", "\t")


def shape_mistakes(attempt: Attempt) -> list[Mistake]:
    """Every reading that fits. A small maze may allow several, and the other mazes decide."""
    rows = returned_rows(attempt)
    drawn = drawn_floor(rows)
    if not drawn:
        return []
    floor = attempt.maze.grid.open_cells
    readings = _framings(attempt, rows, drawn)
    if len(drawn) == len(floor) and drawn != floor:
        outline = at_origin(drawn)
        readings += [
            (code, variant)
            for code, variant, mapping in SYMMETRIES
            if at_origin({mapping(x, y) for x, y in floor}) == outline
        ]
    return [Mistake(code, attempt, variant, sizes(attempt)) for code, variant in readings]


def drawn_floor(rows: list[str]) -> set[Cell]:
    text = "".join(rows).replace(WALL, "")
    symbol = OPEN if OPEN in text or not text else Counter(text).most_common(1)[0][0]
    return cells_showing(rows, symbol)


def at_origin(cells: Set[Cell]) -> set[Cell]:
    left, top = map(min, zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


def _framings(attempt: Attempt, rows: list[str], drawn: set[Cell]) -> list[tuple[str, str]]:
    grid = attempt.maze.grid
    size = columns, height = max(map(len, rows)), len(rows)
    extra = columns - grid.width, height - grid.height
    # The sides of the wrong size may cut some of the floor off.
    offsets = [
        (dx, dy)
        for dx, dy in product((0, 1, -1), repeat=2)
        if drawn
        == {(x + dx, y + dy) for x, y in grid.open_cells if x + dx < columns and y + dy < height}
    ]
    moved_far = len(drawn) == len(grid.open_cells) and at_origin(drawn) == at_origin(
        grid.open_cells
    )
    if not offsets and not moved_far:
        return []
    if extra == (0, 0):
        return [] if (0, 0) in offsets else [("shifted", "")]
    readings = []
    if (0, 0) in offsets and {grid.width, grid.height}.issuperset(size):
        readings.append(("size_swapped", ""))
    if offsets and max(map(abs, extra)) <= 2:
        # A row or column too few makes a square too, if the sides differ by one.
        at = 0 if columns == height and sum(extra) < 0 else len(readings)
        readings.insert(at, ("border", "extra" if sum(extra) > 0 else "missing"))
    return [*readings, ("wrong_size", "")]


def format_mistakes(attempt: Attempt) -> list[Mistake]:
    text = returned_text(attempt)
    expected = attempt.maze.expected.split("\n")
    if _OBJECT_TEXT.search(attempt.maze.symbols.write(text)):
        return [Mistake("wrong_format", attempt, "object")]
    if (gaps := _gaps_around(expected, text)) is not None:
        return [_wrong_gaps(attempt, gaps)]
    for separator in map(attempt.maze.symbols.read, _CELL_SEPARATORS):
        if _gaps_around([separator.join(row) for row in expected], text) is not None:
            return [Mistake("wrong_format", attempt, "between_cells", as_found(attempt, separator))]
    if text.replace("\n", "") == "".join(expected):
        rows = returned_rows(attempt)
        if len(rows[0]) == len(expected):
            return [Mistake("size_swapped", attempt, params=sizes(attempt))]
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
        return Mistake("wrong_format", attempt, "between_rows", as_found(attempt, separator))
    variant, extra = ("before", before) if before else ("after", after)
    return Mistake("wrong_format", attempt, variant, as_found(attempt, extra))
