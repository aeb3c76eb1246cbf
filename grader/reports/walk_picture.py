"""A still of a run: the paths walked up to some step. It needs no JavaScript and prints well."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise

from grader.model.attempt import Attempt
from grader.model.run import WALK_EVENTS
from grader.reports.drawing import IS_WALL, Window
from grader.scoring.rules import WALKS_IN_START_CORRIDOR, WALKS_PER_PATH
from reference.direction import START, START_HEADING, Cell, Heading
from reference.grid import Path

MAX_STEPS = 30_000
MAX_SIDE = 41
"""Past this the paths are too fine to read in a still, and the replay can zoom in."""
MAX_LABELS = 12


@dataclass(frozen=True)
class WalkPicture:
    window: Window
    step: int
    walls: str
    corridor: str
    heat: dict[str, str]
    """Path data for `once`, `twice` and `excess`."""
    labels: tuple[tuple[float, float, int, bool], ...]
    """Where to write how often a path was walked, and whether that was too often."""
    agent: Cell
    heading: Heading


def draw_walk(attempt: Attempt, step: int) -> WalkPicture | None:
    grid, moves = attempt.maze.grid, attempt.run.moves[:step]
    if len(moves) > MAX_STEPS or max(grid.width, grid.height) > MAX_SIDE:
        return None
    window = Window.around(START, grid.width, grid.height)
    cells = _cells_stood_on(moves, grid.width)
    walked = Counter((a, b) if a < b else (b, a) for a, b in pairwise(cells))
    heat = {"once": "", "twice": "", "excess": ""}
    labels = []
    for (one, other), count in walked.items():
        path = (_cell(one, grid.width), _cell(other, grid.width))
        allowed = WALKS_IN_START_CORRIDOR if path in grid.start_corridor else WALKS_PER_PATH
        heat["excess" if count > allowed else "twice" if count > 1 else "once"] += _line(path)
        if count > WALKS_PER_PATH:
            labels.append((*_beside(path), count, count > allowed))
    labels.sort(key=lambda label: not label[3])
    return WalkPicture(
        window=window,
        step=len(moves),
        walls=window.path(window.cells(grid.rows), (IS_WALL,)),
        corridor="".join(map(_line, sorted(grid.start_corridor))),
        heat=heat,
        labels=tuple(labels[:MAX_LABELS]),
        agent=_cell(cells[-1], grid.width),
        heading=Heading(WALK_EVENTS.index(moves[-1])) if moves else START_HEADING,
    )


def _cells_stood_on(moves: bytes, width: int) -> list[int]:
    offsets = dict(zip(WALK_EVENTS, (-width, 1, width, -1), strict=True))
    return list(accumulate(map(offsets.__getitem__, moves), initial=START[1] * width + START[0]))


def _cell(number: int, width: int) -> Cell:
    return number % width, number // width


def _line(path: Path) -> str:
    (x, y), (_, other_y) = path
    return f"M{x}.5 {y}.5{'h' if y == other_y else 'v'}1"


def _beside(path: Path) -> tuple[float, float]:
    (x, y), (_, other_y) = path
    return (x + 1, y - 0.05) if y == other_y else (x - 0.05, y + 1)
