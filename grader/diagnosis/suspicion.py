"""Weighs the lines behind wrong spans against the right spans of the same program."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from grader.diagnosis.dependence import Slice
from grader.diagnosis.execution import Execution, Node
from grader.diagnosis.weights import Suspicion
from grader.languages.tracing import Kind
from grader.model.run import Location

Traced = TypeVar("Traced", bound=Execution)
Scores = defaultdict[int, float]
"""By the number of the statement."""

_MAX_WRONG = 8


@dataclass(eq=False)
class Span(Generic[Traced]):
    """A stretch of one run, in which something was done rightly or wrongly."""

    execution: Traced
    step: int
    window: tuple[int, int]
    criteria: list[tuple[Node, float]] = field(default_factory=list)
    """The statements that did the wrong thing, or could have done the right one."""
    innocent: Collection[Node] = ()
    """Statements that are known to have done their job."""

    @property
    def nodes(self) -> list[Node]:
        return self.execution.nodes[slice(*self.window)]

    @cached_property
    def edges(self) -> set[tuple[int, int]]:
        return {node.edge for node in self.nodes}


def suspicion(
    wrong: Sequence[Span[Any]],
    right: Sequence[Span[Any]],
    trusted: Collection[str] = (),
    evidence: Callable[[Span[Any], Node], float] = lambda span, node: 0,
) -> Scores:
    """`evidence` is what else speaks against a statement, on the scale of 0 to about 1."""
    in_wrong = Counter(edge for span in wrong for edge in span.edges)
    in_right = Counter(edge for span in right for edge in span.edges)

    def precision(node: Node) -> float:
        """A statement from before the span is part of the right ones too."""
        failures = in_wrong[node.edge] or len(wrong)
        passes = in_right[node.edge] if in_wrong[node.edge] else len(right)
        return failures / (failures + passes)

    total: Scores = defaultdict(float)
    for span in wrong[:_MAX_WRONG]:
        cone = Slice(span.execution, span.criteria, span.window, trusted)
        weights = {
            node: (
                relevance * precision(node)
                + relevance**Suspicion.EVIDENCE_POWER * evidence(span, node)
            )
            * (Suspicion.INNOCENT if node in span.innocent else 1)
            for node, relevance in cone.relevance.items()
        }
        for user, source in cone.flows:
            if source in weights and (cone.is_current(source) or source.statement.is_table):
                share = Suspicion.INHERITED * (
                    Suspicion.COMMON_MAKER
                    + Suspicion.RARE_MAKER * min(1, precision(source) / precision(user))
                )
                share *= Suspicion.INNOCENT if source in span.innocent else 1
                weights[source] = max(weights[source], share * weights[user])
        for node in span.nodes if right else ():
            # The rest of an arm that only wrong spans run may lack something, or hold a mix-up.
            holder, is_new = node.holder, node not in weights and node not in span.innocent
            if (
                is_new
                and not in_right[node.edge]
                and holder
                and holder.statement.kind is Kind.BRANCH
            ):
                weights[node] = Suspicion.BESIDE_THE_SLICE * weights.get(holder, 0)
        for number, weight in strongest(weights.items()).items():
            statement = span.execution.program.statements[number]
            room_for_error = (
                Suspicion.TABLE
                if statement.is_table
                else min(1, Suspicion.BARE + Suspicion.PER_OPERATION * statement.operations)
            )
            if statement.kind is Kind.RETURN and statement.reads:
                room_for_error = max(room_for_error, Suspicion.RETURN)
            total[number] += room_for_error * weight * (Suspicion.SHOWN if span is wrong[0] else 1)
    return total


def flattened(scores: Scores) -> Scores:
    """The rare lines of a wrong decision or a crash are as often its result as its cause."""
    return defaultdict(
        float, {number: score**Suspicion.FLATTENING for number, score in scores.items()}
    )


def strongest(weights: Iterable[tuple[Node, float]]) -> Scores:
    scores: Scores = defaultdict(float)
    for node, weight in weights:
        share = Suspicion.HEAD_OF_FUNCTION if node.statement.kind is Kind.FUNCTION else 1
        scores[node.number] = max(scores[node.number], share * weight)
    return scores


def only_in(wrong: Span[Any], right: Sequence[Span[Any]]) -> set[int]:
    """The statements that ran in a wrong span, and in no right one."""
    seen = {number for span in right for number, _ in span.edges}
    return {number for number, _ in wrong.edges} - seen if right else set()


def merged(*parts: tuple[Scores, float]) -> Scores:
    """Each part is scaled so that its highest score is its weight."""
    total: Scores = defaultdict(float)
    for scores, weight in parts:
        top = max(scores.values(), default=0) or 1
        for number, score in scores.items():
            total[number] = max(total[number], weight * score / top)
    return total


def crash_scores(
    thrown: Sequence[tuple[Traced, Node]], right: Sequence[Span[Traced]], trusted: Collection[str]
) -> tuple[Span[Traced], Scores]:
    """The last step of the first crash, and the statements behind it and others on its line."""
    wrong = [
        Span(execution, node.step, execution.stretch(len(execution.steps)), [(node, 1)])
        for execution, node in thrown
        if node.number == thrown[0][1].number
    ]
    execution, node = thrown[0]
    # Its values may have been made long before, such as an array of the wrong size.
    bindings = (execution.binding(name, node.frame, node.time) for name in node.statement.reads)
    makers = [(binding.node, Suspicion.MAKER) for binding in bindings if binding and binding.object]
    # A branch that has let it get there may lack a check.
    guards = [
        (n, 1.0) for n in (node.holder, node.previous) if n and n.statement.kind is Kind.BRANCH
    ]
    behind = flattened(suspicion(wrong, right, trusted))
    scores = merged((behind, 1), (strongest([(node, 1), *makers, *guards]), Suspicion.THROWER))
    return wrong[0], scores


def thrower(execution: Execution, stack: Sequence[Location]) -> Node | None:
    """The last statement that ran on the exception's line."""
    for where in stack[:1]:
        for node in reversed(execution.nodes):
            statement = node.statement
            if statement.path == where.path and statement.line <= where.line <= statement.last_line:
                return node
    return None
