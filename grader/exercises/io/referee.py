"""Gives a program its input and takes down what it prints. It never has the expected output."""

from dataclasses import dataclass

from grader.model.run import Ending, Failure, Location, RunEnded
from grader.runner.conversation import Conversation
from grader.runner.line import LONGEST_REMARK
from grader.runner.statement import Statement

TOO_MUCH, NO_MAIN, SYNTAX = "too_much", "missing", "syntax"
"""The endings that a program has beside those of `Ending`."""
_BYTES_PER_READ = 18


@dataclass(frozen=True)
class ProgramRun:
    ending: str
    printed: bytes = b""
    """Of a run that was stopped, only the beginning."""
    reads: tuple[tuple[int, int], ...] = ()
    """For each time that it waited for input, the part of `printed` that it gave as a prompt.
    An empty part only says how much it had printed."""
    errors: str = ""
    """Both ends of its standard error."""
    failure: Failure | None = None
    trace: tuple[Location, ...] = ()
    cpu_seconds: float = 0

    @property
    def text(self) -> str:
        return self.printed.decode("utf-8", "replace")


class _ProgramStatement(Statement):
    printed = b""
    reads: tuple[tuple[int, int], ...] = ()

    def _note(self, fields: list[bytes]) -> None:
        match fields:
            case [b"printed", text, reads]:
                self.printed = bytes.fromhex(text.decode())
                pairs = (each.split(b":") for each in reads.split(b",") if each)
                self.reads = tuple((int(begin[:9]), int(end[:9])) for begin, end in pairs)
            case _:
                super()._note(fields)


class Referee(Conversation):
    claimable = (*Conversation.claimable, TOO_MUCH, NO_MAIN, SYNTAX)

    def run(self, given: bytes, seconds: float, max_bytes: int, notes_reads: bool) -> ProgramRun:
        statement, ruling = _ProgramStatement(self._paths), None
        longest = 2 * max_bytes + _BYTES_PER_READ * len(given) * notes_reads + LONGEST_REMARK
        before = self._process.cpu_seconds()
        self._line.allow(seconds, longest)
        try:
            self._begin(b"run %b %d %d\n" % (given.hex().encode(), max_bytes, notes_reads))
            self._hear_out(statement)
        except RunEnded as over:
            ruling = over.ending
        if ruling is not Ending.EXITED and self._line.is_overdue():
            ruling = Ending.CPU_TIME
        used = self._process.cpu_seconds() - before
        ending, failure, _, errors = self._conclude(ruling, statement)
        printed, reads = statement.printed, statement.reads
        if len(printed) > max_bytes and ending in (Ending.RETURNED, Ending.RAISED):
            ending, failure = TOO_MUCH, None
        return ProgramRun(
            ending, printed[:max_bytes], reads, errors, failure, statement.trace, used
        )
