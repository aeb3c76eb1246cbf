"""Looks past the line that threw."""

from collections.abc import Collection, Sequence

from grader.diagnosis.execution import Execution, Node
from grader.diagnosis.suspicion import Scores, Span, Traced, flattened, merged, strongest, suspicion
from grader.diagnosis.weights import Suspicion
from grader.languages.tracing import Kind
from grader.model.run import Location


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
