"""Runs one of our own Explorers in this process. Never use it for a hand-in."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Protocol

from grader.config.limits import RunLimits
from grader.model.run import MARK_EVENTS, WALK_EVENTS, WALL_HIT_EVENTS, Ending, Failure, Run
from reference.direction import START, START_HEADING
from reference.grid import WALL, Grid


class Explorer(Protocol):
    def explore_maze(self, maze: Any) -> object: ...


def run_trusted(explorer: Explorer, grid: Grid, limits: RunLimits) -> Run:
    """The walk and call budgets apply. Time and memory do not."""
    maze = _RecordingMaze(grid, limits)
    try:
        with _room_to_recurse(limits.walks):
            returned = explorer.explore_maze(maze)
    except _OverBudget as halt:
        return Run(halt.ending, bytes(maze.events))
    except _WallHit:
        return Run(Ending.HIT_WALL, bytes(maze.events))
    except Exception as error:
        failure = Failure(type(error).__name__, str(error))
        return Run(Ending.RAISED, bytes(maze.events), failure=failure)
    if not isinstance(returned, str):
        failure = Failure("None" if returned is None else type(returned).__name__)
        return Run(Ending.NOT_A_STRING, bytes(maze.events), failure=failure)
    return Run(Ending.RETURNED, bytes(maze.events), returned)


class _WallHit(ValueError):
    pass


class _OverBudget(BaseException):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class _RecordingMaze:
    """Cells are numbered row by row, because a survey makes millions of calls."""

    def __init__(self, grid: Grid, limits: RunLimits) -> None:
        self.events = bytearray()
        self._size = grid.width, grid.height
        self._walls = _walls(grid)
        self._offsets = (-grid.width, 1, grid.width, -1)
        self._cell = START[1] * grid.width + START[0]
        self._left = int(START_HEADING) - 1
        self._marks: dict[int, int] = {}
        self._walks_left = limits.walks
        self._calls_left = self._calls_allowed = limits.calls_between_walks

    def width(self) -> int:
        return self._size[0]

    def height(self) -> int:
        return self._size[1]

    def is_wall(self, direction: int) -> bool:
        return self._walls[self._cell + self._offsets[self._call(direction)]]

    def walk(self, direction: int) -> None:
        heading = (self._left + direction) % 4
        target = self._cell + self._offsets[heading]
        if self._walls[target]:
            self.events.append(WALL_HIT_EVENTS[self._call(direction)])
            raise _WallHit
        if not self._walks_left:
            raise _OverBudget(Ending.WALK_BUDGET)
        self._walks_left -= 1
        self._calls_left = self._calls_allowed
        self._cell, self._left = target, heading - 1
        self.events.append(WALK_EVENTS[heading])

    def mark(self, direction: int) -> None:
        heading = self._call(direction)
        exit_number = self._cell * 4 + heading
        self._marks[exit_number] = self._marks.get(exit_number, 0) + 1
        self.events.append(MARK_EVENTS[heading])

    def marks(self, direction: int) -> int:
        return self._marks.get(self._cell * 4 + self._call(direction), 0)

    def _call(self, direction: int) -> int:
        """Counts a call that is no walk, and gives the compass heading that it points to."""
        if not self._calls_left:
            raise _OverBudget(Ending.CALL_BUDGET)
        self._calls_left -= 1
        return (self._left + direction) % 4


@lru_cache(maxsize=64)
def _walls(grid: Grid) -> tuple[bool, ...]:
    return tuple(symbol == WALL for row in grid.rows for symbol in row)


@contextmanager
def _room_to_recurse(calls: int) -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + calls)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
