"""Which lines are behind a wrong map, once the position is known to be right."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from grader.diagnosis.clue import place
from grader.diagnosis.lines.dependence import Slice, writers
from grader.diagnosis.lines.drawing import Canvas, Stroke, find_canvas
from grader.diagnosis.lines.execution import Execution, Node
from grader.diagnosis.lines.program import WALK
from grader.diagnosis.lines.slip import Area, Slip
from grader.diagnosis.lines.suspicion import Moment, Scores, merged, strongest, suspicion
from grader.diagnosis.map.cells import returned_rows, symbol_clues, wrong_cells
from grader.diagnosis.map.shape import shape_clues
from grader.diagnosis.map.text import format_clues
from grader.diagnosis.trail import cells_stood_on
from grader.languages.tracing import Kind
from grader.messages import message
from reference.direction import START, Cell
from reference.grid import OPEN, WALL

_AXES = ("transposed", "size_swapped", "mirrored", "rotated", "shifted")


def map_slip(
    wrong: Sequence[Execution],
    executions: Sequence[Execution],
    trusted: Collection[str],
    knows_position: bool,
) -> Slip | None:
    """`wrong` are the complete traces of those runs whose map is wrong."""
    first = wrong[0]
    output = _output(first)
    read = {name for node in output for name in node.statement.reads}
    canvas = find_canvas([first, *(each for each in executions if each is not first)], read)
    ending = Moment(first, len(first.walks), first.stretch(len(first.walks)))
    codes = {clue.code for clue in format_clues(first.attempt) + shape_clues(first.attempt)}
    cells = wrong_cells(first.attempt, returned_rows(first.attempt))
    has_a_name = bool(codes or symbol_clues(first.attempt))
    if not (knows_position or has_a_name):
        return None
    if canvas and (shared := [s for s in canvas.strokes[first] if s.is_repeated]):
        why = message("lines.many_cells", name=canvas.name.lstrip("."))
        return Slip(
            Area.MAP,
            ending,
            strongest([(shared[0].node, 0.6), *((n, 1) for n in canvas.makers)]),
            (why,),
        )
    for finder in (_wrong_stroke, _missing_stroke):
        if canvas and cells and not has_a_name and (slip := finder(wrong, canvas, trusted)):
            return slip
    symbols = set(cells.values()) if cells and not codes else set()
    return Slip(Area.MAP, ending, _by_role(first, output, canvas, codes, symbols))


def _output(execution: Execution) -> list[Node]:
    """What turns the map into text: all that ran after the walking was over."""
    program = execution.program

    def is_walking(node: Node) -> bool:
        loops = (n for n in program.lineage(node.number) if program.statements[n].kind is Kind.LOOP)
        return any(WALK in program.effects(number) for number in (node.number, *loops))

    start = execution.stretch(len(execution.walks))[0]
    times = [call.time for call in execution.calls[-1]]
    times += [node.time + 1 for node in execution.nodes[start:] if is_walking(node)]
    return execution.nodes[max([start, *times]) :]


def _by_role(
    execution: Execution,
    output: Collection[Node],
    canvas: Canvas | None,
    codes: set[str],
    symbols: set[str],
) -> Scores:
    """No single write is wrong. So it is the size, a symbol, the indices or the text."""
    makers = canvas.makers if canvas else []
    strokes = [stroke.node for stroke in canvas.strokes[execution]] if canvas else []
    start = min((node.time for node in output), default=0)
    cone = Slice(
        execution,
        [(node, 1) for node in (*output, *makers, *strokes[:1])],
        (0, len(execution.nodes)),
    )
    setting_up = [node for node in cone.relevance if not node.step and node.time < start]
    is_about_axes = not codes.isdisjoint(_AXES)
    weights: defaultdict[Node, float] = defaultdict(float)
    for node in output:
        is_loop = node.statement.kind is Kind.LOOP
        weights[node] = 0.9 if is_loop and not symbols else 0.6
        if codes == {"wrong_format"} and node.statement.texts - {WALL, OPEN}:
            weights[node] = 1
    if codes != {"wrong_format"}:
        for node in setting_up:
            is_a_size = not node.statement.calls.isdisjoint(("width", "height"))
            weights[node] = (
                0.25 if symbols or not is_a_size else 1 if "size_swapped" in codes else 0.7
            )
        for node in makers:
            weights[node] = 0.8
            if node.holder and node.holder.statement.kind is Kind.LOOP:
                weights[node.holder] = 0.65
        for node in strokes:
            weights[node] = 0.85 if is_about_axes else 0.25
    for node in (*output, *setting_up, *makers, *strokes):
        if not node.statement.texts.isdisjoint(symbols):
            weights[node] += 0.4 if symbols & {WALL, OPEN} else 2
    return strongest(weights.items())


def _floor_value(canvas: Canvas) -> object:
    values = Counter(
        str(stroke.value)
        for execution, strokes in canvas.strokes.items()
        for stroke in strokes
        if stroke.cell in execution.attempt.maze.grid.open_cells
    )
    return values.most_common(1)[0][0] if values else None


def _around(execution: Execution, stroke: Stroke) -> Moment:
    step = stroke.node.step
    return Moment(
        execution, step, (execution.stretch(step)[0], stroke.node.time + 1), [(stroke.node, 1)]
    )


def _wrong_stroke(
    executions: Sequence[Execution], canvas: Canvas, trusted: Collection[str]
) -> Slip | None:
    """A wrong cell was last written during the walk, and with the wrong thing."""
    floor, wrong = _floor_value(canvas), []
    for execution in executions:
        attempt = execution.attempt
        cells = wrong_cells(attempt, returned_rows(attempt)) or {}
        for cell, stroke in {stroke.cell: stroke for stroke in canvas.strokes[execution]}.items():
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
    moments = [_around(*each) for each in wrong]
    scores = suspicion(moments, right, trusted, lambda m, node: 0.1 * (node is m.criteria[0][0]))
    execution, stroke = wrong[0]
    why = message(
        "lines.wrong_write",
        line=stroke.node.statement.line,
        cell=place(stroke.cell),
        step=stroke.node.step,
        here=place(cells_stood_on(execution.attempt)[stroke.node.step]),
    )
    return Slip(Area.MAP, moments[0], scores, (why,), step=stroke.node.step)


def _missing_stroke(
    executions: Sequence[Execution], canvas: Canvas, trusted: Collection[str]
) -> Slip | None:
    """An open cell that the agent stood on was never written."""
    wrong: list[tuple[Cell, Moment]] = []
    right = []
    after_moving: list[tuple[Node, float]] = []
    for execution, strokes in canvas.strokes.items():
        attempt = execution.attempt
        cells = (execution in executions and wrong_cells(attempt, returned_rows(attempt))) or {}
        written = {stroke.cell for stroke in strokes}
        stood_on = cells_stood_on(attempt, len(execution.walks))
        for cell in dict.fromkeys(stood_on):
            step = stood_on.index(cell)
            start, end = execution.stretch(step)
            moment = Moment(execution, step, (max(0, start - 1), end))
            if cell in cells and cell not in written:
                found = writers(execution, canvas.name, execution.nodes[end - 1], end, start)
                moment.criteria = [(node, share) for node, share in found if node.time >= start]
                moment.criteria.append((execution.nodes[moment.window[0]], 0.6))
                # A cell is best entered right where the position has been set.
                moved = [
                    n for n in moment.nodes if any(w.name in trusted for w in n.statement.writes)
                ]
                after_moving += [(node, 1) for node in moved[-1:]]
                wrong.append((cell, moment))
            elif cell in written:
                right.append(moment)
    if not wrong:
        return None
    drawn_by = strongest((s.node, 1) for strokes in canvas.strokes.values() for s in strokes)
    cell, first = wrong[0]
    if {cell for cell, _ in wrong} == {START}:
        parts = [(_before_the_walking(first.execution, canvas), 1), (drawn_by, 0.9)]
    else:
        parts = [(suspicion([m for _, m in wrong], right, trusted), 1), (drawn_by, 0.8)]
        if not any(moment.step for moment in right):
            parts.append((strongest(after_moving), 1.4))
    why = message(
        "lines.never_written", cell=place(cell), step=first.step, name=canvas.name.lstrip(".")
    )
    return Slip(Area.MAP, first, merged(*parts), (why,), step=first.step)


def _before_the_walking(execution: Execution, canvas: Canvas) -> Scores:
    """The gap between making the map and the first step."""
    program = execution.program
    made = max((node.time for node in canvas.makers), default=0)
    weights = {node: 0.9 for node in canvas.makers if node.time == made}
    for node in execution.nodes[made : execution.stretch(0)[1]]:
        is_walking = (
            WALK in program.effects(node.number) and node.statement.kind is not Kind.FUNCTION
        )
        weights[node] = max(weights.get(node, 0), 1 if is_walking else 0.5)
        if is_walking:
            break
    return strongest(weights.items())
