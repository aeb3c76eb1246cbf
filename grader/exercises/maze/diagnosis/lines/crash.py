"""Which lines are behind a result that is no text, and behind an index outside the map."""

from collections import defaultdict
from collections.abc import Set

from grader.diagnosis.dependence import under_way
from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import Scores, merged, strongest, thrower
from grader.exercises.maze.diagnosis.lines.weights import Draw
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.model.run import Ending
from grader.languages.tracing import Kind


def last_statement(execution: TracedWalk) -> Node | None:
    """The one that threw, or the last of a method that returns no text."""
    if execution.attempt.run.ending is not Ending.NOT_A_STRING:
        return thrower(execution, execution.attempt.run.trace)
    walking = execution.calls[0][0].node if execution.calls[0] else execution.nodes[-1]
    *_, outermost = under_way(execution, walking.time + 1)
    return outermost.frame.current


def makers_of_the_result(execution: TracedWalk, last: Node) -> Scores:
    """Where the value that is no text comes from, if that is another function."""
    chain = [last]
    while chain[-1].statement.kind is Kind.RETURN:
        node = chain[-1]
        given = (execution.binding(name, node.frame, node.time) for name in node.statement.reads)
        sources = [node, *(each.node for each in given if each and each.value is None)]
        called = (each for each in reversed(execution.nodes) if each.frame.caller in sources)
        if (result := next(called, None)) is None:
            break
        chain.append(result)
    weights = [(node, 1 if node is chain[-1] else Draw.BESIDE_MAKER) for node in chain]
    return strongest(weights if chain[1:] else ())


def array_at_fault(execution: TracedWalk, node: Node, scores: Scores, bearings: Set[str]) -> Scores:
    """For an index error at the right position: first `node`, and what made its arrays."""
    names = node.statement.reads | {write.name for write in node.statement.writes}
    bindings = (execution.binding(name, node.frame, node.time) for name in sorted(names))
    histories = (execution.contents.get(each.object) for each in bindings if each)
    makers = [h[0].node for h in histories if h and isinstance(h[0].value, list)]
    sized = [each for each in makers if each.statement.calls or not each.statement.is_table]
    statements = execution.program.statements
    others = {
        n: s for n, s in scores.items() if bearings.isdisjoint(w.name for w in statements[n].writes)
    }
    first = strongest((each, 1) for each in (node, *sized))
    return merged((first, 1), (defaultdict(float, others), Draw.BESIDE_MAKER))
