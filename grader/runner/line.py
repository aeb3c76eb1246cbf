"""The line to a sandboxed process, and the clock that runs while the referee waits on it."""

from collections import deque
from contextlib import suppress
from time import monotonic, sleep

from grader.errors import GraderFailure
from grader.model.run import Ending, RunEnded
from grader.runner.sandboxes.base import Process, Talk

TICK_SECONDS = 0.2
START_SECONDS = 20
LONGEST_REMARK = 1 << 18
_PATIENCE_SECONDS = 30
_PATIENCE_FACTOR = 20
_CHUNK = 65536


class Line:
    """Reads lines and writes bytes. Both raise RunEnded once the time or the process ends."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._lines: deque[bytes] = deque()
        self._begun = bytearray()
        self._has_hung_up = False
        self.allow(0, 0)

    def allow(self, seconds: float, longest_line: int) -> None:
        """Restarts the clock: that much CPU time, and as much again of sleep."""
        self._seconds = seconds
        self._longest_line = longest_line
        self._cpu_at_start = self._process.cpu_seconds()
        self._ticks = self._ticks_asleep = 0
        self._next_tick = monotonic() + TICK_SECONDS

    def extend(self, seconds: float) -> None:
        self._seconds += seconds

    @property
    def cpu_seconds(self) -> float:
        """Since the clock was restarted."""
        return self._process.cpu_seconds() - self._cpu_at_start

    @property
    def seconds_asleep(self) -> float:
        return self._ticks_asleep * TICK_SECONDS

    def is_overdue(self) -> bool:
        """Asked at the end of a run too, so that it does not matter when the ticks fall."""
        return self.cpu_seconds >= self._seconds

    def receive(self) -> bytes:
        while not self._lines:
            if (wait := self._next_tick - monotonic()) <= 0:
                self._tick(waiting=self._has_hung_up)
            elif (data := self._process.read(wait)) is None:
                self._tick(waiting=True)
            else:
                self._take(data)
        return self._lines.popleft()

    def lend(self, talk: Talk) -> None:
        """Lets `talk` have the process until the next tick, and takes what it has left over."""
        if self._lines or self._begun:
            return
        if data := self._process.lend(talk, self._next_tick - monotonic()):
            self._take(data)
        elif monotonic() >= self._next_tick:
            self._tick(waiting=True)

    def send(self, data: bytes) -> None:
        sent = self._process.write(data[:_CHUNK], 0)
        while sent < len(data):
            if (wait := self._next_tick - monotonic()) <= 0:
                self._tick(waiting=True, reading=False)
            else:
                sent += self._process.write(data[sent : sent + _CHUNK], wait)

    def _take(self, data: bytes) -> None:
        if not data:
            # Were it stopped now, our signal could not be told from one that came from outside.
            if self._process.has_ended():
                raise RunEnded(Ending.EXITED)
            self._has_hung_up = True
            sleep(0.001)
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
        if self.is_overdue():
            raise RunEnded(Ending.CPU_TIME)
        if waiting and not (self._process.is_runnable() or self._process.has_ended()):
            # It may have spoken since the wait ended, and be waiting for the answer.
            if reading and (data := self._process.read(0)):
                self._take(data)
            else:
                self._ticks_asleep += 1
        if self.seconds_asleep > self._seconds:
            raise RunEnded(Ending.WALL_TIME)
        self._ticks += 1
        if self._ticks * TICK_SECONDS > _PATIENCE_SECONDS + _PATIENCE_FACTOR * self._seconds:
            raise GraderFailure("the machine is too busy: the hand-in got almost no CPU time")
        self._next_tick = monotonic() + TICK_SECONDS


def await_ready(process: Process, line: Line) -> None:
    """No student code has run yet, so whatever goes wrong here is the grader's failure."""
    line.allow(START_SECONDS, LONGEST_REMARK)
    said = b""
    with suppress(RunEnded):
        if (said := line.receive()) == b"ready":
            return
    ended = process.stop()
    cause = f"{said.decode(errors='replace')} {ended.stderr}".strip()[:500]
    raise GraderFailure(f"the guest did not start: {cause or f'exit status {ended.code}'}")


def to_hex(text: str) -> str:
    return text.encode("utf-8", "replace").hex()


def from_hex(field: bytes) -> str:
    """Raises ValueError for what is not hexadecimal."""
    return bytes.fromhex(field.decode()).decode("utf-8", "replace")
