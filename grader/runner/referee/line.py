"""The line to a sandboxed process, and the clock that runs while the referee waits on it."""

from collections import deque
from time import monotonic

from grader.errors import GraderFailure
from grader.model.run import Ending, RunEnded
from grader.runner.sandboxes.base import Process

TICK_SECONDS = 0.2
_PATIENCE_SECONDS = 30
_PATIENCE_FACTOR = 20
_CHUNK = 65536


class Line:
    """Reads lines and writes bytes. Both raise RunEnded once the time or the process ends."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._lines: deque[bytes] = deque()
        self._begun = bytearray()
        self.allow(0, 0)

    def allow(self, seconds: float, longest_line: int) -> None:
        """Restarts the clock: that much CPU time, and as much again of sleep."""
        self._seconds = seconds
        self._longest_line = longest_line
        self._cpu_at_start: float | None = None
        self._ticks = self._ticks_asleep = 0
        self._next_tick = monotonic() + TICK_SECONDS

    def receive(self) -> bytes:
        while not self._lines:
            if (wait := self._next_tick - monotonic()) <= 0:
                self._tick(waiting=False)
            elif (data := self._process.read(wait)) is None:
                self._tick(waiting=True)
            elif not self._begun and data and data.find(b"\n") == len(data) - 1:
                return data[:-1]
            else:
                self._take(data)
        return self._lines.popleft()

    def send(self, data: bytes) -> None:
        sent = self._process.write(data[:_CHUNK], 0)
        while sent < len(data):
            if (wait := self._next_tick - monotonic()) <= 0:
                self._tick(waiting=True, reading=False)
            else:
                sent += self._process.write(data[sent : sent + _CHUNK], wait)

    def _take(self, data: bytes) -> None:
        if not data:
            raise RunEnded(Ending.EXITED)
        first, *others = data.split(b"\n")
        self._begun += first
        if len(self._begun) > self._longest_line:
            raise RunEnded(Ending.BROKE_PROTOCOL)
        if others:
            self._lines.append(bytes(self._begun))
            self._begun = bytearray(others.pop())
            self._lines += others

    def _tick(self, *, waiting: bool, reading: bool = True) -> None:
        """Time is counted in ticks, so a suspended or crowded machine costs a hand-in nothing."""
        usage = self._process.usage()
        if self._cpu_at_start is None:
            self._cpu_at_start = usage.cpu_seconds
        if usage.cpu_seconds - self._cpu_at_start >= self._seconds:
            raise RunEnded(Ending.CPU_TIME)
        if waiting and not usage.runnable:
            # It may have spoken since the wait ended, and be waiting for the answer.
            if reading and (data := self._process.read(0)) is not None:
                self._take(data)
            else:
                self._ticks_asleep += 1
        if self._ticks_asleep * TICK_SECONDS > self._seconds:
            raise RunEnded(Ending.WALL_TIME)
        self._ticks += 1
        if self._ticks * TICK_SECONDS > _PATIENCE_SECONDS + _PATIENCE_FACTOR * self._seconds:
            raise GraderFailure("the machine is too busy: the hand-in got almost no CPU time")
        self._next_tick = monotonic() + TICK_SECONDS


def to_hex(text: str) -> str:
    return text.encode("utf-8", "replace").hex()


def from_hex(field: bytes) -> str:
    """Raises ValueError for what is not hexadecimal."""
    return bytes.fromhex(field.decode()).decode("utf-8", "replace")
