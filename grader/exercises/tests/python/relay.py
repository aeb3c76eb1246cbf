"""Starts an examiner and a guest, passes their messages on, and keeps the time.

The examiner sends `COST MESSAGE` for the guest, or an event for the grader. The guest sends a
message for the examiner, or a remark for the grader. Messages are JSON lists, the rest objects.
"""

import json
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Annotated, Any, NoReturn

import msgspec

from grader.errors import GraderFailure
from grader.exercises.tests.python.programs import EXAMINER, GUEST
from grader.exercises.tests.records import Verdict
from grader.model.command import Scratch
from grader.model.run import Ending, Failure, RunEnded
from grader.runner.conversation import cause_of_death
from grader.runner.line import START_SECONDS, Line, await_ready
from grader.runner.statement import KEPT_OUTPUT, MAX_FRAMES, MAX_TEXT
from grader.runner.workbench import Workbench

Event = dict[str, Any]
Exchange = tuple[bytes, bytes]
"""A message for the guest, and its answer."""
_Number = Annotated[int, msgspec.Meta(ge=0, le=10**8)]
MAX_MESSAGE = 64 << 20
_KEPT_BYTES = 1 << 18
_STACK_MB = 128
_EXAMINERS_MEMORY = 3
"""Times the hand-in's: it holds a result, the expected one, and a message with either."""
_MAX_CREDIT_SECONDS = 40
_GRACE_SECONDS = 5
_EXAMINER, _GUEST = 0, -1
_VERDICTS = {Ending.MEMORY: Verdict.MEMORY_LIMIT, Ending.RAISED: Verdict.CRASHED}
_TOO_MANY = Failure("stopped", "too many calls between the test and the program", "round_trips")
_TOO_LARGE = Failure("stopped", "too large a value for the test", "message")
_GARBLED = Failure("stopped", "it garbled its answer to the test")


class Loading(msgspec.Struct):
    """A guest's account of its imports so far. Places are a path and a line."""

    used: list[str] = []
    unguarded: tuple[str, _Number] | None = None
    absent: tuple[str, _Number] | None = None
    syntax_error: tuple[str, _Number, _Number, str] | None = None


class _Remark(msgspec.Struct):
    stack: list[tuple[str, _Number, str]] = []
    printed: str = ""
    error: tuple[str, str] | None = None
    loading: Loading | None = None


@dataclass
class Usage:
    """In one test."""

    cpu_seconds: float = 0
    """The guest's."""
    seconds_asleep: float = 0
    round_trips: int = 0
    bytes: int = 0


class _Stopped(Exception):
    def __init__(self, verdict: Verdict, failure: Failure | None = None) -> None:
        self.verdict, self.failure = verdict, failure


class Relay:
    def __init__(self, bench: Workbench, examiners: Scratch | None, guests: Scratch | None) -> None:
        memory = bench.settings.limits.memory_mb
        wanted = [(EXAMINER, (_EXAMINERS_MEMORY * memory, 0), examiners)] if examiners else []
        wanted += [(GUEST, (memory, _STACK_MB), guests)] if guests else []
        with ExitStack() as stack:
            self._processes = []
            for program, sizes, scratch in wanted:
                self._processes.append(bench.start("python", program, "", sizes, scratch))
                stack.callback(self._processes[-1].stop)
            self._lines = [Line(process) for process in self._processes]
            for process, line in zip(self._processes, self._lines, strict=True):
                await_ready(process, line)
            self.folders: list[str] = json.loads(self._lines[_GUEST].receive()) if guests else []
            """The guest's working folder, its temporary one, and the one with its files."""
            self.close = stack.pop_all().close
        self.loading: Loading | None = None
        self.exchanges: list[Exchange] = []
        """All so far. Empty for good once they are too much to keep."""
        self._bytes = 0
        self._is_waiting = False
        """The examiner is, for the guest's answer."""
        self.allow(START_SECONDS, 0)

    def give(self, *jobs: object) -> None:
        """One to each process. No code of the hand-in has run yet."""
        try:
            for line, job in zip(self._lines, jobs, strict=True):
                line.send(json.dumps(job).encode() + b"\n")
        except RunEnded as over:
            self.close()
            raise GraderFailure("a sandboxed process did not take its job") from over

    def allow(self, seconds: float, round_trips: int) -> None:
        """Restarts the clocks."""
        for line in self._lines:
            line.allow(seconds, MAX_MESSAGE)
        self._round_trips, self._credit = round_trips, max(_MAX_CREDIT_SECONDS, seconds)
        self._usage, self._slow = Usage(), _Remark()

    def usage(self) -> Usage:
        self._usage.cpu_seconds = self._lines[_GUEST].cpu_seconds
        self._usage.seconds_asleep = sum(line.seconds_asleep for line in self._lines)
        return self._usage

    def next_event(self) -> Event:
        """The examiner's next, or `stopped` with a record if the processes cannot go on."""
        try:
            while not (said := self._hear(_EXAMINER)).startswith(b"{"):
                microseconds, _, message = said.partition(b" ")
                self._pass_on(message, int(microseconds) / 1e6)
        except _Stopped as stopped:
            return {"event": "stopped", "record": self._last_words(stopped)}
        # Unlike msgspec, json takes the halves of characters that a hand-in's text may have.
        event: Event = json.loads(said)
        if event["event"] == "broken":
            raise GraderFailure(f"pytest's side of the tests failed: {event['cause']}")
        is_timed = event["event"] == "result" and self._usage.round_trips
        if is_timed and self.is_overdue():
            record = {key: event["record"].get(key, "") for key in ("call", "output")}
            return {"event": "stopped", "record": record | {"verdict": Verdict.TIME_LIMIT}}
        return event

    def answer_to(self, message: bytes) -> bytes | None:
        """Puts it to the guest alone. None if that has to be stopped."""
        try:
            return self._ask(message)
        except _Stopped:
            return None

    def is_overdue(self) -> bool:
        return self._lines[_GUEST].is_overdue()

    def _pass_on(self, message: bytes, cost: float) -> None:
        """`cost` is the time that carrying it takes, which is not the hand-in's."""
        self._is_waiting = True
        self._usage.round_trips += 1
        if self._usage.round_trips > self._round_trips:
            raise _Stopped(Verdict.TIME_LIMIT, _TOO_MANY)
        self._credit -= (cost := min(cost, self._credit))
        self._lines[_GUEST].extend(cost)
        self._lines[_EXAMINER].extend(3 * cost)
        answer = self._ask(message)
        self._usage.bytes += (size := len(message) + len(answer))
        self._bytes += size
        if self._bytes <= _KEPT_BYTES:
            self.exchanges.append((message, answer))
        else:
            self.exchanges.clear()
        self._is_waiting = False
        self._tell(_EXAMINER, answer)

    def _ask(self, message: bytes) -> bytes:
        self._tell(_GUEST, message)
        while not (answer := self._hear(_GUEST)).startswith(b"["):
            self._note(answer)
        return answer

    def _note(self, line: bytes) -> None:
        try:
            remark = msgspec.convert(json.loads(line), _Remark)
        except (ValueError, RecursionError):
            raise _Stopped(Verdict.CRASHED, _GARBLED) from None
        if remark.error:
            verdict = Verdict.MEMORY_LIMIT if remark.error[0] == "MemoryError" else Verdict.CRASHED
            raise _Stopped(verdict, Failure(remark.error[0][:100], remark.error[1][:MAX_TEXT]))
        self.loading = remark.loading or self.loading
        if remark.stack or remark.printed:
            self._slow = remark

    def _hear(self, side: int) -> bytes:
        try:
            return self._lines[side].receive()
        except RunEnded as over:
            self._stop(side, over.ending)

    def _tell(self, side: int, message: bytes) -> None:
        try:
            self._lines[side].send(message + b"\n")
        except RunEnded as over:
            self._stop(side, over.ending)

    def _stop(self, side: int, ending: str) -> NoReturn:
        if ending in (Ending.CPU_TIME, Ending.WALL_TIME):
            raise _Stopped(Verdict.TIME_LIMIT)
        if ending == Ending.BROKE_PROTOCOL:
            raise _Stopped(Verdict.MEMORY_LIMIT, _TOO_LARGE)
        ending, failure = cause_of_death(self._processes[side].stop())
        is_signal = failure and failure.kind == "signal"
        raise _Stopped(
            _VERDICTS.get(ending, Verdict.CRASHED if is_signal else Verdict.EXITED), failure
        )

    def _last_words(self, stopped: _Stopped) -> dict[str, Any]:
        """The examiner knows the call and the prints, if it is there to be asked."""
        record: dict[str, Any] = {}
        if self._is_waiting:
            with suppress(RunEnded):
                (examiner := self._lines[_EXAMINER]).allow(_GRACE_SECONDS, MAX_MESSAGE)
                printed = self._slow.printed[: 2 * KEPT_OUTPUT + 1]
                examiner.send(json.dumps({"printed": printed}).encode() + b"\n")
                record = json.loads(examiner.receive()).get("record", {})
        frames = self._slow.stack[:MAX_FRAMES] if stopped.verdict is Verdict.TIME_LIMIT else []
        trace = [
            {"path": path, "line": line, "function": name[:100]} for path, line, name in frames
        ]
        failure = stopped.failure and vars(stopped.failure)
        return record | {"verdict": stopped.verdict, "failure": failure, "trace": trace}
