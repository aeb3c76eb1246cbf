"""Runs a Python Explorer on one maze after the other."""

from __future__ import annotations

import gc
import os
import sys

from grader.languages.python.guest import files, runtime, serving
from grader.languages.python.guest.clock import CLOCK
from grader.languages.python.guest.modules import Modules
from grader.languages.python.guest.stacks import stack_of
from grader.languages.python.guest.starting import start

from . import labyrinth
from .entry import EXPLORER, Entry, Missing
from .stand_in import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import NoReturn

    from grader.languages.python.guest.link import Link
    from grader.languages.python.guest.serving import End

MAX_HALTS_CAUGHT = 20


class Halt(BaseException):
    """Unwinds a hand-in whose run is over. Catching it changes nothing for the referee."""


class MazeRun(serving.Run):
    """Passes the stand-in's questions on."""

    def __init__(self, link: Link, width: int, height: int, walls: int, calls: int) -> None:
        super().__init__(link)
        self.ask = link.ask
        self.maze = StandIn(self, width, height, walls, calls)
        self._halts = 0

    def note_wall_hit(self, frame: FrameType) -> None:
        self.link.send(serving.frames_line("hit", stack_of(frame)))

    def halt(self, frame: FrameType) -> NoReturn:
        self._halts += 1
        if self._halts == 1:
            self.report(stack_of(frame), "halted")
        elif self._halts > MAX_HALTS_CAUGHT:
            os._exit(0)
        raise Halt

    def report(self, frames: list[tuple[str, int, str]], *more: str) -> None:
        lines = [self.output.line(), serving.frames_line("trace", frames)]
        if labyrinth.ExampleMaze._walked:
            lines.append("example")
        self.link.send(*lines, *more, events=self.maze._events)

    def returned(self, result: object, max_length: int) -> End:
        self.report([])
        if not isinstance(result, str):
            kind = "None" if result is None else type(result).__name__
            return "not_a_string", kind, ""
        return "returned", "cut" if len(result) > max_length else "", result[:max_length]

    def raised(self, error: BaseException) -> End:
        ending, kind, text = super().raised(error)
        return "hit_wall" if error is self.maze._wall_error else ending, kind, text


class MazeGuest(serving.Guest):
    _modules: Modules
    _entry: Entry | None = None

    def load(self, sources: dict[str, str], entry: str, extras: list[str]) -> None:
        if hasattr(self, "_modules"):  # These sources are a variant of the same hand-in.
            self._modules.remove()
            files.go_back()
            self._modules, self._entry = Modules(sources, entry, EXPLORER), None
            return
        furnish_library(extras)
        sys.modules["labyrinth"] = labyrinth
        runtime.prepare_for(sources.values())
        CLOCK.install(sources.values())
        self._modules = Modules(sources, entry, EXPLORER)
        sys.argv = [files.root + entry]
        # From here on the collector has only the hand-in's objects to look at.
        gc.freeze()

    def check(self) -> End:
        self._begin(0, 0, 0, 0)
        try:
            remarks = "static" if Entry(self._modules.load_afresh()).is_static else ""
        except Missing as missing:
            return "missing", str(missing), ""
        except SyntaxError as error:
            return serving.syntax_end(error)
        except BaseException:  # The runs will meet it again, and record it.
            remarks = ""
        return "loaded", remarks + self._modules.remarks(), "\n".join(self._modules.used)

    def run(self, fields: list[str]) -> End:
        width, height, walls, calls, max_length, fresh = map(int, fields)
        if fresh:
            self._entry = None
            self._modules.unload()
            files.go_back()
            gc.collect()
            gc.freeze()  # What is left is the standard library's, and need not be searched again.
        run = self._begin(width, height, walls, calls)
        self.reserve = self.reserve or bytes(2 << 20)
        try:
            try:
                self._entry = self._entry or Entry(self._modules.load_afresh())
            finally:
                labyrinth.ExampleMaze._walked = False
            result = self._entry.call(run.maze)
        except BaseException as error:
            self.reserve = b""
            return run.raised(error)
        return run.returned(result, max_length)

    def _begin(self, width: int, height: int, walls: int, calls: int) -> MazeRun:
        self.current = run = MazeRun(self.link, width, height, walls, calls)
        prepare_for_maze(width, height)
        CLOCK.begin_run()
        return run


def furnish_library(examples: list[str]) -> None:
    """Gives it what a kit's copy has in files and in its source."""
    labyrinth._example_texts.update(example01=examples[0], example02=examples[1])
    labyrinth._wall = examples[0][0]


def prepare_for_maze(width: int, height: int) -> None:
    runtime.allow_recursion(5000 + 12 * width * height)
    runtime.reseed(width * 10007 + height)


def main() -> None:
    guest = MazeGuest()
    start(guest.serve, guest.watch)
