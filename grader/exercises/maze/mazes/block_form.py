"""Reads the block form: `#` for a wall and a space for an open cell."""

import re
from collections import Counter

from grader.exercises.maze.mazes.drawing import Drawing
from grader.exercises.maze.mazes.size import too_large
from grader.exercises.maze.mazes.validity import find_flaw
from reference.grid import Grid

_FOREIGN = re.compile(r"[^# ]")


def parse_block(drawing: Drawing) -> Grid:
    lines = drawing.lines
    # The commonest length is taken as meant, so that the odd row out gets the blame.
    [(width, _)] = Counter(len(line.text) for line in lines).most_common(1)
    if complaint := too_large(width, len(lines)):
        raise drawing.error(lines[0], 0, complaint)
    for line in lines:
        if foreign := _FOREIGN.search(line.text):
            cause = f"{foreign[0]!r} is neither `#` (a wall) nor a space (an open cell)"
            raise drawing.error(line, foreign.start(), cause)
        length = len(line.text)
        if length < width:
            cause = f"this row is too short or its border is open: it ends after {length} cells"
            raise drawing.error(line, length, f"{cause}, the others after {width}")
        if length > width:
            cause = f"this row is too long: it has {length} cells, the others have {width}"
            raise drawing.error(line, width, cause)
    grid = Grid(tuple(line.text for line in lines))
    if flaw := find_flaw(grid):
        x, y = flaw.cell
        raise drawing.error(lines[y], x, flaw.cause)
    return grid
