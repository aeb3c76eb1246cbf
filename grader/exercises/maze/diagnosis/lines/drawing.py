"""Finds where a program keeps its map, and the write that spoilt a cell or never came."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from grader.diagnosis.dependence import writers
from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import Scores, merged, strongest, suspicion
from grader.exercises.maze.diagnosis.lines.weights import Draw
from grader.exercises.maze.diagnosis.map.cells import returned_rows, wrong_cells
from grader.exercises.maze.diagnosis.mistake import place
from grader.exercises.maze.diagnosis.tracing import WALK, Area, TracedSlip, TracedWalk, WalkSpan
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.languages.tracing import SHARED, Kind
from grader.messages import message
from reference.direction import START, Cell

Numbers = tuple[int, ...]
Reading = Callable[[Numbers, int], Cell]
"""From the numbers in an index or a key, and the maze's width."""

_READINGS: tuple[Reading, ...] = (
    lambda numbers, width: (numbers[-1], numbers[-2]) if len(numbers) > 1 else (-9, -9),
    lambda numbers, width: (numbers[-2], numbers[-1]) if len(numbers) > 1 else (-9, -9),
    lambda numbers, width: (numbers[-1] % width, numbers[-1] // width),
    lambda numbers, width: (numbers[-1] % (width + 1), numbers[-1] // (width + 1)),
)
_MAX_AT_ONCE = 30


class Stroke(NamedTuple):
    node: Node
    cell: Cell
    value: Any
    is_repeated: bool
    """One write has changed several cells."""


@dataclass(frozen=True)
class Canvas:
    name: str
    strokes: dict[TracedWalk, list[Stroke]]
    """Those made between the first call of the maze and the end."""
    makers: list[Node]
    """What created it and filled it, in the first run."""


def find_canvas(executions: Sequence[TracedWalk], read_for_output: set[str]) -> Canvas | None:
    """The container whose changes follow the agent, and from which the text is made."""
    edits = {execution: list(_edits(execution, read_for_output)) for execution in executions}
    votes: Counter[tuple[str, Reading]] = Counter()
    for execution, of_run in edits.items():
        cells, width = cells_stood_on(execution.attempt), execution.attempt.maze.grid.width
        for name, node, numbers, _, _ in of_run:
            for reading in _READINGS:
                x, y = reading(numbers, width)
                distance = abs(x - cells[node.step][0]) + abs(y - cells[node.step][1])
                votes[name, reading] += (distance <= 1) * (3 if name in read_for_output else 1)
    if not votes or votes.most_common(1)[0][1] < 4:
        return None
    name, reading = votes.most_common(1)[0][0]
    strokes = {
        execution: [
            Stroke(node, reading(numbers, execution.attempt.maze.grid.width), value, is_repeated)
            for each, node, numbers, value, is_repeated in of_run
            if each == name
        ]
        for execution, of_run in edits.items()
    }
    first = executions[0]
    history = next((h for h in first.contents.values() if h[-1].name == name), [])
    drawing = {stroke.node.number for of_run in strokes.values() for stroke in of_run}
    makers = {
        c.node.number: c.node for c in history if not c.node.step and c.node.number not in drawing
    }
    return Canvas(name, strokes, list(makers.values()))


def _edits(
    execution: TracedWalk, read_for_output: set[str]
) -> Iterator[tuple[str, Node, Numbers, Any, bool]]:
    for history in execution.contents.values():
        if isinstance(first := history[0].value, dict) and any(k.startswith(SHARED) for k in first):
            continue  # An object of the student's. Its fields have histories of their own.
        if (
            history[0].node.step == history[-1].node.step
            and history[-1].name not in read_for_output
        ):
            continue  # It serves a single step.
        repeats = Counter(change.node.number for change in history if not change.node.step)
        for before, after in pairwise(history):
            is_filling = not after.node.step and repeats[after.node.number] > len(_READINGS)
            if before.value != after.value and not is_filling:
                found = [each for each in _differences(before.value, after.value, ()) if each[0]]
                is_filling = not after.node.step and len(found) > 2
                for numbers, value in () if is_filling else found[:_MAX_AT_ONCE]:
                    yield history[-1].name, after.node, numbers, value, len(found) > 2


def _differences(before: Any, after: Any, path: Numbers) -> Iterator[tuple[Numbers, Any]]:
    if type(before) is type(after) is dict:
        for key, value in after.items():
            if before.get(key) != value:
                yield from _differences(before.get(key), value, path + _numbers(key))
    elif (
        type(before) is type(after)
        and isinstance(after, list | str)
        and len(after) + len(before) > 0
    ):
        if isinstance(after, str) and len(after) < 3:
            yield path, after
            return
        for index, (old, new) in enumerate(zip_longest(before[: len(after)], after)):
            if index >= len(before):
                yield _numbers(new), True
            elif old != new:
                yield from _differences(old, new, (*path, index))
    else:
        yield path, after


def _numbers(value: object) -> Numbers:
    return tuple(map(int, re.findall(r"-?\d{1,6}", str(value)[:60])))


def _floor_value(canvas: Canvas) -> object:
    values = Counter(
        str(stroke.value)
        for execution, strokes in canvas.strokes.items()
        for stroke in strokes
        if stroke.cell in execution.attempt.maze.grid.open_cells
    )
    return values.most_common(1)[0][0] if values else None


def _around(execution: TracedWalk, stroke: Stroke) -> WalkSpan:
    step = stroke.node.step
    return WalkSpan(
        execution, step, (execution.stretch(step)[0], stroke.node.time + 1), [(stroke.node, 1)]
    )


def wrong_stroke(
    executions: Sequence[TracedWalk], canvas: Canvas, trusted: Collection[str]
) -> TracedSlip | None:
    """A wrong cell was last written during the walk, and with the wrong thing."""
    floor, wrong = _floor_value(canvas), []
    for execution in executions:
        attempt = execution.attempt
        cells = wrong_cells(attempt, returned_rows(attempt)) or {}
        latest = {stroke.cell: stroke for stroke in canvas.strokes[execution]}
        for cell, stroke in sorted(latest.items(), key=lambda item: item[1].node.time):
            if cell in cells and (str(stroke.value) == floor) == attempt.maze.grid.is_wall(cell):
                wrong.append((execution, stroke))
    if not wrong:
        return None
    right = [
        _around(execution, stroke)
        for execution, strokes in canvas.strokes.items()
        for stroke in strokes
        if (str(stroke.value) == floor) != execution.attempt.maze.grid.is_wall(stroke.cell)
    ]
    spans = [_around(*each) for each in wrong]
    scores = suspicion(
        spans, right, trusted, lambda m, node: Draw.WRONG_WRITE * (node is m.criteria[0][0])
    )
    execution, stroke = wrong[0]
    why = message(
        "lines.wrong_write",
        line=stroke.node.statement.line,
        cell=place(stroke.cell),
        step=stroke.node.step,
        here=place(cells_stood_on(execution.attempt)[stroke.node.step]),
    )
    return TracedSlip(Area.MAP, spans[0], scores, (why,), step=stroke.node.step)


def missing_stroke(
    executions: Sequence[TracedWalk], canvas: Canvas, trusted: Collection[str]
) -> TracedSlip | None:
    """An open cell that the agent stood on was never written."""
    wrong: list[tuple[Cell, WalkSpan]] = []
    right = []
    for execution, strokes in canvas.strokes.items():
        attempt = execution.attempt
        cells = (execution in executions and wrong_cells(attempt, returned_rows(attempt))) or {}
        written = {stroke.cell for stroke in strokes}
        stood_on = cells_stood_on(attempt, len(execution.steps))
        for cell in dict.fromkeys(stood_on):
            step = stood_on.index(cell)
            start, end = execution.stretch(step)
            span = WalkSpan(execution, step, (max(0, start - 1), end))
            if cell in cells and cell not in written:
                found = writers(execution, canvas.name, execution.nodes[end - 1], end, start)
                span.criteria = [(node, share) for node, share in found if node.time >= start]
                span.criteria.append((execution.nodes[span.window[0]], Draw.ARRIVAL))
                wrong.append((cell, span))
            elif cell in written:
                right.append(span)
    if not wrong:
        return None
    drawn_by = strongest((s.node, 1) for strokes in canvas.strokes.values() for s in strokes)
    callers = (s.node.frame.caller for strokes in canvas.strokes.values() for s in strokes)
    cell, first = wrong[0]
    effects = first.execution.program.effects
    called_by = strongest((n, 1) for n in callers if n and WALK not in effects(n.number))
    drawn_by = merged((drawn_by, 1), (called_by, Draw.CALLER))
    if {cell for cell, _ in wrong} == {START}:
        parts = [
            (_before_the_walking(first.execution, canvas), 1),
            (drawn_by, Draw.WRITES_FOR_START),
        ]
    else:
        parts = [(suspicion([m for _, m in wrong], right, trusted), 1), (drawn_by, Draw.WRITES)]
        if not any(span.step for span in right):
            parts.append((_after_moving(first, trusted), Draw.AFTER_MOVING))
    why = message(
        "lines.never_written", cell=place(cell), step=first.step, name=canvas.name.lstrip(".")
    )
    return TracedSlip(Area.MAP, first, merged(*parts), (why,), step=first.step)


def _after_moving(span: WalkSpan, trusted: Collection[str]) -> Scores:
    """The gap after the position has been set."""
    program = span.execution.program
    moving = [n.number for n in span.nodes if any(w.name in trusted for w in n.statement.writes)]
    scores: Scores = defaultdict(float)
    for number in moving[-1:]:
        outermost = program.lineage(number)[-2:][0]
        is_the_loop = WALK in program.effects(outermost)
        scores[number] = scores[program.within(number if is_the_loop else outermost)[-1]] = 1
    return scores


def _before_the_walking(execution: TracedWalk, canvas: Canvas) -> Scores:
    """The gap between making the map and the first step."""
    program = execution.program
    made = max((node.time for node in canvas.makers), default=0)
    weights = {node: Draw.LAST_MAKER for node in canvas.makers if node.time == made}
    for node in execution.nodes[made : execution.stretch(0)[1]]:
        is_walking = (
            WALK in program.effects(node.number) and node.statement.kind is not Kind.FUNCTION
        )
        weights[node] = max(weights.get(node, 0), 1 if is_walking else Draw.BEFORE_WALKING)
        if is_walking:
            break
    return strongest(weights.items())
