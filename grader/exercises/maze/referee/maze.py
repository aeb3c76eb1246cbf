"""The instrumented maze: follows the events that a guest reports, and counts the walks."""

from functools import lru_cache

from grader.exercises.maze.model.limits import RunLimits
from grader.exercises.maze.model.run import MARK_EVENTS, WALK_EVENTS, WALL_HIT_EVENTS, Ending
from grader.model.run import RunEnded
from reference.direction import START
from reference.grid import OPEN, WALL, Grid

MAX_EVENTS = 20_000_000
"""Marks and wall hits in one run, beside the walks."""

_OTHER_EVENTS = MARK_EVENTS + WALL_HIT_EVENTS
_SOLID = 16


class InstrumentedMaze:
    def __init__(self, grid: Grid, limits: RunLimits) -> None:
        self.events = bytearray()
        self._walls = _walls_by_place(grid)
        self._steps = dict(zip(WALK_EVENTS, (-grid.width, 1, grid.width, -1), strict=True))
        self._place = START[1] * grid.width + START[0]
        self._walks_left = limits.walks
        self._kept_events = limits.calls_between_walks + 8 * limits.walks
        self._dropped_events = 0

    @property
    def walls(self) -> int:
        """Around the agent: bit `1 << heading` is set where there is one."""
        return self._walls[self._place]

    @property
    def dropped_events(self) -> bool:
        return self._dropped_events > 0

    def follow(self, events: bytes) -> int:
        """Returns `walls` after these events. Raises RunEnded at the first that ends the run."""
        moves = events.translate(None, _OTHER_EVENTS)
        walls, steps, place, left = self._walls, self._steps, self._place, self._walks_left
        for move in moves:
            # The stand-in knows the walls around it, so only a forged walk leads into one.
            if move not in steps or walls[place + steps[move]] >= _SOLID or not left:
                ending = Ending.BROKE_PROTOCOL if left else Ending.STEP_BUDGET
                self.events += _before_move(events, self._walks_left - left)
                self._place, self._walks_left = place, left
                raise RunEnded(ending)
            place += steps[move]
            left -= 1
        self._place, self._walks_left = place, left
        if len(self.events) < self._kept_events:
            self.events += events
        else:
            self._keep_only(moves, len(events))
        return walls[place]

    def _keep_only(self, moves: bytes, events: int) -> None:
        """Marking without end is no reason to fail a run, but its record has to stay small."""
        self.events += moves
        self._dropped_events += events - len(moves)
        if self._dropped_events > MAX_EVENTS:
            raise RunEnded(Ending.CALL_BUDGET)


def _before_move(events: bytes, number: int) -> bytes:
    places = [place for place, event in enumerate(events) if event not in _OTHER_EVENTS]
    return events[: places[number]]


@lru_cache(maxsize=256)
def _walls_by_place(grid: Grid) -> bytes:
    """A byte for each cell, row by row. One long integer does the work of a loop over all."""
    cells = "".join(grid.rows).encode().translate(bytes.maketrans((WALL + OPEN).encode(), b"\1\0"))
    solid, row = int.from_bytes(cells, "little"), 8 * grid.width
    north, east, south, west = solid << row, solid >> 8, solid >> row, solid << 8
    sides = north + 2 * east + 4 * south + 8 * west + _SOLID * solid
    return sides.to_bytes(len(cells) + grid.width, "little")
