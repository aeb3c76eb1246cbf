"""Follows a wrong value or a wrong call back to the statements that it came from."""

import heapq
from collections.abc import Collection, Iterable, Iterator

from grader.diagnosis.execution import Execution, Node, until
from grader.diagnosis.program import JUMP
from grader.diagnosis.weights import Passes
from grader.languages.tracing import OPAQUE, Kind, Write

_MAX_NODES = 400
_LOOK_BACK = 150
_MAX_HANDS = 8
_RESULTS = (Kind.RETURN, Kind.VALUE)


class Slice:
    """The statements that `criteria` depend on, each with a relevance up to 1."""

    def __init__(
        self,
        execution: Execution,
        criteria: Iterable[tuple[Node, float]],
        window: tuple[int, int],
        trusted: Collection[str] = (),
    ) -> None:
        """`trusted` names the variables that were right when the window began."""
        self._execution, self._trusted = execution, trusted
        self._start, self._end = window
        self._unfinished = set(under_way(execution, self._start))
        self.relevance: dict[Node, float] = {}
        self.flows: list[tuple[Node, Node]] = []
        """Who used a value, and who made it."""
        pending = [(-weight, node.time) for node, weight in criteria]
        heapq.heapify(pending)
        while pending and len(self.relevance) < _MAX_NODES:
            negative, time = heapq.heappop(pending)
            if (node := execution.nodes[time]) in self.relevance or -negative < Passes.FAINT:
                continue
            self.relevance[node] = -negative
            for source, share, is_data in self._sources(node):
                if source.time >= self._end:
                    continue
                if not (self.is_current(source) or source.statement.is_table):
                    share *= Passes.EARLIER
                if is_data:
                    self.flows.append((node, source))
                heapq.heappush(pending, (negative * share, source.time))

    def is_current(self, node: Node) -> bool:
        return node.time >= self._start or node in self._unfinished

    def _sources(self, node: Node) -> Iterator[tuple[Node, float, bool]]:
        execution, program = self._execution, self._execution.program
        if node.holder:
            passes_values = node.statement.kind is Kind.FUNCTION and bool(node.statement.writes)
            yield node.holder, Passes.DATA if passes_values else Passes.CONTROL, passes_values
        for earlier in self._before(node):
            if program.is_choice(earlier.number) and JUMP in program.effects(earlier.number):
                yield earlier, Passes.CONTROL, False
        for result in node.results:
            if result.statement.kind is Kind.VALUE or JUMP in program.effects(
                result.frame.function
            ):
                yield result, Passes.DATA, True
        for name in sorted(node.statement.reads):
            for source, share in writers(execution, name, node, node.time, self._start):
                if source.time >= self._start or name not in self._trusted:
                    yield source, share, True
            yield from ((other, Passes.DATA, True) for other in self._fellow_readers(name, node))
        actions = {program.watched.answered_by.get(name) for name in node.statement.calls}
        if any(actions):
            for call in execution.calls[node.step]:
                if call.name in actions and call.time <= node.time:
                    yield call.node, Passes.CONTROL, True

    def _fellow_readers(self, name: str, node: Node) -> Iterator[Node]:
        """A local that keeps its first value lacks an update, likely where it was last compared."""
        binding = self._execution.binding(name, node.frame, node.time)
        if (
            node.frame.function < 0
            or not binding
            or type(binding.value) is not int
            or binding.node.statement.reads
            or binding.node.statement.kind is Kind.FUNCTION
        ):
            return
        program = self._execution.program
        statements = (program.statements[n] for n in program.within(node.frame.function))
        if (
            node.frame is binding.node.frame
            and sum(Write(name) in s.writes for s in statements) == 1
        ):
            since = (each for each in self._before(node) if each.time >= binding.time)
            yield from (each for each in since if name in each.statement.reads)

    def _before(self, node: Node) -> Iterator[Node]:
        """What ran in the same call since the statement that holds it."""
        earlier = node.previous
        for _ in range(_LOOK_BACK):
            if earlier is None or earlier is node.holder or earlier.time < self._start:
                return
            yield earlier
            earlier = earlier.previous


def carriers(
    execution: Execution, node: Node, time: int, values: Collection[object]
) -> Iterator[Node]:
    """What handed on the value that `node` used at that time, back to where it was made."""
    for _ in range(_MAX_HANDS):
        reads = (execution.binding(name, node.frame, node.time) for name in node.statement.reads)
        given = [b for b in reads if b and type(b.value) in (int, str) and b.value in values]
        returns = [n for n in node.results if n.statement.kind in _RESULTS and n.time < time]
        if node.statement.kind is Kind.FUNCTION and node.holder:
            node, time = node.holder, node.time
        elif returns:
            node = returns[-1]
        elif given and node.statement.operations <= 1:
            time, node, *_ = max(given, key=lambda binding: binding.time)
        else:
            return
        yield node


def under_way(execution: Execution, time: int) -> Iterator[Node]:
    node = execution.nodes[time - 1] if time else None
    while node:
        yield node
        node = node.frame.caller


def writers(
    execution: Execution, name: str, reader: Node, time: int, start: int
) -> Iterator[tuple[Node, float]]:
    """What gave a variable its value, and the branches since `start` that could have."""
    binding = execution.binding(name, reader.frame, time)
    since = start
    if binding and binding.value == OPAQUE:
        return
    if binding:
        yield binding.node, Passes.DATA
        changes = until(execution.contents.get(binding.object, []), time)
        # Of the many writes to a table or a map, each statement's last one stands for all.
        for node in {change.node.number: change.node for change in changes}.values():
            yield node, Passes.DATA
        since = max(start, binding.time)
    program = execution.program
    for node in execution.nodes[max(since, time - _LOOK_BACK) : time]:
        if program.is_choice(node.number) and name in program.effects(node.number):
            yield node, Passes.SKIPPED
