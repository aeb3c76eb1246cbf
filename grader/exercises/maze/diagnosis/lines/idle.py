"""Finds statements whose value is thrown away, which no slice can reach."""

from collections.abc import Iterator

from grader.diagnosis.execution import Node
from grader.diagnosis.program import JUMP
from grader.exercises.maze.diagnosis.tracing import WALK, WalkSpan
from grader.languages.tracing import Kind


def prints(node: Node) -> bool:
    return any("print" in call for call in node.statement.calls)


def idle_nodes(span: WalkSpan) -> Iterator[Node]:
    """Such as `done == True`, or `turn(heading)` where `heading = turn(heading)` was meant."""
    effects = span.execution.program.effects
    for node in span.nodes:
        statement = node.statement
        if statement.kind is not Kind.PLAIN or not statement.reads or statement.writes:
            continue
        if prints(node) or WALK in effects(node.number):
            continue
        returns = (n for n in node.results if n.statement.kind is Kind.RETURN and n.statement.reads)
        is_for_its_value = len(statement.calls) == 1 or effects(node.number) <= {JUMP}
        if not statement.calls or (is_for_its_value and any(returns)):
            yield node
