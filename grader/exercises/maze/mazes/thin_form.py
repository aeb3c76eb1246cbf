"""Reads and writes the thin-wall form, in which walls take no room between the cells.

Each `+`, each stretch of wall and each space between them is one cell of the grid.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from grader.exercises.maze.mazes.drawing import Drawing, Line
from grader.exercises.maze.mazes.size import too_large
from grader.exercises.maze.mazes.validity import border_gaps, find_flaw
from grader.messages import message
from reference.direction import Cell
from reference.grid import OPEN, WALL, Grid

WAY, VISITED = "*", "."

Plan = list[str]
"""Rows of walls, open cells, WAY and VISITED."""
_STROKES = frozenset("+-|#")
_GAPS = (OPEN, WAY, VISITED)


def plan_of(
    grid: Grid, gaps: Iterable[Cell] = (), way: Iterable[Cell] = (), visited: Iterable[Cell] = ()
) -> Plan:
    """A maze as it is about to be written: with its gaps open and a way drawn in."""
    rows = [list(row) for row in grid.rows]
    for symbol, cells in ((OPEN, gaps), (VISITED, visited), (WAY, way)):
        for x, y in cells:
            rows[y][x] = symbol
    return ["".join(row) for row in rows]


def parse_thin(drawing: Drawing) -> tuple[Grid, tuple[Cell, ...]]:
    """The grid with its border closed, and the gaps that the border had."""
    lines = _with_blank_rows(drawing)
    step, length = _measure(drawing, lines)
    if complaint := too_large(2 * (length // step) + 1, len(lines)):
        raise drawing.error(lines[0], 0, complaint)
    rows = []
    for y, line in enumerate(lines):
        if len(line.text) > length:
            cause = message("drawing.long_thin_row", column=drawing.indent + length)
            raise drawing.error(line, length, cause)
        padded = Line(line.number, line.text.ljust(length))
        if y % 2:
            rows.append(_row_of_cells(drawing, padded, step))
        else:
            rows.append(_row_of_corners(drawing, padded, step, y in (0, len(lines) - 1)))
    gaps = tuple(border_gaps(Grid(tuple(rows))))
    for x, y in gaps:
        rows[y] = rows[y][:x] + WALL + rows[y][x + 1 :]
    grid = Grid(tuple(rows))
    if flaw := find_flaw(grid):
        x, y = flaw.cell
        raise drawing.error(lines[y], x * step // 2, flaw.cause)
    return grid, gaps


def thin_text(plan: Plan) -> str:
    """Draws a maze with thin walls. It must have no `thin_obstacle`."""
    return "\n".join(
        "".join(_piece(symbol, x, y) for x, symbol in enumerate(row)).rstrip()
        for y, row in enumerate(plan)
    )


def _piece(symbol: str, x: int, y: int) -> str:
    if x % 2:
        return "---" if symbol == WALL else f" {symbol} "
    if y % 2:
        return "|" if symbol == WALL else symbol
    return "+"


def thin_obstacle(grid: Grid) -> str | None:
    """Why thin walls cannot show this maze, if they cannot."""
    if grid.width % 2 == 0 or grid.height % 2 == 0:
        return f"its size, {grid.width}x{grid.height}, is not odd both ways"
    for y, row in enumerate(grid.rows):
        symbol, what = (WALL, "a thick wall") if y % 2 else (OPEN, "a room")
        if (index := row[y % 2 :: 2].find(symbol)) >= 0:
            return f"it has {what} at x={2 * index + y % 2}, y={y}"
    return None


def _with_blank_rows(drawing: Drawing) -> list[Line]:
    """Restores the rows that were dropped as blank: they have no wall, and a gap at each end."""
    lines = drawing.lines[:1]
    if "+" not in lines[0].text:
        raise drawing.error(lines[0], 0, message("drawing.no_top"))
    for above, line in pairwise(drawing.lines):
        if len(lines) % 2 and line.text.startswith("+"):
            if line.number == above.number + 1:
                raise drawing.error(line, 0, message("drawing.no_cells"))
            lines.append(Line(above.number + 1, ""))
        lines.append(line)
    if len(lines) % 2 == 0:
        raise drawing.error(lines[-1], 0, message("drawing.no_bottom"))
    return lines


def _measure(drawing: Drawing, lines: list[Line]) -> tuple[int, int]:
    """The distance between corners and the length of a row, as most rows have them."""
    corner_rows = [line.text for line in lines[::2]]
    [(step, _)] = Counter(text.find("+", 1) for text in corner_rows).most_common(1)
    if step < 2:
        raise drawing.error(lines[0], 1, message("drawing.close_corners"))
    [(length, _)] = Counter(map(len, corner_rows)).most_common(1)
    return step, length + (1 - length) % step


def _row_of_corners(drawing: Drawing, line: Line, step: int, is_border: bool) -> str:
    row = []
    for index in range(0, len(line.text), step):
        if line.text[index] != "+":
            cause = message("drawing.no_corner", step=step)
            raise drawing.error(line, index, cause)
        row.append(WALL)
        between = line.text[index + 1 : index + step]
        if not between:
            break
        if not between.strip("-"):
            row.append(WALL)
        elif between.strip() in ("", *_GAPS) or (is_border and _STROKES.isdisjoint(between)):
            row.append(OPEN)
        else:
            cause = message("drawing.neither", found=repr(between), wall=repr("-" * len(between)))
            raise drawing.error(line, index + 1, cause)
    return "".join(row)


def _row_of_cells(drawing: Drawing, line: Line, step: int) -> str:
    """Letters in a cell, or in a gap of the border, are labels."""
    row = []
    last = len(line.text) - 1
    for index in range(0, len(line.text), step):
        symbol = line.text[index]
        is_label = index in (0, last) and symbol not in _STROKES
        if symbol not in ("|", *_GAPS) and not is_label:
            cause = message("drawing.neither", found=repr(symbol), wall=repr("|"))
            raise drawing.error(line, index, cause)
        row.append(WALL if symbol == "|" else OPEN)
        inside = line.text[index + 1 : index + step]
        if not _STROKES.isdisjoint(inside):
            offset = min(inside.index(stroke) for stroke in _STROKES.intersection(inside))
            cause = message("drawing.inside_cell", found=repr(inside[offset]))
            raise drawing.error(line, index + 1 + offset, cause)
        if inside:
            row.append(OPEN)
    return "".join(row)
