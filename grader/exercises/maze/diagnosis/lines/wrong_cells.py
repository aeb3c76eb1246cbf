"""Follows a wrong cell of the map back to the write that spoilt it, or that never came."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from grader.diagnosis.dependence import writers
from grader.diagnosis.suspicion import Scores, merged, strongest, suspicion
from grader.exercises.maze.diagnosis.lines.drawing import Canvas, Stroke
from grader.exercises.maze.diagnosis.lines.slip import Area, TracedSlip
from grader.exercises.maze.diagnosis.lines.weights import Draw
from grader.exercises.maze.diagnosis.map.cells import returned_rows, wrong_cells
from grader.exercises.maze.diagnosis.mistake import place
from grader.exercises.maze.diagnosis.tracing import WALK, TracedWalk, WalkSpan
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.languages.tracing import Kind
from grader.messages import message
from reference.direction import START, Cell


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
