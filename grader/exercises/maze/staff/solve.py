"""Finds a way between two cells. These are solutions, so no student kit may hold this module."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from reference.direction import START, Cell, Direction, Heading
from reference.explorer import Explorer
from reference.grid import OPEN, Grid
from reference.maze import Maze

_RIGHT_HAND = (Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK)


@dataclass(frozen=True)
class Solution:
    way: list[Cell]
    """From start to goal without the detours. Empty if the method never gets there."""
    visited: frozenset[Cell]


def ends(grid: Grid, gaps: Sequence[Cell] = ()) -> tuple[Cell, Cell]:
    """The cells behind the first and the last gap; without gaps, the first and last open cell."""
    inside = [grid.neighbours(gap)[0] for gap in gaps]
    if len(set(inside)) > 1:
        return inside[0], next(cell for cell in reversed(inside) if cell != inside[0])
    if inside and inside[0] != START:
        return START, inside[0]
    y, x = divmod("".join(grid.rows).rindex(OPEN), grid.width)
    return START, (x, y)


def follow_wall(grid: Grid, start: Cell, goal: Cell) -> Solution:
    """Keeps the right hand on the outer wall, which `start` must touch."""
    heading = next(h for h in Heading if _is_border(grid, h.turned(Direction.RIGHT).step(start)))
    walk, seen = [start], set()
    while (cell := walk[-1]) != goal and (cell, heading) not in seen:
        seen.add((cell, heading))
        heading = next(
            h for h in map(heading.turned, _RIGHT_HAND) if not grid.is_wall(h.step(cell))
        )
        walk.append(heading.step(cell))
    return _without_detours(walk, goal)


def depth_first(grid: Grid, start: Cell, goal: Cell) -> Solution:
    way, visited = [start], {start}
    while way and way[-1] != goal:
        if onward := [cell for cell in grid.neighbours(way[-1]) if cell not in visited]:
            visited.add(onward[0])
            way.append(onward[0])
        else:
            way.pop()
    return Solution(way, frozenset(visited))


def breadth_first(grid: Grid, start: Cell, goal: Cell) -> Solution:
    """Finds a shortest way."""
    before, queue = {start: start}, deque([start])
    while goal not in before:
        cell = queue.popleft()
        for neighbour in grid.neighbours(cell):
            if neighbour not in before:
                before[neighbour] = cell
                queue.append(neighbour)
    way = [goal]
    while way[-1] != start:
        way.append(before[way[-1]])
    return Solution(way[::-1], frozenset(before))


def tremaux(grid: Grid, start: Cell, goal: Cell) -> Solution:
    """The reference Explorer's own walk, up to the goal."""
    maze = _MazeWithGoal(grid, start, goal)
    if start == goal:
        return Solution([start], frozenset([start]))
    with suppress(_Arrived):
        Explorer().explore_maze(maze)
    return _without_detours(maze.trail, goal)


METHODS: dict[str, Callable[[Grid, Cell, Cell], Solution]] = {
    "wall-following": follow_wall,
    "depth-first": depth_first,
    "breadth-first": breadth_first,
    "tremaux": tremaux,
}


class _Arrived(Exception):
    pass


class _MazeWithGoal(Maze):
    """From another start the Explorer's map comes out shifted, but only its walk is used."""

    def __init__(self, grid: Grid, start: Cell, goal: Cell) -> None:
        super().__init__(grid)
        self._cell, self._goal = start, goal
        self.trail = [start]

    def walk(self, direction: Direction) -> None:
        super().walk(direction)
        self.trail.append(self._cell)
        if self._cell == self._goal:
            raise _Arrived


def _is_border(grid: Grid, cell: Cell) -> bool:
    return cell[0] in (0, grid.width - 1) or cell[1] in (0, grid.height - 1)


def _without_detours(walk: list[Cell], goal: Cell) -> Solution:
    last_visit = {cell: index for index, cell in enumerate(walk)}
    way = [walk[0]] if walk[-1] == goal else []
    while way and way[-1] != goal:
        way.append(walk[last_visit[way[-1]] + 1])
    return Solution(way, frozenset(walk))
