"""The statements by which a program takes note of one walk, or should."""

from collections.abc import Iterable, Iterator

from grader.diagnosis.lines.belief import Track, samples
from grader.diagnosis.lines.dependence import Slice, under_way, writers
from grader.diagnosis.lines.execution import Node
from grader.diagnosis.lines.reckoning import Reckoning
from grader.diagnosis.lines.suspicion import Moment
from grader.languages.tracing import SHARED


def booking(
    reckoning: Reckoning, run: int, step: int, track: Track, parts: Iterable[int]
) -> Moment:
    """From before a walk until the program has taken note of it."""
    execution = reckoning.executions[run]
    times = [0, *(time for time, _ in samples(execution, track.phase))]
    moment = Moment(execution, step, (times[step], times[step + 1]))
    moment.criteria = [each for part in parts for each in _setters(moment, track, part)]
    if step:
        walk = execution.walks[step - 1].node
        deciding = Slice(execution, [(walk, 1)], (execution.stretch(step - 1)[0], walk.time + 1))
        argument = Slice(execution, [(walk, 1)], (walk.time, execution.walks[step - 1].time))
        reads = {
            name
            for node in argument.relevance
            if node.time >= walk.time
            for name in node.statement.reads
        }
        if walk.results and not reads.isdisjoint(reckoning.names):
            # It chooses a compass direction, and may have turned that into the wrong walk.
            moment.criteria += [(node, 0.9) for node in (walk, *walk.results)]
        else:
            # Whichever way it chose to go, that is the way that it had to take note of.
            is_set = any(not execution.program.is_choice(n.number) for n, _ in moment.criteria)
            moment.criteria.append((walk, 0.4 if is_set else 1))
            moment.innocent = {n for n in deciding.relevance if not n.statement.is_table} - {
                node for node, _ in moment.criteria
            }
    if step and track is reckoning.position and reckoning.heading:
        # The new heading is right, but it may have been set too early or too late.
        turning = [
            n
            for n, _ in _setters(moment, reckoning.heading, 0)
            if n.results and not any(n is c for c, _ in moment.criteria)
        ]
        moment.criteria += [(node, 0.7) for node in turning]
        moment.innocent = {
            *moment.innocent,
            *(n for n in moment.nodes if n.frame.caller in turning),
        }
    return moment


def _setters(moment: Moment, track: Track, part: int) -> Iterator[tuple[Node, float]]:
    """What has set that part of the track in this moment, or could have."""
    execution, (start, end) = moment.execution, moment.window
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
            (n, 0.9) for n in moment.nodes if any(w.name == twin for w in n.statement.writes)
        )
    # Coming back from a call of itself gives a function its earlier values again.
    for node in under_way(execution, start):
        if (
            node.frame is reader.frame
            and node.results
            and node.results[-1].frame.function == function
        ):
            yield node, 1
