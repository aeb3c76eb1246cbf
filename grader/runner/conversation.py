"""What every referee says to its guest, and the untrusted replies (docs/developer/protocol.md)."""

from __future__ import annotations

import signal
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

from grader.errors import GraderFailure
from grader.model.command import MAX_SCRATCH_BYTES
from grader.model.run import Ending, Failure, RunEnded
from grader.runner.line import LONGEST_REMARK, START_SECONDS, Line, await_ready, from_hex, to_hex
from grader.runner.sandboxes.base import Exit, Process
from grader.runner.scratch.folder import ScratchFolder
from grader.runner.statement import MAX_TEXT, EndMessage, Statement

if TYPE_CHECKING:
    from grader.model.program import Program

OVERFILLED = Failure("stopped", "too much in its folder", "scratch")
SPARE_LINES = 50_000
_FATAL = (Ending.MEMORY, Ending.EXITED, Ending.BROKE_PROTOCOL)
# The sandboxes do not let a hand-in send these, even to itself.
_SIGNALS_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT")
_LIMITS = ("threads", "thread_stack", "open_files")
_NO_ROOM = ("No space left on device", "Disk quota exceeded")
_NEXT_TO_NOTHING = 1 << 16


class Conclusion(NamedTuple):
    ending: str
    failure: Failure | None
    returned: str | None
    output: str


class Conversation:
    """With one guest process. A kind's referee adds `run`."""

    statement_type: ClassVar[type[Statement]] = Statement
    claimable: ClassVar[tuple[str, ...]] = (Ending.RAISED, Ending.MEMORY, Ending.EXITED)
    """The bad endings for which a guest's word is taken."""

    def __init__(self, process: Process, program: Program, *extras: str) -> None:
        """The guest gets `extras` with each program."""
        self._process, self._line, self._extras = process, Line(process), extras
        self._has_begun = False
        self.can_go_on = True
        """False once the process has ended, or is not to be trusted with another run."""
        self.has_left_traces = False
        """See `Process.has_left_traces`. Only a run that is meant to meet those may follow."""
        await_ready(process, self._line)
        self.load(program)

    def load(self, program: Program) -> None:
        """A second program replaces the first. Only variants of one hand-in share a process."""
        self._paths = {file.path for file in program.files}
        lines = [f"file {to_hex(f.name)} {to_hex(f.path)} {f.content.hex()}" for f in program.files]
        texts = (program.entry, *self._extras)
        lines.append(" ".join(["load", *map(to_hex, texts)]))
        self._line.allow(START_SECONDS, LONGEST_REMARK)
        try:
            self._line.send("".join(f"{line}\n" for line in lines).encode())
        except RunEnded as over:
            self.stop()
            raise GraderFailure("the guest did not take the hand-in") from over

    def check(self, seconds: float) -> EndMessage | None:
        """Loads the hand-in without calling it. None if that did not come to an end."""
        statement = self.statement_type(self._paths)
        self._line.allow(seconds, LONGEST_REMARK)
        try:
            self._line.send(b"check\n")
            self._hear_out(statement)
        except RunEnded as over:
            if over.ending is Ending.EXITED:
                cause_of_death(self.stop())
        self._has_begun = True
        self.has_left_traces = self.can_go_on and self._process.has_left_traces()
        if self._line.is_overdue():
            statement.end_message = None
        if statement.end_message is None or statement.end_message.threads_left:
            self.stop()
        return statement.end_message

    def stop(self) -> Exit:
        self.can_go_on = False
        return self._process.stop()

    def _begin(self, command: bytes) -> None:
        """A guest speaks before it runs any student code, so its first line can be believed."""
        self._line.send(command)
        if not self._has_begun:
            self._has_begun = True
            first, _, cause = self._line.receive().partition(b" ")
            if first == b"unable":
                self.stop()
                raise GraderFailure(f"the guest cannot start the hand-in: {from_hex(cause)}")

    def _hear_out(self, statement: Statement) -> None:
        for _ in range(SPARE_LINES):
            if (line := self._line.receive()) != b"=":
                statement.hear(line)
            if statement.end_message:
                break

    def _conclude(self, ruling: str | None, statement: Statement) -> Conclusion:
        """`ruling` is the ending that the referee has seen for itself, if any."""
        end, scratch = statement.end_message, self._process.scratch
        ending, failure = self._ending(ruling, end)
        self.has_left_traces = self.can_go_on and self._process.has_left_traces()
        is_overfull = scratch and self.has_left_traces and overfills(scratch, failure)
        is_over = is_overfull or not end or end.threads_left or ending in _FATAL
        if is_over and (self.stop().overfilled or is_overfull):
            ending, failure = Ending.RAISED, OVERFILLED
        returned = end.text if end and ending == Ending.RETURNED else None
        # The folder's name differs from one machine and run to the next.
        concealed = scratch.concealed if scratch else str
        if failure:
            limit = failure.limit or ("file_size" if "File too large" in failure.text else "")
            failure = replace(failure, text=concealed(failure.text), limit=limit)
        return Conclusion(ending, failure, returned, concealed(statement.output))

    def _ending(self, ruling: str | None, end: EndMessage | None) -> tuple[str, Failure | None]:
        if ruling == Ending.EXITED:
            return cause_of_death(self.stop())
        if ruling or not end:
            return ruling or Ending.BROKE_PROTOCOL, None
        if end.ending in _LIMITS:
            return Ending.RAISED, Failure(end.kind, end.text[:MAX_TEXT], end.ending)
        if end.ending in self.claimable:
            return end.ending, Failure(end.kind, end.text[:MAX_TEXT])
        return end.ending if end.ending == Ending.RETURNED else Ending.BROKE_PROTOCOL, None


Referee = TypeVar("Referee", bound=Conversation)


def referee_of(process: Process, kind: type[Referee], program: Program, *extras: str) -> Referee:
    """Where a round trip is costly, a sandbox keeps the referee beside the guest."""
    beside = getattr(process, "referee", None)
    return beside(kind, program, *extras) if beside else kind(process, program, *extras)


def cause_of_death(ended: Exit) -> tuple[Ending, Failure | None]:
    """Of a process that has ended by itself. A signal from outside is a GraderFailure."""
    if ended.overfilled:
        return Ending.RAISED, OVERFILLED
    if ended.out_of_memory:
        return Ending.MEMORY, None
    if ended.code >= 0:
        return Ending.EXITED, Failure("exit", str(ended.code))
    names = {number.value: number.name for number in signal.Signals}
    if (name := names.get(-ended.code, str(-ended.code))) in _SIGNALS_FROM_OUTSIDE:
        raise GraderFailure(f"something outside the sandbox ended its process with {name}")
    return Ending.EXITED, Failure("signal", name)


def overfills(folder: ScratchFolder, failure: Failure | None) -> bool:
    """Raises GraderFailure if the disk ran out before the folder's bound was reached."""
    if folder.is_overfull():
        return True
    complains = failure and any(words in failure.text for words in _NO_ROOM)
    if folder.free_bytes() < (MAX_SCRATCH_BYTES if complains else _NEXT_TO_NOTHING):
        raise GraderFailure(f"the disk that holds the scratch folder {folder.path} is full")
    return False
