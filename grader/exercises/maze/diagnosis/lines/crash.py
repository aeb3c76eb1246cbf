"""Looks past the line that threw."""

from collections.abc import Collection, Sequence

from grader.diagnosis.dependence import under_way
from grader.diagnosis.execution import Execution, Node
from grader.exercises.maze.diagnosis.lines.slip import Area, Slip
from grader.exercises.maze.diagnosis.lines.suspicion import (
    Moment,
    flattened,
    merged,
    strongest,
    suspicion,
)
from grader.languages.tracing import Kind
from grader.model.run import Ending

_THE_LINE_ITSELF = 0.8
_MAKER = 0.8


def crash_slip(
    crashed: Sequence[Execution], executions: Sequence[Execution], trusted: Collection[str]
) -> Slip | None:
    thrown = [(execution, node) for execution in crashed if (node := _thrower(execution))]
    wrong = [
        Moment(execution, node.step, _last_stretch(execution), [(node, 1)])
        for execution, node in thrown
        if node.number == thrown[0][1].number
    ]
    if not wrong:
        return None
    right = [
        Moment(execution, step, execution.stretch(step))
        for execution in executions
        for step in range(len(execution.walks) + (execution not in crashed))
    ]
    execution, node = thrown[0]
    # Its values may have been made long before, such as an array of the wrong size.
    bindings = (execution.binding(name, node.frame, node.time) for name in node.statement.reads)
    makers = [(binding.node, _MAKER) for binding in bindings if binding and binding.object]
    # A branch that has let it get there may lack a check.
    guards = [
        (n, 1.0) for n in (node.holder, node.previous) if n and n.statement.kind is Kind.BRANCH
    ]
    behind = flattened(suspicion(wrong, right, trusted))
    scores = merged((behind, 1), (strongest([(node, 1), *makers, *guards]), _THE_LINE_ITSELF))
    return Slip(Area.CRASH, wrong[0], scores, right=right)


def _last_stretch(execution: Execution) -> tuple[int, int]:
    return execution.stretch(len(execution.walks))


def _thrower(execution: Execution) -> Node | None:
    """The last statement on the exception's line, or the last of a method that returns no text."""
    if execution.attempt.run.ending is Ending.NOT_A_STRING:
        walking = execution.calls[0][0].node if execution.calls[0] else execution.nodes[-1]
        *_, outermost = under_way(execution, walking.time + 1)
        return outermost.frame.current
    for where in execution.attempt.run.trace[:1]:
        for node in reversed(execution.nodes):
            statement = node.statement
            if statement.path == where.path and statement.line <= where.line <= statement.last_line:
                return node
    return None
