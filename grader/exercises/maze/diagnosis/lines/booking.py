"""The statements that update the position or the heading after a move, or should."""

from collections.abc import Iterable, Iterator

from grader.diagnosis.dependence import Slice, carriers, under_way, writers
from grader.diagnosis.execution import Call, Node
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning
from grader.exercises.maze.diagnosis.lines.tracks import Track, samples
from grader.exercises.maze.diagnosis.lines.weights import Book
from grader.exercises.maze.diagnosis.tracing import WALK, TracedWalk, WalkSpan
from grader.languages.tracing import SHARED, Kind


def booking(
    reckoning: Reckoning, run: int, step: int, track: Track, parts: Iterable[int]
) -> WalkSpan:
    """From before a walk until the program has taken note of it."""
    execution = reckoning.executions[run]
    times = [0, *(time for time, _ in samples(execution, track.phase))]
    # Where the heading was not found, a wrong first move may come of its first value.
    start = 0 if step == 1 and not reckoning.heading else times[step]
    span = WalkSpan(execution, step, (start, times[step + 1]))
    span.criteria = [each for part in parts for each in _setters(span, track, part)]
    if step:
        _weigh_the_choice(span, reckoning)
    if step and track is reckoning.position and reckoning.heading:
        # The new heading is right, but it may have been set too early or too late.
        turning = [
            n
            for n, _ in _setters(span, reckoning.heading, 0)
            if n.results and not any(n is c for c, _ in span.criteria)
        ]
        span.criteria += [(node, Book.TURNING) for node in turning]
        span.innocent = {*span.innocent, *(n for n in span.nodes if n.frame.caller in turning)}
    return span


def movers(execution: TracedWalk, position: Track) -> list[Node]:
    """What changes the position once the walk has begun."""
    names = {position.names_behind(part)[-1] for part in (0, 1)}
    later = (node for node in execution.nodes if node.step and node.statement.operations)
    return [node for node in later if any(w.name in names for w in node.statement.writes)]


def _weigh_the_choice(span: WalkSpan, reckoning: Reckoning) -> None:
    """Whichever way it chose to go, that is the way that it had to take note of."""
    execution, step, program = span.execution, span.step, span.execution.program
    call = execution.steps[step - 1]
    walk, window = call.node, (execution.stretch(step - 1)[0], call.time)
    # A branch that would have set it on the way to another walk is no fault of this one.
    span.criteria = [
        (node, weight)
        for node, weight in span.criteria
        if not (program.is_choice(node.number) and WALK in program.effects(node.number))
    ] or span.criteria
    setters = [node for node, _ in span.criteria if not program.is_choice(node.number)]
    stray = reckoning.stray_after(execution, step)
    if stray is not None:
        for setter in setters:
            span.criteria += [(n, 1) for n in carriers(execution, setter, setter.time, [stray])]
    if stray is None and (converting := _converting(execution, call, reckoning.names)):
        span.criteria += [(node, Book.CONVERTING) for node in (walk, *converting)]
    elif setters:
        span.criteria.append((walk, Book.WALK))
    else:
        # The gap may be anywhere up to the end of the block.
        last = [n for n in span.nodes if n.holder is walk.holder and n.time > walk.time][-1:]
        span.criteria += [
            (walk, 1),
            *((n, Book.END_OF_BLOCK) for n in last if not program.is_choice(n.number)),
        ]
    deciding = Slice(execution, [(walk, 1)], window).relevance
    suspected = {node for node, _ in span.criteria}
    span.innocent = {n for n in deciding if not (n.statement.is_table or n in suspected)}


def _converting(execution: TracedWalk, walk: Call, bearings: set[str]) -> list[Node]:
    """If it chooses a compass direction: the call that has turned that into the walk."""
    handed = execution.direction_carriers(walk)
    frames = {node.frame for node in handed if node.statement.kind is Kind.RETURN}
    since = min((frame.caller.time for frame in frames if frame.caller), default=walk.time)
    nodes = [node for node in execution.nodes[since : walk.time] if node.frame in frames]
    callers = (frame.caller for frame in frames if frame.caller)
    reads = {name for node in (*nodes, *callers) for name in node.statement.reads}
    asks = any(node.statement.calls & {"marks", "isWall", "is_wall"} for node in nodes)
    return [] if asks or reads.isdisjoint(bearings) else nodes


def _setters(span: WalkSpan, track: Track, part: int) -> Iterator[tuple[Node, float]]:
    """What has set that part of the track in this span, or could have."""
    execution, (start, end) = span.execution, span.window
    function, name = track.variables[part]
    reader = execution.nodes[end - 1]
    while reader.frame.function != function and reader.frame.caller:
        reader = reader.frame.caller
    for each in track.names_behind(part):
        found = writers(execution, each, reader, end, start)
        yield from ((node, share) for node, share in found if node.time >= start)
    # A local variable may hide the field that was meant, or the other way round.
    twin = name.removeprefix(SHARED) if name.startswith(SHARED) else SHARED + name
    if twin not in track.names_behind(part):
        yield from (
            (n, Book.TWIN) for n in span.nodes if any(w.name == twin for w in n.statement.writes)
        )
    # Coming back from a call of itself gives a function its earlier values again.
    since = execution.stretch(span.step - 1)[0] if span.step else 0
    for node in (*under_way(execution, min(since, start)), *execution.nodes[since:start]):
        is_back = any(each.frame.function == function and each.time < end for each in node.results)
        if is_back and node.frame.function == function:
            yield node, 1
