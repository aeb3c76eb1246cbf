"""Speaks the protocol (docs/protocol.md) with one guest process, and writes down its runs."""

from __future__ import annotations

import signal
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from grader.errors import GraderFailure
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.referee.maze import ANSWERS, InstrumentedMaze
from grader.model.run import Ending, Failure, RunEnded
from grader.runner.files import OVERFILLED, as_everywhere, overfills
from grader.runner.line import LONGEST_REMARK, START_SECONDS, Line, await_ready, from_hex, to_hex
from grader.runner.sandboxes.base import Process
from grader.runner.statement import MAX_TEXT, EndMessage, Statement
from reference.grid import Grid

if TYPE_CHECKING:
    from grader.config.limits import RunLimits
    from grader.model.program import Program

_GRACE_SECONDS = 0.2
_SPARE_BATCHES = 50_000
_HALT = b"X"
_FATAL = (Ending.MEMORY, Ending.EXITED, Ending.BROKE_PROTOCOL)
# The sandboxes do not let a hand-in send these, even to itself.
_SIGNALS_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT")
_LIMITS = ("threads", "thread_stack", "open_files")
_CLAIMABLE = {
    ending.value: ending
    for ending in (
        Ending.NOT_A_STRING,
        Ending.RAISED,
        Ending.ILLEGAL_STEP,
        Ending.MEMORY,
        Ending.EXITED,
    )
}


class Refereeing(Protocol):
    """A `Referee`, or what stands for one that runs elsewhere."""

    @property
    def can_go_on(self) -> bool: ...
    @property
    def has_left_traces(self) -> bool: ...
    def load(self, program: Program) -> None: ...
    def check(self, seconds: float) -> EndMessage | None: ...
    def run(self, grid: Grid, limits: RunLimits, fresh: bool = True) -> Run: ...
    def stop(self) -> None: ...


class Referee:
    def __init__(self, process: Process, program: Program, examples: tuple[Grid, Grid]) -> None:
        self._process = process
        self._line = Line(process)
        self._examples = examples
        self._owes_answer = self._has_begun = False
        self.can_go_on = True
        """False once the process has ended, or is not to be trusted with another maze."""
        self.has_left_traces = False
        """See `Process.has_left_traces`. Only a run that is meant to meet those may follow."""
        await_ready(process, self._line)
        self.load(program)

    def load(self, program: Program) -> None:
        """A second program replaces the first. Only variants of one hand-in share a process."""
        self._paths = {file.path for file in program.files}
        lines = [f"file {to_hex(f.name)} {to_hex(f.path)} {f.content.hex()}" for f in program.files]
        texts = (program.entry, *(example.text for example in self._examples))
        lines.append(" ".join(["load", *map(to_hex, texts)]))
        self._line.allow(START_SECONDS, LONGEST_REMARK)
        try:
            self._line.send("".join(f"{line}\n" for line in lines).encode())
        except RunEnded as over:
            self.stop()
            raise GraderFailure("the guest did not take the hand-in") from over

    def check(self, seconds: float) -> EndMessage | None:
        """Loads the hand-in without calling it. None if that did not come to an end."""
        statement = Statement(self._paths)
        self._line.allow(seconds, LONGEST_REMARK)
        try:
            self._line.send(b"check\n")
            for _ in range(_SPARE_BATCHES):
                if (line := self._line.receive()) != b"=":
                    statement.hear(line)
                if statement.end_message:
                    break
        except RunEnded as over:
            if over.ending is Ending.EXITED:
                self._cause_of_death()
        self._has_begun = True
        self.has_left_traces = self.can_go_on and self._process.has_left_traces()
        if self._line.is_overdue():
            statement.end_message = None
        if statement.end_message is None or statement.end_message.threads_left:
            self.stop()
        return statement.end_message

    def run(self, grid: Grid, limits: RunLimits, fresh: bool = True) -> Run:
        maze, statement = InstrumentedMaze(grid, limits), Statement(self._paths)
        longest = 4 * grid.width * grid.height + 65536
        self._line.allow(limits.seconds, 8 * longest + LONGEST_REMARK)
        numbers = grid.width, grid.height, maze.walls, limits.calls_between_walks, longest, fresh
        ruling = None
        try:
            self._line.send(b"run %d %d %d %d %d %d\n" % numbers)
            if not self._has_begun:
                self._await_beginning()
            self._follow(maze, statement, limits.walks + _SPARE_BATCHES)
        except RunEnded as over:
            ruling = over.ending
        if statement.halted:
            ruling = Ending.CALL_BUDGET
        if ruling is not Ending.EXITED and self._line.is_overdue():
            ruling = Ending.CPU_TIME
        elif ruling is Ending.STEP_BUDGET or statement.halted:
            self._wind_down(statement)
        ending, failure, returned = self._outcome(ruling, statement.end_message)
        end, scratch = statement.end_message, self._process.scratch
        self.has_left_traces = self.can_go_on and self._process.has_left_traces()
        is_overfull = scratch and self.has_left_traces and overfills(scratch, failure)
        if is_overfull or not end or end.threads_left or ending in _FATAL:
            self.can_go_on = False
            if self._process.stop().overfilled or is_overfull:
                ending, failure, returned = Ending.RAISED, OVERFILLED, None
        run = Run(
            ending,
            bytes(maze.events),
            returned and returned[:longest],
            returned is None or not (len(returned) > longest or (end and end.kind)),
            failure,
            statement.trace if returned is None else (),
            statement.first_wall_hit,
            statement.output,
            statement.output_in_full,
            statement.walked_example,
            cut_short=(not end and not statement.halted) or maze.dropped_events,
        )
        return as_everywhere(run, scratch) if scratch else run

    def stop(self) -> None:
        self.can_go_on = False
        self._process.stop()

    def _await_beginning(self) -> None:
        """A guest speaks before it runs any student code, so its first line can be believed."""
        self._has_begun = True
        first, _, cause = self._line.receive().partition(b" ")
        if first == b"unable":
            self.stop()
            raise GraderFailure(f"the guest cannot start the hand-in: {from_hex(cause)}")

    def _follow(self, maze: InstrumentedMaze, statement: Statement, batches: int) -> None:
        for _ in range(batches):
            line = self._line.receive()
            self._owes_answer = line.startswith(b"?")
            if self._owes_answer:
                self._line.send(ANSWERS[maze.follow(line[1:])])
                self._line.lend(maze.answer_walks)
            elif line.startswith(b"="):
                maze.follow(line[1:])
            else:
                statement.hear(line)
                if statement.end_message or statement.halted:
                    return
        raise RunEnded(Ending.CALL_BUDGET)

    def _wind_down(self, statement: Statement) -> None:
        """The run is over. This only learns where the hand-in was, and saves a new process."""
        self._line.allow(_GRACE_SECONDS, LONGEST_REMARK)
        with suppress(RunEnded):
            if self._owes_answer:
                self._line.send(_HALT)
            for _ in range(100):
                if (line := self._line.receive())[:1] == b"?":
                    self._line.send(_HALT)
                elif line[:1] != b"=":
                    statement.hear(line)
                if statement.end_message:
                    return

    def _outcome(
        self, ruling: Ending | None, end: EndMessage | None
    ) -> tuple[Ending, Failure | None, str | None]:
        if ruling is Ending.EXITED:
            return *self._cause_of_death(), None
        if ruling or not end:
            return ruling or Ending.BROKE_PROTOCOL, None, None
        if end.ending == Ending.RETURNED:
            return Ending.RETURNED, None, end.text
        if end.ending in _LIMITS:
            return Ending.RAISED, Failure(end.kind, end.text[:MAX_TEXT], end.ending), None
        if end.ending in _CLAIMABLE:
            return _CLAIMABLE[end.ending], Failure(end.kind, end.text[:MAX_TEXT]), None
        return Ending.BROKE_PROTOCOL, None, None

    def _cause_of_death(self) -> tuple[Ending, Failure | None]:
        self.can_go_on = False
        ended = self._process.stop()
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
