"""Runs a Python program once, as `python3 main.py < input > output` would."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from _thread import allocate_lock
from contextlib import suppress

from grader.languages.python.guest import files, runtime, serving
from grader.languages.python.guest.clock import CLOCK
from grader.languages.python.guest.expected import Expected
from grader.languages.python.guest.modules import Modules
from grader.languages.python.guest.stacks import stack_of
from grader.languages.python.guest.starting import start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from grader.languages.python.guest.link import Link
    from grader.languages.python.guest.serving import End

_RECURSION = 5000
_SHOWN_BYTES = 20_000
_exit, _input = os._exit, builtins.input


class _Printed(io.FileIO):
    run: ProgramRun

    def write(self, data: Any) -> int:
        count = super().write(data)
        if self.tell() > self.run.max_bytes and not self.run.is_over:
            self.run.end_process("too_much")
        return count


class _Keyboard(io.FileIO):
    """Gives one line at a time, so that the run sees each time the program waits for one."""

    run: ProgramRun

    def readinto(self, buffer: Any) -> int:
        self.run.note_read()
        count = super().readinto(memoryview(buffer)[:256]) or 0
        line = bytes(buffer[:count]).find(b"\n") + 1 or count
        self.seek(line - count, os.SEEK_CUR)
        return line

    def readall(self) -> bytes:
        self.run.note_read()
        return super().readall()


class ProgramRun(serving.Run):
    """The streams are files, so that `open(0)` and `os.write(1, ...)` work too."""

    def __init__(self, link: Link, given: bytes, max_bytes: int, notes_reads: bool) -> None:
        super().__init__(link)
        self.max_bytes, self.is_over, self._reporting = max_bytes, False, allocate_lock()
        self._reads: dict[int, int] = {}
        """By how much had been printed when it asked for input, where its prompt began."""
        source, self._path = (f"{os.environ['TMPDIR']}/.std{name}" for name in ("in", "out"))
        with open(source, "wb") as file:
            file.write(given)
        for number, path, mode in (0, source, "rb"), (1, self._path, "wb"):
            with open(path, mode) as stream:
                os.dup2(stream.fileno(), number)
        _Printed.run = _Keyboard.run = self
        reader = io.BufferedReader((_Keyboard if notes_reads else io.FileIO)(0, closefd=False))
        writer = io.BufferedWriter(_Printed(1, "w", closefd=False))
        self._stdout = io.TextIOWrapper(writer, "utf-8", newline="\n")
        stdin = io.TextIOWrapper(reader, "utf-8", newline="\n")
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=self._stdout, __stdout__=self._stdout)
        vars(os)["_exit"] = lambda status: self.end_process("returned")
        if notes_reads:
            vars(builtins)["input"] = self._input

    def note_read(self) -> None:
        self._reads.setdefault(size := self._size(), size)

    def report(self, frames: list[tuple[str, int, str]]) -> None:
        self._size()
        with self._reporting, open(self._path, "rb") as file:
            printed = file.read(self.max_bytes + 1 if self.is_over else _SHOWN_BYTES)
            reads = ",".join(f"{begin}:{end}" for end, begin in [*self._reads.items()])
            self.link.send(f"printed {printed.hex()} {reads}")
        super().report(frames)

    def raised(self, error: BaseException) -> End:
        end = super().raised(error)
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(files.root):
            return serving.syntax_end(error)
        return end

    def end_process(self, ending: str) -> NoReturn:
        vars(os)["_exit"], self.is_over = _exit, True
        self.report(stack_of(sys._getframe()))
        self.link.send(f"end {ending} 1  ")
        _exit(0)

    def _input(self, prompt: object = "") -> str:
        begin = self._size()
        sys.stdout.write(str(prompt))
        self._reads.setdefault(self._size(), begin)
        return _input()

    def _size(self) -> int:
        for stream in sys.stdout, self._stdout:
            with suppress(Exception):  # The program has closed or replaced it.
                stream.flush()
        return os.path.getsize(self._path)


class ProgramGuest(serving.Guest):
    """A run changes the scratch folder, so each gets a process of its own."""

    def load(self, sources: dict[str, str], entry: str, extras: list[str]) -> None:
        self._sources, self._entry = sources, entry

    def run(self, fields: list[str]) -> End:
        runtime.prepare_for(self._sources.values())
        runtime.allow_recursion(_RECURSION)
        runtime.reseed(0)
        CLOCK.install(self._sources.values())
        CLOCK.begin_run()
        modules = Modules(self._sources, self._entry, Expected(is_program=True))
        sys.argv = [files.root + self._entry]
        run = ProgramRun(self.link, bytes.fromhex(fields[0]), int(fields[1]), fields[2] == "1")
        self.current, self.reserve = run, bytes(2 << 20)
        gc.freeze()
        try:
            with suppress(SystemExit):
                modules.load_afresh()
            _shut_down(modules)
        except BaseException as error:
            self.reserve, self.current, run.is_over = b"", None, True
            return run.raised(error)
        self.current, run.is_over = None, True
        run.report([])
        return "returned", "", ""


def _shut_down(modules: Modules) -> None:
    """What the interpreter does at its end."""
    threading = sys.modules.get("threading")
    while threading and (
        others := [
            thread
            for thread in threading.enumerate()
            if not thread.daemon and thread is not threading.current_thread()
        ]
    ):
        others[0].join()
    atexit._run_exitfuncs()
    for kind in io.TextIOWrapper, io.BufferedWriter:
        for stream in [each for each in gc.get_objects() if type(each) is kind]:
            with suppress(OSError, ValueError):
                stream.flush()
    modules.unload()
    gc.collect()


def main() -> None:
    guest = ProgramGuest()
    start(guest.serve, guest.watch)
