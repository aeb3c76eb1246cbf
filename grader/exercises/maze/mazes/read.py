"""Reads a maze file in either form, or says what is wrong with it and where."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.decoding import decode, read_bytes
from grader.errors import InputError
from grader.exercises.maze.mazes.block_form import parse_block
from grader.exercises.maze.mazes.drawing import find_drawing
from grader.exercises.maze.mazes.size import MAX_SIDE
from grader.exercises.maze.mazes.thin_form import parse_thin
from reference.direction import Cell
from reference.grid import Grid

MAX_BYTES = 20_000_000
"""Enough for the largest maze with thin walls in UTF-16."""
MAX_LINES = 10 * MAX_SIDE
_PICTURE_MAGIC = re.compile(rb"\x89PNG|\xff\xd8\xff|P[1-6]\s+(?:#.*+\s++)*+\d+\s+\d")


@dataclass(frozen=True)
class MazeFile:
    grid: Grid
    notices: tuple[str, ...] = ()
    thin: bool = False
    gaps: tuple[Cell, ...] = ()
    """Where the border of a thin-wall drawing is open. In `grid` it is closed."""


def read_maze(path: Path) -> MazeFile:
    data = read_bytes(path, MAX_BYTES)
    if _PICTURE_MAGIC.match(data[:300]):
        raise InputError(f"{path}: is a picture; `grade maze picture` makes a maze of it")
    return parse_maze(decode(data).text, str(path))


def parse_maze(text: str, source: str) -> MazeFile:
    """`source` names the text in messages."""
    if text.count("\n") > MAX_LINES:
        raise InputError(
            f"{source}: has more than {MAX_LINES:,} lines; "
            f"the limit for a maze is {MAX_SIDE}x{MAX_SIDE} cells"
        )
    drawing = find_drawing(text, source)
    if not drawing.thin:
        return MazeFile(parse_block(drawing))
    grid, gaps = parse_thin(drawing)
    count = "1 gap in the border is" if len(gaps) == 1 else f"{len(gaps)} gaps in the border are"
    notice = f"{source}: {count} closed for grading, which starts in the top-left cell"
    return MazeFile(grid, (notice,) if gaps else (), thin=True, gaps=gaps)
