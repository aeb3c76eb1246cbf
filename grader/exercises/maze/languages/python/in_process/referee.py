"""Joins the guest's stand-in to the instrumented maze, with no sandbox or protocol in between."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from traceback import walk_stack, walk_tb
from types import FrameType, TracebackType
from typing import NamedTuple, NoReturn

from grader.exercises.maze.languages.python.guest import labyrinth
from grader.exercises.maze.languages.python.guest.main import (
    MAX_HALTS_CAUGHT,
    Halt,
    prepare_for_maze,
)
from grader.exercises.maze.languages.python.guest.stand_in import StandIn
from grader.exercises.maze.model.limits import RunLimits
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.referee.maze import InstrumentedMaze
from grader.languages.python.guest.stacks import MAX_FRAMES
from grader.model.run import Failure, Location, RunEnded
from grader.runner.statement import MAX_TEXT
from reference.grid import Grid

_ENDINGS = {MemoryError: Ending.MEMORY, SystemExit: Ending.EXITED}


class OwnFrames:
    def __init__(self, files: Mapping[str, str]) -> None:
        """`files` has the name on disk of each path in the hand-in."""
        self._paths = {file: path for path, file in files.items()}

    def of_error(self, error: BaseException) -> TracebackType | None:
        return self._traceback(reversed(list(walk_tb(error.__traceback__))))

    def of_stack(self, frame: FrameType) -> TracebackType | None:
        return self._traceback(walk_stack(frame))

    def locations(self, trace: TracebackType | None) -> tuple[Location, ...]:
        """Innermost first."""
        return tuple(
            Location(self._paths[frame.f_code.co_filename], line, frame.f_code.co_name)
            for frame, line in list(walk_tb(trace))[: -MAX_FRAMES - 1 : -1]
        )

    def _traceback(self, innermost_first: Iterable[tuple[FrameType, int]]) -> TracebackType | None:
        trace = None
        for frame, line in innermost_first:
            if frame.f_code.co_filename in self._paths:
                trace = TracebackType(trace, frame, frame.f_lasti, line or 0)
        return trace


class Ended(NamedTuple):
    run: Run
    error: BaseException | None
    frames: TracebackType | None
    """The student's own, for a debugger."""


class _StoppingStandIn(StandIn):
    """Halts at the call of walk() that would go past a given step."""

    walks_left = 0

    def walk(self, direction: labyrinth.Direction) -> None:
        if self.walks_left <= 0:
            self._halt()
        super().walk(direction)
        self.walks_left -= 1


class LocalReferee:
    """Referees one run. The budgets of walks and calls apply; time and memory do not."""

    def __init__(self, grid: Grid, limits: RunLimits, frames: OwnFrames | None = None) -> None:
        self._maze = InstrumentedMaze(grid, limits)
        self._grid, self._frames = grid, frames or OwnFrames({})
        self._view = grid.width, grid.height, self._maze.walls, limits.calls_between_walks
        self._stand_in = StandIn(self, *self._view)
        self._ruling: Ending | None = None
        self._halted_at: TracebackType | None = None
        self._first_wall_hit: Location | None = None
        self._outermost: FrameType | None = None
        self._halts = 0

    def run(self, explore: Callable[[StandIn], object], stop_after: int | None = None) -> Ended:
        if stop_after is not None:
            self._stand_in = _StoppingStandIn(self, *self._view)
            self._stand_in.walks_left = stop_after
        ending, returned, failure, error, frames = Ending.RETURNED, None, None, None, None
        labyrinth.ExampleMaze._walked = False
        try:
            with _prepared_for(self._grid):
                result = explore(self._stand_in)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error, frames = raised, self._frames.of_error(raised)
            is_wall = raised is self._stand_in._wall_error
            ending = Ending.ILLEGAL_STEP if is_wall else _ENDINGS.get(type(raised), Ending.RAISED)
            failure = Failure(type(raised).__name__, str(raised)[:MAX_TEXT])
        else:
            if last := self._outermost:
                frames = TracebackType(None, last, last.f_lasti, last.f_lineno)
            if isinstance(result, str):
                returned = result
            else:
                kind = "None" if result is None else type(result).__name__
                ending, failure = Ending.NOT_A_STRING, Failure(kind)
        self.ask(self._stand_in._events)
        if self._ruling:
            ending, returned, failure, frames = self._ruling, None, None, self._halted_at or frames
        run = Run(
            ending,
            bytes(self._maze.events),
            returned,
            failure=failure,
            trace=() if ending is Ending.RETURNED else self._frames.locations(frames),
            first_wall_hit=self._first_wall_hit,
            walked_example=labyrinth.ExampleMaze._walked,
        )
        return Ended(run, error, frames)

    def ask(self, events: bytearray) -> int:
        if not self._maze.events and (stack := self._frames.of_stack(sys._getframe())):
            self._outermost = stack.tb_frame
        taken = bytes(events)
        events.clear()
        try:
            return -1 if self._ruling else self._maze.follow(taken)
        except RunEnded as ended:
            self._ruling = Ending(ended.ending)
            return -1

    def note_wall_hit(self, frame: FrameType) -> None:
        own = self._frames.locations(self._frames.of_stack(frame))
        self._first_wall_hit = own[0] if own else None

    def halt(self, frame: FrameType) -> NoReturn:
        self.ask(self._stand_in._events)
        self._ruling = self._ruling or Ending.CALL_BUDGET
        self._halted_at = self._halted_at or self._frames.of_stack(frame)
        self._halts += 1
        if self._halts > MAX_HALTS_CAUGHT:
            # The guest would end its process. Here Halt is raised again in the `except` itself.
            for own, _ in walk_tb(self._frames.of_stack(frame)):
                own.f_trace = _halt_at_next_line
            sys.settrace(lambda *event: None)
        raise Halt


@contextmanager
def _prepared_for(grid: Grid) -> Iterator[None]:
    depth, set_depth, dice = sys.getrecursionlimit(), sys.setrecursionlimit, random.getstate()
    prepare_for_maze(grid.width, grid.height)
    try:
        yield
    finally:
        sys.setrecursionlimit = set_depth
        set_depth(depth)
        random.setstate(dice)


def _halt_at_next_line(frame: FrameType, event: str, argument: object) -> object:
    if event == "line":
        raise Halt
    return _halt_at_next_line
