"""Joins the guest's stand-in to the instrumented maze with no protocol in between."""

import sys
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import NoReturn

from grader.config.limits import RunLimits
from grader.languages.python.guest.labyrinth import Direction
from grader.languages.python.guest.main import MAX_HALTS_CAUGHT, Halt
from grader.languages.python.guest.stand_in import StandIn
from grader.model.run import Ending, Location
from grader.runner.referee.maze import InstrumentedMaze, RunEnded
from grader.student.pytest_plugin.frames import OwnFrames
from reference.grid import Grid


class _StoppingStandIn(StandIn):
    """Halts at the call of walk() that would go past a given step."""

    walks_left = 0

    def walk(self, direction: Direction) -> None:
        if self.walks_left <= 0:
            self._halt()
        super().walk(direction)
        self.walks_left -= 1


class LocalReferee:
    def __init__(
        self, grid: Grid, limits: RunLimits, frames: OwnFrames, stop_after: int | None
    ) -> None:
        self._maze, self._frames = InstrumentedMaze(grid, limits), frames
        view = grid.width, grid.height, self._maze.walls, limits.calls_between_walks
        self.stand_in = StandIn(self, *view)
        if stop_after is not None:
            self.stand_in = _StoppingStandIn(self, *view)
            self.stand_in.walks_left = stop_after
        self.ruling: Ending | None = None
        self.halted_at: TracebackType | None = None
        self.first_wall_hit: Location | None = None
        self._first_walk: TracebackType | None = None
        self._halts = 0

    def ask(self, events: bytearray) -> int:
        self._first_walk = self._first_walk or self._frames.of_stack(sys._getframe())
        taken = bytes(events)
        events.clear()
        if self.ruling is None:
            try:
                return self._maze.follow(taken)
            except RunEnded as over:
                self.ruling = over.ending
        return -1

    def note_wall_hit(self, frame: FrameType) -> None:
        self.first_wall_hit = next(iter(self._frames.locations(self._frames.of_stack(frame))), None)

    def halt(self, frame: FrameType) -> NoReturn:
        self.finish()
        self.ruling = self.ruling or Ending.CALL_BUDGET
        self.halted_at = self.halted_at or self._frames.of_stack(frame)
        self._halts += 1
        if self._halts > MAX_HALTS_CAUGHT:
            # The guest would end its process. Here Halt is raised again in the `except` itself.
            for own, _ in walk_tb(self._frames.of_stack(frame)):
                own.f_trace = _halt_at_next_line
            sys.settrace(lambda *event: None)
        raise Halt

    def outermost(self) -> TracebackType | None:
        """The student's method after it has returned, with its variables."""
        if self._first_walk is None:
            return None
        frame = self._first_walk.tb_frame
        return TracebackType(None, frame, frame.f_lasti, frame.f_lineno)

    def finish(self) -> bytes:
        """All the events, those that the stand-in still holds included."""
        self.ask(self.stand_in._events)
        return bytes(self._maze.events)


def _halt_at_next_line(frame: FrameType, event: str, argument: object) -> object:
    if event == "line":
        raise Halt
    return _halt_at_next_line
