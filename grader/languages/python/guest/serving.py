"""What every Python guest does: takes a hand-in, serves the referee's commands, and reports."""

from __future__ import annotations

import _thread
import sys

from . import files
from .clock import real_sleep
from .link import Link, from_hex, to_hex
from .output import Output
from .stacks import stack_of, trace_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    End = tuple[str, str, str]
    """The ending, its kind and its text."""

WATCHDOG_SECONDS = 0.5
MAX_TEXT = 1000
MANY_THREADS = 60


class Run:
    """One case: keeps what the hand-in prints, and reports how it ended."""

    def __init__(self, link: Link) -> None:
        self.link, self.output, self.ticks = link, Output(), 0

    def report(self, frames: list[tuple[str, int, str]]) -> None:
        self.link.send(self.output.line(), frames_line("trace", frames))

    def raised(self, error: BaseException) -> End:
        self.report(trace_of(error))
        text = _text_of(error)
        if text == "can't start new thread":
            ending = "threads" if _thread._count() >= MANY_THREADS else "thread_stack"
        elif "Too many open files" in text:
            ending = "open_files"
        elif isinstance(error, MemoryError):
            ending = "memory"
        else:
            ending = "exited" if isinstance(error, SystemExit) else "raised"
        return ending, type(error).__name__, text


class Guest:
    """A kind of exercise gives it the three commands of docs/developer/protocol.md."""

    def __init__(self) -> None:
        self.link = Link()
        self.current: Run | None = None
        self.reserve = b""
        """Room to report a MemoryError in."""
        self._thread = 0
        self._ending = _thread.allocate_lock()

    def load(self, sources: dict[str, str], entry: str, extras: list[str]) -> None:
        raise NotImplementedError

    def check(self) -> End:
        raise NotImplementedError

    def run(self, fields: list[str]) -> End:
        raise NotImplementedError

    def serve(self) -> None:
        self._thread = _thread.get_ident()
        sources: dict[str, str] = {}
        has_loaded = False
        self.link.send("ready")
        while True:
            word, *fields = self.link.receive()
            if word == "file":
                sources[from_hex(fields[0])] = from_hex(fields[2])
            elif word == "load":
                entry, *extras = map(from_hex, fields)
                self.load(sources, entry, extras)
                if not has_loaded:  # The referee believes a guest's first line, so it must be ours.
                    self.link.send("=")
                sources, has_loaded = {}, True
            else:
                self._end(*(self.check() if word == "check" else self.run(fields)))

    def watch(self) -> NoReturn:
        """Tells the referee where a slow run is, and ends the process once nobody listens."""
        while True:
            real_sleep(WATCHDOG_SECONDS)
            with self._ending:
                if run := self.current:
                    run.ticks += 1
                    if run.ticks > 1 and run.ticks.bit_count() == 1:
                        run.report(stack_of(sys._current_frames().get(self._thread)))
                    else:
                        self.link.send("=")

    def _end(self, ending: str, kind: str, text: str) -> None:
        threads_left = _thread._count() > 1
        with self._ending:
            self.current = None
            texts = f"{to_hex(kind[:MAX_TEXT])} {to_hex(text)}"
            self.link.send(f"end {ending} {threads_left:d} {texts}")


def syntax_end(error: SyntaxError) -> End:
    path = (error.filename or "").removeprefix(files.root)
    place = f"{error.lineno or 0} {error.offset or 0} {path}"
    return "syntax", place, f"{type(error).__name__}: {error.msg}"


def frames_line(word: str, frames: list[tuple[str, int, str]]) -> str:
    fields = (f"{to_hex(path)}:{line}:{to_hex(name[:100])}" for path, line, name in frames)
    return " ".join([word, *fields])


def _text_of(error: BaseException) -> str:
    try:
        return str(error)[:MAX_TEXT]
    except BaseException:  # Its __str__ is student code.
        return ""
