"""What the replay's debugger shows of a traced run."""

from collections.abc import Sequence

from grader.diagnosis.execution import Node
from grader.diagnosis.variables import THEN, label_of, variables_in
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning
from grader.exercises.maze.diagnosis.lines.tracks import Track, parts_of, samples
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import cells_stood_on, headings
from grader.exercises.maze.model.trace import Trace, TracedStep
from grader.languages.tracing import SHARED, Kind
from grader.model.run import Location
from reference.direction import START, Cell


def trace_for_replay(
    reckoning: Reckoning,
    execution: TracedWalk,
    accused: Sequence[Location],
    *,
    origin_is_wrong: bool,
) -> Trace:
    run, position, heading = (
        reckoning.executions.index(execution),
        reckoning.position,
        reckoning.heading,
    )
    cells = cells_stood_on(execution.attempt, len(execution.steps))
    faced = headings(execution.attempt, len(execution.steps))
    position_names, heading_names = _labels(position, execution), _labels(heading, execution)
    steps = []
    for step, cell in enumerate(cells):
        believed = _believed_position(reckoning, run, step, raw=origin_is_wrong)
        values = heading.values[run][step : step + 1] if heading else []
        facing = (reckoning.compass or {}).get(values[0]) if values else None
        wrong = list(heading_names) if values not in ([], [None]) and facing != faced[step] else []
        if believed:
            wrong += [n for n, b, t in zip(position_names, believed, cell, strict=True) if b != t]
        start, end = execution.stretch(step)
        nodes = execution.nodes[start:end]
        bearings = _bearings(position, execution, step) | _bearings(heading, execution, step)
        used = variables_in(execution, nodes, end, accused)
        for label in bearings.keys() & used.keys():
            # The lines may also have read the value from before, or have set the next one.
            is_among = bearings[label] in used[label].split(THEN)
            bearings[label] = used[label] if is_among else bearings[label] + THEN + used[label]
        variables = tuple((bearings | {k: v for k, v in used.items() if k not in bearings}).items())
        lines = _lines([*nodes, *(walk.node for walk in execution.steps[step : step + 1])])
        steps.append(TracedStep(lines, variables, believed, facing, tuple(dict.fromkeys(wrong))))
    return Trace(tuple(steps), *(tuple(dict.fromkeys(n)) for n in (position_names, heading_names)))


def _labels(track: Track | None, execution: TracedWalk) -> list[str]:
    """Of the very parts that hold it, such as `robot.x` or `self.pos[0]`."""
    return [
        label_of(name, execution.program) + label.removeprefix(name.removeprefix(SHARED))
        for name, label in (zip(track.names, track.labels, strict=True) if track else ())
    ]


def _bearings(track: Track | None, execution: TracedWalk, step: int) -> dict[str, str]:
    """What the variables hold once the program has taken note of that walk."""
    found = {}
    for _, state in samples(execution, track.phase)[step : step + 1] if track else ():
        assert track
        for variable, own, label in zip(
            track.variables, track.labels, _labels(track, execution), strict=True
        ):
            parts = dict(parts_of(state[variable])) if variable in state else {}
            if (path := own.removeprefix(variable[1].removeprefix(SHARED))) in parts:
                found[label] = execution.notation(parts[path])
    return found


def _believed_position(reckoning: Reckoning, run: int, step: int, *, raw: bool) -> Cell | None:
    """Unless `raw`, the program may count from any origin."""
    values = reckoning.position.values[run] if reckoning.position else []
    if step >= len(values) or values[step] is None:
        return None
    (x, y), (x0, y0) = values[step], START if raw else values[0] or START
    return x - x0 + START[0], y - y0 + START[1]


def _lines(nodes: list[Node]) -> tuple[tuple[str, int], ...]:
    statements = (n.statement for n in reversed(nodes) if n.statement.kind is not Kind.FUNCTION)
    return tuple(dict.fromkeys((each.path, each.line) for each in statements))[::-1]
