"""Referees the runs of one guest process on mazes (docs/developer/protocol.md)."""

import re
from collections.abc import Callable
from contextlib import suppress

from grader.exercises.maze.model.limits import RunLimits
from grader.exercises.maze.model.run import WALK_EVENTS, Ending, Run
from grader.exercises.maze.referee.maze import InstrumentedMaze
from grader.model.run import Location, RunEnded
from grader.runner.conversation import SPARE_LINES, Conversation
from grader.runner.line import LONGEST_REMARK
from grader.runner.statement import Statement
from reference.grid import Grid

_GRACE_SECONDS = 0.2
_HALT = b"X"
_ANSWERS = [bytes([ord("a") + walls]) for walls in range(16)]
_QUESTION = re.compile(rb"\?(.*[%b])\n" % WALK_EVENTS)


class WalkStatement(Statement):
    first_wall_hit: Location | None = None
    walked_example = halted = False

    def _note(self, fields: list[bytes]) -> None:
        match fields:
            case [b"trace", *_] if self.halted:
                pass  # It shows only how the hand-in was unwound.
            case [b"hit", *frames]:
                self.first_wall_hit = next(iter(self._locations(frames)), None)
            case [b"example"]:
                self.walked_example = True
            case [b"halted"]:
                self.halted = True
            case _:
                super()._note(fields)


class Referee(Conversation):
    """Its extras are the texts of the two example mazes."""

    statement_type = WalkStatement
    claimable = (*Conversation.claimable, Ending.NOT_A_STRING, Ending.ILLEGAL_STEP)
    _owes_answer = False

    def run(self, grid: Grid, limits: RunLimits, fresh: bool = True) -> Run:
        maze, statement = InstrumentedMaze(grid, limits), WalkStatement(self._paths)
        longest = 4 * grid.width * grid.height + 65536
        self._line.allow(limits.seconds, 8 * longest + LONGEST_REMARK)
        numbers = grid.width, grid.height, maze.walls, limits.calls_between_walks, longest, fresh
        ruling = None
        try:
            self._begin(b"run %d %d %d %d %d %d\n" % numbers)
            self._follow(maze, statement, limits.walks + SPARE_LINES)
        except RunEnded as over:
            ruling = Ending(over.ending)
        if statement.halted:
            ruling = Ending.CALL_BUDGET
        if ruling is not Ending.EXITED and self._line.is_overdue():
            ruling = Ending.CPU_TIME
        elif ruling is Ending.STEP_BUDGET or statement.halted:
            self._wind_down(statement)
        ending, failure, returned, output = self._conclude(ruling, statement)
        end = statement.end_message
        return Run(
            Ending(ending),
            bytes(maze.events),
            returned and returned[:longest],
            returned is None or not (len(returned) > longest or (end and end.kind)),
            failure,
            statement.trace if returned is None else (),
            statement.first_wall_hit,
            output,
            statement.output_in_full,
            statement.walked_example,
            cut_short=(not end and not statement.halted) or maze.dropped_events,
        )

    def _follow(self, maze: InstrumentedMaze, statement: WalkStatement, batches: int) -> None:
        def answer(read: Callable[[], bytes], write: Callable[[bytes], object]) -> bytes:
            # Each ends in a walk, so the budget of walks bounds them.
            while question := _QUESTION.fullmatch(data := read()):
                write(_ANSWERS[maze.follow(question[1])])
            return data

        for _ in range(batches):
            line = self._line.receive()
            self._owes_answer = line.startswith(b"?")
            if self._owes_answer:
                self._line.send(_ANSWERS[maze.follow(line[1:])])
                self._line.lend(answer)
            elif line.startswith(b"="):
                maze.follow(line[1:])
            else:
                statement.hear(line)
                if statement.end_message or statement.halted:
                    return
        raise RunEnded(Ending.CALL_BUDGET)

    def _wind_down(self, statement: WalkStatement) -> None:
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
