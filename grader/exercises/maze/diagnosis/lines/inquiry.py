"""Traces a few runs of a hand-in, and says what slips they show."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from grader.diagnosis.crashes import is_index_error
from grader.diagnosis.dependence import Slice
from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import crash_scores, strongest
from grader.exercises.maze.diagnosis.lines.belief import is_named_the_other_way
from grader.exercises.maze.diagnosis.lines.booking import movers
from grader.exercises.maze.diagnosis.lines.crash import (
    array_at_fault,
    last_statement,
    makers_of_the_result,
)
from grader.exercises.maze.diagnosis.lines.decisions import (
    Decision,
    Method,
    decisions_of,
    first_wrong,
    method_of,
)
from grader.exercises.maze.diagnosis.lines.position import Faults, position_faults
from grader.exercises.maze.diagnosis.lines.reading import reckon
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning
from grader.exercises.maze.diagnosis.lines.walk import steering, walk_scores
from grader.exercises.maze.diagnosis.lines.weights import Draw
from grader.exercises.maze.diagnosis.lines.wrong_map import map_slip
from grader.exercises.maze.diagnosis.mistake import area, has_failed
from grader.exercises.maze.diagnosis.probes import is_slow
from grader.exercises.maze.diagnosis.tracing import (
    MAX_ENDLESS_WALKS,
    Area,
    TracedSlip,
    TracedWalk,
    WalkSpan,
)
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.exercises.maze.diagnosis.walk.rule_slips import walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from grader.languages.tracing import SHARED

MAX_FAILED, MAX_PASSED = 6, 2
_EXAMPLES = {"example01", "example02"}
_KINDS = 3
_ENOUGH_WALKS = 200
_SMALL_AREA, _MAX_AREA = 130, 700

Tracer = Callable[[Attempt], TracedWalk | None]


def worth_tracing(shown: Sequence[Attempt]) -> list[Attempt]:
    """The smallest failures, each kind among them, and for contrast the largest small passes."""
    fitting = sorted((a for a in shown if area(a) <= _MAX_AREA), key=area)
    failed = [a for a in fitting if has_failed(a) and a.run.ending is not Ending.WALL_TIME]
    first_of_kind = {(a.verdict, a.run.trace[:1]): a for a in reversed(failed)}
    chosen = sorted(first_of_kind.values(), key=area)[:_KINDS]
    for attempt in failed:
        walks = sum(min(each.walks, MAX_ENDLESS_WALKS) for each in chosen)
        is_wanted = len(chosen) < MAX_FAILED and walks < _ENOUGH_WALKS and not is_slow(attempt)
        if is_wanted and area(attempt) <= _SMALL_AREA and attempt not in chosen:
            chosen.append(attempt)
    passed = [a for a in fitting if not has_failed(a) and area(a) <= _SMALL_AREA]
    return sorted(chosen, key=area) + passed[-MAX_PASSED:] if chosen else []


class Inquiry:
    def __init__(
        self, executions: Iterable[TracedWalk | None] = (), earlier: Reckoning | None = None
    ) -> None:
        """What it says is about the first of `executions` that shows it."""
        self.executions = list(dict.fromkeys(filter(None, executions)))
        self.reckoning = reckon(self.executions, earlier)
        self.position_faults: list[Faults] = position_faults(self.reckoning)
        self._bearings = self.reckoning.names
        self._lost_at: dict[TracedWalk, int] = {}
        for span in (span for faults in self.position_faults for span in faults.wrong):
            step = self._lost_at.get(span.execution, span.step)
            self._lost_at[span.execution] = min(step, span.step)

    @cached_property
    def method(self) -> Method:
        statements = self.executions[0].program.statements if self.executions else ()
        uses_marks = not statements or any(s.calls & {"mark", "marks"} for s in statements)
        return method_of([each.attempt for each in self.executions], uses_marks=uses_marks)

    def slip(self, area: Area) -> TracedSlip | None:
        match area:
            case Area.WALK:
                return self._walk
            case Area.CRASH:
                return self._crash
            case Area.MAP:
                return self._map
        return self._example if area is Area.EXAMPLE else None

    @cached_property
    def _walk(self) -> TracedSlip | None:
        wrong: list[Decision] = []
        right: list[Decision] = []
        for execution in self.executions:
            made = decisions_of(execution, self.method)
            right += [decision for decision in made if not decision.choice.fault]
            run = execution.attempt.run
            if walk_went_wrong(execution.attempt) or run.ending is not Ending.RETURNED:
                first = first_wrong([decision.choice for decision in made])
                is_a_crash = run.ending is Ending.RAISED and first and first.taken is None
                wrong += [d for d in made if d.choice is first and not is_a_crash]
        wrong = [decision for decision in wrong if not self._went_by_wrong_bearings(decision)]
        if not wrong:
            return None
        wrong = [d for d in wrong if (d.is_wrong_step) == (wrong[0].is_wrong_step)]
        scores = walk_scores(wrong, right, self._bearings)
        return TracedSlip(Area.WALK, wrong[0], scores, right=right)

    def _went_by_wrong_bearings(self, decision: Decision) -> bool:
        if self._lost_at.get(decision.execution, decision.step + 1) > decision.step:
            return False
        criteria = [(node, 1.0) for node in steering(decision)]
        cone = Slice(decision.execution, criteria, decision.window, self._bearings)
        position = self.reckoning.position.names if self.reckoning.position else []
        reads = any(not node.statement.reads.isdisjoint(position) for node in cone.relevance)
        return reads or self.method is not Method.MARKS

    @cached_property
    def _crash(self) -> TracedSlip | None:
        crashed = [e for e in self._not_lost() if e.attempt.verdict is Verdict.CRASHED]
        if not (thrown := [(each, node) for each in crashed if (node := last_statement(each))]):
            return None
        right = [
            WalkSpan(execution, step, execution.stretch(step))
            for execution in self.executions
            for step in range(len(execution.steps) + (execution not in crashed))
        ]
        span, scores = crash_scores(thrown, right, self._bearings)
        execution, node = thrown[0]
        if execution.attempt.run.ending is Ending.NOT_A_STRING:
            scores = makers_of_the_result(execution, node) or scores
        elif is_index_error(execution.attempt.run.failure) and self._is_in_place(execution):
            scores = array_at_fault(execution, node, scores, self._bearings)
            if (position := self.reckoning.position) and is_named_the_other_way(*position.labels):
                # The array may be right, and the axes exchanged where the position moves.
                scores.update(strongest((n, Draw.MOVER) for n in movers(execution, position)))
        # It may have left its map because it is lost, in a way that the trace does not show.
        walked = [e.attempt for e in crashed if e.steps and is_index_error(e.attempt.run.failure)]
        is_lost = not self.reckoning.position and any(
            a.maze.grid.open_cells.difference(cells_stood_on(a)) for a in walked
        )
        is_a_guess = is_lost and is_index_error(span.execution.attempt.run.failure)
        return TracedSlip(Area.CRASH, span, scores, right=right, is_a_guess=is_a_guess)

    @cached_property
    def _map(self) -> TracedSlip | None:
        wrong = [e for e in self._not_lost() if e.attempt.verdict is Verdict.WRONG_MAP]
        in_place = [each for each in self.executions if each not in self._lost_at]
        position = self.reckoning.position
        return map_slip(wrong, in_place, self._bearings, position) if wrong else None

    @cached_property
    def _example(self) -> TracedSlip | None:
        """Where it fetches an example maze, or makes one of its own."""
        for execution in self.executions:
            fetching = [(n, 1.0) for n in execution.nodes if n.statement.calls & _EXAMPLES]
            if fetching := fetching or [(node, 1.0) for node in _makers_of_a_maze(execution)]:
                return TracedSlip(Area.EXAMPLE, WalkSpan(execution, 0, (0, 0)), strongest(fetching))
        return None

    @cached_property
    def walks_elsewhere(self) -> bool:
        """Its calls of the maze's methods all go to another object."""
        return bool(self.executions) and all(map(_makers_of_a_maze, self.executions))

    def _is_in_place(self, execution: TracedWalk) -> bool:
        """Its position was right to the end."""
        position = self.reckoning.position
        values = position.values[self.executions.index(execution)] if position else []
        return values == cells_stood_on(execution.attempt)

    def _not_lost(self) -> list[TracedWalk]:
        return [each for each in self.executions if each.is_complete and each not in self._lost_at]


def _makers_of_a_maze(execution: TracedWalk) -> list[Node]:
    """What made an object that it asks for walls and walks in, while the real maze gets no call."""

    def objects_at(*methods: str) -> set[int]:
        nodes = (node for node in execution.nodes if not node.statement.calls.isdisjoint(methods))
        read = (
            execution.binding(name, n.frame, n.time) for n in nodes for name in n.statement.reads
        )
        return {binding.object for binding in read if binding}

    if execution.attempt.run.events or any(execution.calls):
        return []
    shared = sorted(objects_at("walk") & objects_at("isWall", "is_wall"))
    firsts = (each for number in shared for each in execution.contents.get(number, [])[:1])
    return [
        each.node
        for each in firsts
        if isinstance(each.value, dict) and all(key.startswith(SHARED) for key in each.value)
    ]
