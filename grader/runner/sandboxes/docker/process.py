"""A command in a container, driven through its supervisor (inside/supervisor.py).

Only the supervisor's word counts as an Exit. Whatever ends the container from outside ends the
supervisor too, so an engine that dies or shuts down is never taken for a crash of the hand-in.
"""

from collections.abc import Callable
from time import monotonic

from grader.errors import GraderFailure
from grader.runner.sandboxes.base import Exit, Usage
from grader.runner.sandboxes.docker import engine
from grader.runner.sandboxes.docker.attachment import Attachment

WINDOW = 1 << 17
"""The most bytes on their way to the command. The supervisor can hold these, so it never stops
reading, and always hears an order or the end of its input."""
_USAGE, _KILL = b"u\0\0\0\0", b"k\0\0\0\0"


class ContainerProcess:
    def __init__(self, link: Attachment, remove: Callable[[], None]) -> None:
        self._link = link
        self._remove = remove
        self._started = False
        self._room = WINDOW
        self._usage = Usage(0, runnable=False)
        self._usages = 0
        self._exit: Exit | None = None
        self._last_words = ""
        self._stopped = False
        self._failure: GraderFailure | None = None

    def await_start(self) -> None:
        self._expect(lambda: self._started)

    def read(self, timeout: float) -> bytes | None:
        output = self._link.stdout
        if not output and not self._wait(output.__len__, timeout):
            return b"" if self._link.ended else None
        data = bytes(output)
        output.clear()
        return data

    def write(self, data: bytes, timeout: float) -> int:
        if not self._room:
            self._wait(lambda: self._room or self._exit, timeout)
        if self._exit or self._link.ended:
            return len(data)
        piece = data[: self._room]
        if piece:
            self._room -= len(piece)
            self._link.send(b"w%b%b" % (len(piece).to_bytes(4), piece), engine.PATIENCE_SECONDS)
        return len(piece)

    def usage(self) -> Usage:
        if not self._exit:
            answered = self._usages
            self._link.send(_USAGE, engine.PATIENCE_SECONDS)
            self._expect(lambda: self._usages > answered or self._exit)
        return Usage(self._usage.cpu_seconds, runnable=False) if self._exit else self._usage

    def stop(self) -> Exit:
        if not self._stopped:
            self._stopped = True
            try:
                self._end()
            except GraderFailure as failure:
                self._failure = self._failure or failure
        if self._failure or not self._exit:
            raise self._failure or self._lost()
        return self._exit

    def _end(self) -> None:
        def confirmed() -> Exit | None:
            self._link.stdout.clear()
            return self._exit

        try:
            if not self._exit:
                self._link.send(_KILL, engine.PATIENCE_SECONDS)
                self._expect(confirmed)
        finally:
            self._link.close()
            self._remove()

    def _expect(self, answered: Callable[[], object]) -> None:
        if self._failure or not self._wait(answered, engine.PATIENCE_SECONDS):
            self._failure = self._failure or self._lost()
            raise self._failure

    def _wait(self, done: Callable[[], object], timeout: float) -> bool:
        link, deadline = self._link, monotonic() + timeout
        while not link.ended and link.receive(timeout):
            if link.stderr:
                self._hear_supervisor()
            if done():
                return True
            if (timeout := deadline - monotonic()) < 0:
                break
        return False

    def _hear_supervisor(self) -> None:
        *lines, self._link.stderr = self._link.stderr.split(b"\n")
        for line in lines:
            match line.decode(errors="replace").split(" "):
                case ["started"]:
                    self._started = True
                case ["taken", count]:
                    self._room += int(count)
                case ["usage", seconds, runnable]:
                    self._usage = Usage(float(seconds), runnable == "1")
                    self._usages += 1
                case ["exit", code, out_of_memory, stderr]:
                    self._exit = Exit(int(code), out_of_memory == "1", _from_hex(stderr))
                case ["failed", cause]:
                    self._last_words = _from_hex(cause)
                case words:  # The container's runtime, or a traceback.
                    self._last_words = " ".join(words)

    def _lost(self) -> GraderFailure:
        if self._last_words:
            return GraderFailure(f"The Docker container failed: {self._last_words}")
        if self._link.ended:
            return GraderFailure("The Docker engine stopped, or ended a container in mid-run.")
        return GraderFailure(f"The Docker engine did not answer for {engine.PATIENCE_SECONDS} s.")


def _from_hex(field: str) -> str:
    return bytes.fromhex(field).decode(errors="replace")
