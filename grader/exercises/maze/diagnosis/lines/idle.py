"""Finds statements whose value is thrown away, which no slice can reach."""

from collections.abc import Iterator

from grader.diagnosis.execution import Node
from grader.diagnosis.program import JUMP
from grader.exercises.maze.diagnosis.tracing import WalkSpan
from grader.languages.tracing import Kind


def prints(node: Node) -> bool:
    return any("print" in call for call in node.statement.calls)


def idle_nodes(span: WalkSpan) -> Iterator[Node]:
    """Such as `done == True`, or `turn(heading)` where `heading = turn(heading)` was meant."""
    effects = span.execution.program.effects
    for node in span.nodes:
        statement = node.statement
        if statement.kind is not Kind.PLAIN or not statement.reads or prints(node):
            continue
        # A call of a method counts as a write to a part of its object.
        if not all(write.in_part and node.results for write in statement.writes):
            continue
        returns = (
            last
            for last in node.results
            if last.statement.kind is Kind.RETURN
            and last.step == node.step
            and (last.statement.reads or last.statement.operations)
        )
        is_for_its_value = len(statement.calls) == 1 or effects(node.number) <= {JUMP}
        if not statement.calls or (is_for_its_value and any(returns)):
            yield node
