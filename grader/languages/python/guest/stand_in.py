"""The Maze that a hand-in gets. It knows only the walls of cells that it has stood on."""

from __future__ import annotations

import sys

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


class StandIn(Maze):
    """Written for speed: these six methods are where a run spends its time.

    Headings are numbered clockwise from north, and bit `1 << heading` of `walls` is a wall.
    """

    def __init__(self, referee: Referee, width: int, height: int, walls: int, calls: int) -> None:
        self._referee = referee
        self._width = width
        self._height = height
        self._steps = (-width, 1, width, -1)
        self._place = width + 1
        self._left = 1  # The heading of LEFT, to which a direction is simply added.
        self._walls = walls
        self._known = {self._place: walls}
        self._marks: dict[int, int] = {}
        self._calls_per_walk = self._calls = calls
        self._events = bytearray()
        self._wall_error: ValueError | None = None

    def width(self) -> int:
        return self._width

    def height(self) -> int:
        return self._height

    def is_wall(self, direction: Direction) -> bool:
        self._calls -= 1
        if self._calls < 0:
            self._halt()
        try:
            return self._walls >> ((self._left + direction) & 3) & 1 == 1
        except TypeError:
            raise _not_a_direction(direction) from None

    isWall = is_wall

    def marks(self, direction: Direction) -> int:
        self._calls -= 1
        if self._calls < 0:
            self._halt()
        try:
            return self._marks.get(self._place * 4 + ((self._left + direction) & 3), 0)
        except TypeError:
            raise _not_a_direction(direction) from None

    def mark(self, direction: Direction) -> None:
        count = self.marks(direction)
        heading = (self._left + direction) & 3
        self._marks[self._place * 4 + heading] = count + 1
        self._record(b"nesw"[heading])

    def walk(self, direction: Direction) -> None:
        self._calls -= 1
        if self._calls < 0:
            self._halt()
        try:
            heading = (self._left + direction) & 3
        except TypeError:
            raise _not_a_direction(direction) from None
        if self._walls >> heading & 1:
            self._hit_wall(direction, heading)
        self._left = heading - 1
        self._calls = self._calls_per_walk
        self._place = place = self._place + self._steps[heading]
        events = self._events
        events.append(b"NESW"[heading])
        walls = self._known.get(place)
        if walls is None or len(events) >= FLUSH_EVERY:
            self._known[place] = walls = self._referee.ask(events)
            if walls < 0:
                self._halt()
        self._walls = walls

    def _record(self, event: int) -> None:
        self._events.append(event)
        if len(self._events) >= FLUSH_EVERY and self._referee.ask(self._events) < 0:
            self._halt()

    def _hit_wall(self, direction: Direction, heading: int) -> NoReturn:
        if self._wall_error is None:
            self._referee.note_wall_hit(sys._getframe())
        self._record(b"0123"[heading])
        name = Direction(direction & 3).name
        self._wall_error = ValueError(f"cannot walk {name}: there is a wall")
        raise self._wall_error

    def _halt(self) -> NoReturn:
        self._calls = -1
        self._referee.halt(sys._getframe())


def _not_a_direction(value: object) -> TypeError:
    return TypeError(f"expected a Direction, such as Direction.LEFT, but got {value!r:.80}")
