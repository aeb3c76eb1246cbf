"""Runs the traced copy of an Explorer, and holds the records of what its traces show."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.config.limits import Limits
from grader.diagnosis.dependence import carriers
from grader.diagnosis.execution import FORGED, MAX_EVENTS, Call, Execution, Node, unpack_events
from grader.diagnosis.program import Program, WatchedCalls
from grader.diagnosis.suspicion import Scores, Span
from grader.exercises.maze.languages.python.guest.entry import METHOD_NAMES
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.referee.session import Session, run_key
from grader.languages.tracing import Watcher
from grader.messages import Message
from grader.model.hand_in import Files
from grader.model.run import Location
from grader.runner.records import Records
from reference.direction import Direction

MAX_ENDLESS_WALKS = 60
WALK, MARK = "walk()", "mark()"
"""As effects of a statement."""
CALLS = WatchedCalls("walk", ("walk", "mark"), {"marks": "mark"})
WATCHERS = {
    "java": Watcher(
        Path(__file__).with_name("Watcher.java"),
        lambda *signature: signature == ("exploreMaze", "String", 1),
        "gradertrace.Watcher.watch({type}.class, {value}, {value}.width() * {value}.height())",
        "if (gradertrace.Watcher.isFinished()) return gradertrace.Tracer.text();",
    ),
    "python": Watcher(
        Path(__file__).with_name("watcher.py"),
        lambda name, _, parameters: name in METHOD_NAMES and parameters > 0,
        "_watcher_.watch({value}, _tracer_)",
        "if _tracer_.depth + 1 == _watcher_.entry_depth: return _tracer_.text()",
    ),
}
_SECONDS = 2
_MAX_STATEMENTS = 2000


class TracedWalk(Execution):
    """The execution behind an attempt. Each call of `walk` ends a step."""

    def __init__(self, program: Program, attempt: Attempt, events: list[list[Any]]) -> None:
        # A walk that never ends has gone wrong by the time it takes a path too often.
        enough = max(MAX_ENDLESS_WALKS, (attempt.first_excess_walk or 0) + 2)
        is_endless = attempt.run.ending is Ending.STEP_BUDGET
        super().__init__(program, events, enough if is_endless else MAX_EVENTS)
        self.attempt = attempt

    def direction_carriers(self, call: Call) -> list[Node]:
        direction = Direction(call.argument)
        return list(carriers(self, call.node, call.time, (int(direction), direction.name)))


WalkSpan = Span[TracedWalk]


def read_trace(program: Program, attempt: Attempt, traced: Run) -> TracedWalk | None:
    """None unless the traced copy walked as the hand-in did."""
    if not traced.returned or not attempt.run.moves.startswith(traced.moves):
        return None
    try:
        walk = TracedWalk(program, attempt, unpack_events(traced.returned))
    except FORGED:
        return None
    return walk if walk.nodes and len(walk.steps) <= len(traced.moves) else None


class WalkTracer:
    def __init__(self, session: Session, records: Records[Run], limits: Limits) -> None:
        self._session, self._records, self._limits = session, records, limits
        self._is_slow = False
        self.is_repeatable = True

    def trace(self, attempt: Attempt) -> TracedWalk | None:
        if self._copy is None or self._is_slow:
            return None
        (program, files), grid = self._copy, attempt.maze.grid
        run = self._records.run(
            f"trace {run_key(grid, self._limits, hidden=False)}",
            lambda: self._session.run_variant(files, grid, seconds=_SECONDS) or Run(Ending.SKIPPED),
        )
        self._is_slow = run.ending in (Ending.CPU_TIME, Ending.WALL_TIME)
        self.is_repeatable &= run.ending is not Ending.WALL_TIME
        return read_trace(program, attempt, run)

    @cached_property
    def _copy(self) -> tuple[Program, Files] | None:
        build, choice = self._records.build, self._session.choice
        assert build and choice.language
        files, name = {file.path: file for file in choice.files}, choice.language.name
        try:
            copy = choice.language.traced_copy([files[path] for path in build.used], WATCHERS[name])
        except RecursionError:
            return None
        if copy is None or len(copy.statements) > _MAX_STATEMENTS:
            return None
        return Program(copy, CALLS), tuple((files | {f.path: f for f in copy.files}).values())


class Area(Enum):
    """The job of the code that is at fault."""

    POSITION = auto()
    WALK = auto()
    CRASH = auto()
    MAP = auto()
    EXAMPLE = auto()


@dataclass(frozen=True)
class TracedSlip:
    """A mistake in the traces, with a score for each statement that may hold it."""

    area: Area
    span: WalkSpan
    """The first that shows it, in the first run that does."""
    scores: Scores
    why: tuple[Message, ...] = ()
    right: Sequence[WalkSpan] = ()
    step: int | None = None
    """In a map: after how many walks it was drawn wrongly, if that is known."""
    gap: Sequence[Location] = ()
    """Lines without a statement, on which one is missing."""
    is_a_guess: bool = False
    """Its lines are worth trying edits at, but not worth naming."""
