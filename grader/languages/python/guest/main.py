"""Serves the referee's commands for one Python hand-in."""

from __future__ import annotations

import _thread
import gc
import os
import sys

from . import files, labyrinth, runtime
from .clock import CLOCK, real_sleep
from .entry import EXPLORER, Entry, Missing
from .link import Link, from_hex, to_hex
from .modules import Modules
from .output import Output
from .stacks import stack_of, trace_of
from .stand_in import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import NoReturn

WATCHDOG_SECONDS = 0.5
MAX_TEXT = 1000
MAX_HALTS_CAUGHT = 20
MANY_THREADS = 60


class Halt(BaseException):
    """Unwinds a hand-in whose run is over. Catching it changes nothing for the referee."""


class Run:
    """One maze: passes the stand-in's questions on, and reports how the hand-in ended."""

    def __init__(self, link: Link, width: int, height: int, walls: int, calls: int) -> None:
        self._link = link
        self.ask = link.ask
        self.maze = StandIn(self, width, height, walls, calls)
        self.ticks = 0
        self._output = Output()
        self._halts = 0

    def note_wall_hit(self, frame: FrameType) -> None:
        self._link.send(_frames_line("hit", stack_of(frame)))

    def halt(self, frame: FrameType) -> NoReturn:
        self._halts += 1
        if self._halts == 1:
            self.report(stack_of(frame), "halted")
        elif self._halts > MAX_HALTS_CAUGHT:
            os._exit(0)
        raise Halt

    def report(self, frames: list[tuple[str, int, str]], *more: str) -> None:
        lines = [self._output.line(), _frames_line("trace", frames)]
        if labyrinth.ExampleMaze._walked:
            lines.append("example")
        self._link.send(*lines, *more, events=self.maze._events)

    def returned(self, result: object, max_length: int) -> tuple[str, str, str]:
        self.report([])
        if not isinstance(result, str):
            kind = "None" if result is None else type(result).__name__
            return "not_a_string", kind, ""
        return "returned", "cut" if len(result) > max_length else "", result[:max_length]

    def raised(self, error: BaseException) -> tuple[str, str, str]:
        self.report(trace_of(error))
        text = _text_of(error)
        if error is self.maze._wall_error:
            ending = "hit_wall"
        elif text == "can't start new thread":
            ending = "threads" if _thread._count() >= MANY_THREADS else "thread_stack"
        elif "Too many open files" in text:
            ending = "open_files"
        elif isinstance(error, MemoryError):
            ending = "memory"
        else:
            ending = "exited" if isinstance(error, SystemExit) else "raised"
        return ending, type(error).__name__, text


class Guest:
    def __init__(self) -> None:
        self._link = Link()
        self._modules: Modules
        self._has_loaded = False
        self._entry: Entry | None = None
        self._run: Run | None = None
        self._reserve = b""  # Room to report a MemoryError in.
        self._thread = 0
        self._ending = _thread.allocate_lock()

    def serve(self, stack_mb: int) -> None:
        runtime.cap_thread_stacks(stack_mb // 2)
        self._thread = _thread.get_ident()
        sources: dict[str, str] = {}
        try:
            self._link.send("ready")
            while True:
                word, *fields = self._link.receive()
                if word == "file":
                    sources[from_hex(fields[0])] = from_hex(fields[2])
                elif word == "load":
                    self._load(sources, *map(from_hex, fields))
                    sources = {}
                elif word == "check":
                    self._end(*self._check())
                else:
                    self._end(*self._explore(*map(int, fields)))
        finally:
            os._exit(70)

    def watch(self) -> NoReturn:
        """Tells the referee where a slow run is, and ends the process once nobody listens."""
        while True:
            real_sleep(WATCHDOG_SECONDS)
            with self._ending:
                if run := self._run:
                    run.ticks += 1
                    if run.ticks > 1 and run.ticks.bit_count() == 1:
                        run.report(stack_of(sys._current_frames().get(self._thread)))
                    else:
                        self._link.send("=")

    def _load(self, sources: dict[str, str], entry: str, example01: str, example02: str) -> None:
        if self._has_loaded:  # These sources are a variant of the same hand-in.
            self._modules.unload()
            files.go_back()
            sys.meta_path.remove(self._modules)
            self._modules, self._entry = Modules(sources, entry, EXPLORER), None
            return
        self._has_loaded = True
        labyrinth._example_texts.update(example01=example01, example02=example02)
        sys.modules["labyrinth"] = labyrinth
        if any("random" in text for text in sources.values()):
            runtime.tame_random()
        if any("signal" in text for text in sources.values()):
            runtime.ignore_signal_handlers()
        if any("setrlimit" in text for text in sources.values()):
            runtime.ignore_resource_limits()
        if any("multiprocessing" in text or "ProcessPool" in text for text in sources.values()):
            runtime.run_pools_on_threads()
        CLOCK.install(sources.values())
        self._modules = Modules(sources, entry, EXPLORER)
        sys.argv = [files.root + entry]
        # From here on the collector has only the hand-in's objects to look at.
        gc.freeze()
        self._link.send("=")  # The referee believes a guest's first line, so it must be ours.

    def _check(self) -> tuple[str, str, str]:
        self._run = Run(self._link, 0, 0, 0, 0)
        runtime.prepare_for_maze(0, 0)
        CLOCK.begin_run()
        try:
            remarks = "static" if Entry(self._modules.load_afresh()).is_static else ""
        except Missing as missing:
            return "missing", str(missing), ""
        except SyntaxError as error:
            path = (error.filename or "").removeprefix(files.root)
            place = f"{error.lineno or 0} {error.offset or 0} {path}"
            return "syntax", place, f"{type(error).__name__}: {error.msg}"
        except BaseException:  # The runs will meet it again, and record it.
            remarks = ""
        remarks += self._modules.remarks()
        return "loaded", remarks, "\n".join(self._modules.used)

    def _explore(
        self, width: int, height: int, walls: int, calls: int, max_length: int, fresh: int
    ) -> tuple[str, str, str]:
        if fresh:
            self._entry = None
            self._modules.unload()
            files.go_back()
            gc.collect()
            gc.freeze()  # What is left is the standard library's, and need not be searched again.
        self._run = run = Run(self._link, width, height, walls, calls)
        runtime.prepare_for_maze(width, height)
        CLOCK.begin_run()
        self._reserve = self._reserve or bytes(2 << 20)
        try:
            try:
                self._entry = self._entry or Entry(self._modules.load_afresh())
            finally:
                labyrinth.ExampleMaze._walked = False
            result = self._entry.call(run.maze)
        except BaseException as error:
            self._reserve = b""
            return run.raised(error)
        return run.returned(result, max_length)

    def _end(self, ending: str, kind: str, text: str) -> None:
        threads_left = _thread._count() > 1
        with self._ending:
            self._run = None
            texts = f"{to_hex(kind[:MAX_TEXT])} {to_hex(text)}"
            self._link.send(f"end {ending} {threads_left:d} {texts}")


def _frames_line(word: str, frames: list[tuple[str, int, str]]) -> str:
    fields = (f"{to_hex(path)}:{line}:{to_hex(name[:100])}" for path, line, name in frames)
    return " ".join([word, *fields])


def _text_of(error: BaseException) -> str:
    try:
        return str(error)[:MAX_TEXT]
    except BaseException:  # Its __str__ is student code.
        return ""


def main() -> None:
    memory_mb, stack_mb = map(int, sys.argv[1:])
    runtime.limit_memory(memory_mb)
    runtime.provide_exit()
    files.settle(os.environ.get("FILES_ROOT", "/hand-in"))
    guest = Guest()
    # Only a new thread can have a large stack on every platform. Windows allows under 256 MB.
    _thread.stack_size((min(stack_mb, 255) if sys.platform == "win32" else stack_mb) << 20)
    _thread.start_new_thread(guest.serve, (stack_mb,))
    guest.watch()
