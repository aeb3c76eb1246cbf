"""Reads a maze file in either form, or says what is wrong with it and where."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from grader.decoding import decode, read_bytes
from grader.errors import InputError
from grader.exercises.maze.mazes.drawing import Drawing, find_drawing, spelled
from grader.exercises.maze.mazes.size import MAX_SIDE, too_large
from grader.exercises.maze.mazes.thin_form import parse_thin
from grader.exercises.maze.mazes.validity import find_flaw
from grader.exercises.maze.model.symbols import PLAIN, Symbols
from grader.messages import message
from reference.direction import Cell
from reference.grid import Grid

_FOREIGN = re.compile(r"[^# ]")
MAX_BYTES = 20_000_000
"""Enough for the largest maze with thin walls in UTF-16."""
MAX_LINES = 10 * MAX_SIDE
_PICTURE_MAGIC = re.compile(rb"\x89PNG|\xff\xd8\xff|P[1-6]\s+(?:#.*+\s++)*+\d+\s+\d")


def parse_block(drawing: Drawing) -> Grid:
    """`#` is a wall, and a space an open cell."""
    lines = drawing.lines
    # The commonest length is taken as meant, so that the odd row out gets the blame.
    [(width, _)] = Counter(len(line.text) for line in lines).most_common(1)
    if complaint := too_large(width, len(lines)):
        raise drawing.error(lines[0], 0, complaint)
    for line in lines:
        if foreign := _FOREIGN.search(line.text):
            names = spelled(drawing.symbols, "drawing.space")
            cause = message("drawing.foreign", found=repr(foreign[0]), **names)
            raise drawing.error(line, foreign.start(), cause)
        if (length := len(line.text)) != width:
            key = "drawing.short_row" if length < width else "drawing.long_row"
            raise drawing.error(line, min(length, width), message(key, length=length, width=width))
    grid = Grid(tuple(line.text for line in lines))
    if flaw := find_flaw(grid):
        x, y = flaw.cell
        raise drawing.error(lines[y], x, flaw.cause)
    return grid


@dataclass(frozen=True)
class MazeFile:
    grid: Grid
    notices: tuple[str, ...] = ()
    thin: bool = False
    gaps: tuple[Cell, ...] = ()
    """Where the border of a thin-wall drawing is open. In `grid` it is closed."""


def read_maze(path: Path, symbols: Symbols = PLAIN) -> MazeFile:
    data = read_bytes(path, MAX_BYTES)
    if _PICTURE_MAGIC.match(data[:300]):
        raise InputError(message("drawing.picture", source=str(path)))
    return parse_maze(decode(data).text, str(path), symbols)


def parse_maze(text: str, source: str, symbols: Symbols = PLAIN) -> MazeFile:
    """`source` names the text in messages. It may have the course's `symbols`, or `#` and space."""
    if text.count("\n") > MAX_LINES:
        raise InputError(
            message("drawing.too_many_lines", source=source, lines=f"{MAX_LINES:,}", side=MAX_SIDE)
        )
    drawing = find_drawing(text, source, symbols)
    if not drawing.thin:
        return MazeFile(parse_block(drawing))
    grid, gaps = parse_thin(drawing)
    count = "1 gap in the border is" if len(gaps) == 1 else f"{len(gaps)} gaps in the border are"
    notice = f"{source}: {count} closed for grading, which starts in the top-left cell"
    return MazeFile(grid, (notice,) if gaps else (), thin=True, gaps=gaps)
