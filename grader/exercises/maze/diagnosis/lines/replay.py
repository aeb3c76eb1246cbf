"""What the replay's debugger shows of a traced run."""

from typing import Any

from grader.diagnosis.execution import State
from grader.diagnosis.program import Program
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning
from grader.exercises.maze.diagnosis.lines.tracks import Phase, samples
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import cells_stood_on, headings
from grader.exercises.maze.model.trace import Trace, TracedStep
from grader.languages.tracing import SHARED, Kind
from reference.direction import START, Cell

MAX_VARIABLES = 12
MAX_CHARACTERS = 60


def trace_for_replay(
    reckoning: Reckoning, execution: TracedWalk, *, origin_is_wrong: bool
) -> Trace:
    run, position, heading = (
        reckoning.executions.index(execution),
        reckoning.position,
        reckoning.heading,
    )
    states = [
        state for _, state in samples(execution, position.phase if position else Phase.BY_NEXT_CALL)
    ]
    position_names, heading_names = (
        tuple(dict.fromkeys(name.removeprefix(SHARED) for name in track.names)) if track else ()
        for track in (position, heading)
    )
    cells = cells_stood_on(execution.attempt, len(execution.steps))
    faced = headings(execution.attempt, len(execution.steps))
    steps = []
    for step, cell in enumerate(cells):
        believed = _believed_position(reckoning, run, step, raw=origin_is_wrong)
        values = heading.values[run][step : step + 1] if heading else []
        facing = (reckoning.compass or {}).get(values[0]) if values else None
        wrong = [
            name for name in heading_names if values not in ([], [None]) and facing != faced[step]
        ]
        if position and believed:
            wrong += [n for n, b, t in zip(position.names, believed, cell, strict=True) if b != t]
        state = states[step] if step < len(states) else execution.at_end
        variables = _variables(state, execution.program, (*position_names, *heading_names))
        names = tuple(dict.fromkeys(name.removeprefix(SHARED) for name in wrong))
        steps.append(TracedStep(_lines(execution, step), variables, believed, facing, names))
    return Trace(tuple(steps), position_names, heading_names)


def _believed_position(reckoning: Reckoning, run: int, step: int, *, raw: bool) -> Cell | None:
    """Unless `raw`, the program may count from any origin."""
    values = reckoning.position.values[run] if reckoning.position else []
    if step >= len(values) or values[step] is None:
        return None
    (x, y), (x0, y0) = values[step], START if raw else values[0] or START
    return x - x0 + START[0], y - y0 + START[1]


def _lines(execution: TracedWalk, step: int) -> tuple[tuple[str, int], ...]:
    nodes = execution.nodes[slice(*execution.stretch(step))]
    nodes += [walk.node for walk in execution.steps[step : step + 1]]
    statements = (n.statement for n in reversed(nodes) if n.statement.kind is not Kind.FUNCTION)
    return tuple(dict.fromkeys((each.path, each.line) for each in statements))[::-1]


def _variables(
    state: State, program: Program, first: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    """Position and heading, then those that change. A map or a table would not fit."""
    shown = {}
    for (_, name), value in state.items():
        label, text = name.removeprefix(SHARED), show(value, program)
        if label in first or (
            len(text) <= MAX_CHARACTERS and "…" not in text and program.varies(name)
        ):
            shown[label] = text[:MAX_CHARACTERS]
    return tuple(sorted(shown.items(), key=lambda item: item[0] not in first)[:MAX_VARIABLES])


def show(value: Any, program: Program) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(show(each, program) for each in value[: MAX_CHARACTERS // 2])}]"
    if isinstance(value, dict):
        items = list(value.items())[: MAX_CHARACTERS // 2]
        return f"{{{', '.join(f'{key.lstrip(SHARED)}: {show(v, program)}' for key, v in items)}}}"
    if isinstance(value, str):
        return (
            value[: MAX_CHARACTERS + 1]
            if value.isidentifier()
            else repr(value[:MAX_CHARACTERS]).replace("`", "'")
        )
    return program.constants.get(repr(value), repr(value))
