"""The Maze that a hand-in gets. It knows only the walls of cells that it has stood on."""

from __future__ import annotations

import sys
from _thread import get_ident

from grader.languages.python.guest.clock import CLOCK

from .labyrinth import Direction, Maze

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import NoReturn, Protocol

    class Referee(Protocol):
        def ask(self, events: bytearray) -> int:
            """Takes the events and empties them. Returns the walls here, or -1 to halt."""

        def note_wall_hit(self, frame: FrameType) -> None: ...

        def halt(self, frame: FrameType) -> NoReturn: ...


FLUSH_EVERY = 1024
# By the agent's heading, where each direction points; and by a cell's walls too, whether at one.
_HEADINGS = [tuple((ahead + direction - 1) % 4 for direction in range(4)) for ahead in range(4)]
_VIEWS = [[tuple(walls >> h & 1 == 1 for h in each) for each in _HEADINGS] for walls in range(16)]
_SOUTH = 2
_WALKS = tuple(b"NESW")


class StandIn(Maze):
    """Written for speed: these six methods are where a run spends its time.

    Headings are numbered clockwise from north, and bit `1 << heading` of `walls` is a wall.
    Places are numbered in steps of four, so that a place plus a heading names one side of a cell.
    """

    latest: StandIn

    def __init__(self, referee: Referee, width: int, height: int, walls: int, calls: int) -> None:
        StandIn.latest = self
        self._referee = referee
        self._width = width
        self._height = height
        self._steps = (-4 * width, 4, 4 * width, -4)
        self._place = 4 * (width + 1)
        self._headings = _HEADINGS[_SOUTH]
        self._view = _VIEWS[walls][_SOUTH]
        self._known = {self._place: walls}
        self._marks: dict[int, int] = {}
        self._calls, self._max_calls = 0, calls
        self._events = bytearray()
        self._wall_error: ValueError | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """There is only one agent, so to copy or pickle the maze gives the maze itself."""
        return getattr, (StandIn, "latest")

    def width(self) -> int:
        return self._width

    def height(self) -> int:
        return self._height

    def is_wall(self, direction: Direction) -> bool:
        self._calls += 1
        if self._calls > self._max_calls:
            self._halt()
        try:
            return self._view[direction]
        except (IndexError, TypeError):
            return self._view[_wrapped(direction)]

    isWall = is_wall

    def marks(self, direction: Direction) -> int:
        self._calls += 1
        if self._calls > self._max_calls:
            self._halt()
        try:
            return self._marks.get(self._place + self._headings[direction], 0)
        except (IndexError, TypeError):
            return self._marks.get(self._place + self._headings[_wrapped(direction)], 0)

    def mark(self, direction: Direction) -> None:
        count = self.marks(direction)
        heading = self._headings[direction & 3]
        self._marks[self._place + heading] = count + 1
        self._record(b"nesw"[heading])

    def walk(self, direction: Direction) -> None:
        if self._calls >= self._max_calls:
            self._halt()
        try:
            heading = self._headings[direction]
        except (IndexError, TypeError):
            direction = _wrapped(direction)
            heading = self._headings[direction]
        if self._view[direction]:
            self._hit_wall(direction, heading)
        self._headings = _HEADINGS[heading]
        self._calls = 0
        self._place = place = self._place + self._steps[heading]
        events = self._events
        events.append(_WALKS[heading])
        walls = self._known.get(place)
        if walls is None or len(events) >= FLUSH_EVERY:
            CLOCK.worker = get_ident()
            self._known[place] = walls = self._referee.ask(events)
            if walls < 0:
                self._halt()
        self._view = _VIEWS[walls][heading]

    def _record(self, event: int) -> None:
        self._events.append(event)
        if len(self._events) >= FLUSH_EVERY and self._referee.ask(self._events) < 0:
            self._halt()

    def _hit_wall(self, direction: Direction, heading: int) -> NoReturn:
        self._calls += 1
        if self._wall_error is None:
            self._referee.note_wall_hit(sys._getframe())
        self._record(b"0123"[heading])
        name = Direction(direction & 3).name
        self._wall_error = ValueError(f"cannot walk {name}: there is a wall")
        raise self._wall_error

    def _halt(self) -> NoReturn:
        self._max_calls = -1
        self._referee.halt(sys._getframe())


def _wrapped(number: Direction) -> Direction:
    """Any whole number is a direction: after BACK comes LEFT again."""
    try:
        return Direction(number & 3)
    except TypeError:
        text = f"expected a Direction, such as Direction.LEFT, but got {number!r:.80}"
        raise TypeError(text) from None
