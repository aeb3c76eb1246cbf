"""Which lines are behind a wrong map, once the position is known to be right."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from grader.diagnosis.dependence import Slice
from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import Scores, strongest
from grader.exercises.maze.diagnosis.lines.drawing import Canvas, find_canvas
from grader.exercises.maze.diagnosis.lines.slip import Area, Slip
from grader.exercises.maze.diagnosis.lines.wrong_cells import missing_stroke, wrong_stroke
from grader.exercises.maze.diagnosis.map.cells import returned_rows, symbol_clues, wrong_cells
from grader.exercises.maze.diagnosis.map.shape import shape_clues
from grader.exercises.maze.diagnosis.map.text import format_clues
from grader.exercises.maze.diagnosis.tracing import WALK, TracedWalk, WalkSpan
from grader.languages.tracing import Kind
from grader.messages import message
from reference.grid import OPEN, WALL

_AXES = ("transposed", "size_swapped", "mirrored", "rotated", "shifted")


def map_slip(
    wrong: Sequence[TracedWalk],
    executions: Sequence[TracedWalk],
    trusted: Collection[str],
    knows_position: bool,
) -> Slip | None:
    """`wrong` are the complete traces of those runs whose map is wrong."""
    first = wrong[0]
    output = _output(first)
    read = {name for node in output for name in node.statement.reads}
    canvas = find_canvas([first, *(each for each in executions if each is not first)], read)
    ending = WalkSpan(first, len(first.steps), first.stretch(len(first.steps)))
    codes = {clue.code for clue in format_clues(first.attempt) or shape_clues(first.attempt)}
    cells = wrong_cells(first.attempt, returned_rows(first.attempt))
    has_a_name = bool(codes or symbol_clues(first.attempt))
    if cells and not (knows_position or has_a_name):
        # Nothing follows the true walk. What comes after a walk is worth an edit, at least.
        booking = (
            first.nodes[first.steps[0].time : first.at_first_calls[1][0]] if first.steps[1:] else []
        )
        guesses = strongest([*((node, 1) for node in booking), *((node, 0.7) for node in output)])
        return Slip(Area.MAP, ending, guesses, is_a_guess=True)
    if (
        canvas
        and not has_a_name
        and (shared := [s for s in canvas.strokes[first] if s.is_repeated])
    ):
        why = message("lines.many_cells", name=canvas.name.lstrip("."))
        scores = strongest([(shared[0].node, 0.6), *((node, 1) for node in canvas.makers)])
        return Slip(Area.MAP, ending, scores, (why,))
    for finder in (wrong_stroke, missing_stroke):
        if (
            canvas
            and cells
            and knows_position
            and not has_a_name
            and (slip := finder(wrong, canvas, trusted))
        ):
            return slip
    symbols = set(cells.values()) if cells and not codes else set()
    return Slip(Area.MAP, ending, _by_role(first, output, canvas, codes, symbols))


def _output(execution: TracedWalk) -> list[Node]:
    """What turns the map into text: all that ran after the walking was over."""
    program = execution.program

    def is_walking(node: Node) -> bool:
        loops = (n for n in program.lineage(node.number) if program.statements[n].kind is Kind.LOOP)
        return any(WALK in program.effects(number) for number in (node.number, *loops))

    start = execution.stretch(len(execution.steps))[0]
    times = [call.time for call in execution.calls[-1]]
    times += [node.time + 1 for node in execution.nodes[start:] if is_walking(node)]
    return execution.nodes[max([start, *times]) :]


def _by_role(
    execution: TracedWalk,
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
    is_ragged = len(set(map(len, returned_rows(execution.attempt)))) > 1
    weights: defaultdict[Node, float] = defaultdict(float)
    for node in output:
        is_loop = node.statement.kind is Kind.LOOP
        weights[node] = 0.9 if is_loop and not symbols else 0.6
        if codes == {"wrong_format"} and node.statement.texts - {WALL, OPEN}:
            weights[node] = 1
    if codes != {"wrong_format"}:
        for node in setting_up:
            is_a_size = not (symbols or node.statement.calls.isdisjoint(("width", "height")))
            weights[node] = (1 if "size_swapped" in codes else 0.7) if is_a_size else 0.25
        for node in makers:
            weights[node] = 0.8
            if node.holder and node.holder.statement.kind is Kind.LOOP:
                weights[node.holder] = 0.65
        for node in strokes:
            weights[node] = 0.85 if is_about_axes else 1 if is_ragged else 0.25
    for node in cone.relevance if "size_swapped" in codes else ():
        if node.step and not node.statement.calls.isdisjoint(("width", "height")):
            weights[node] = max(weights[node], 0.6) + 0.5
    for node in (*output, *setting_up, *makers, *strokes):
        if not node.statement.texts.isdisjoint(symbols):
            weights[node] += 0.4 if symbols & {WALL, OPEN} else 2
    if canvas and any(n.statement.texts & (symbols - {WALL, OPEN}) for n in setting_up):
        # A filler may have been meant to become a wall when the map is read.
        readers = [node for node in output if canvas.name in node.statement.reads]
        weights.update(dict.fromkeys(readers[-1:], 0.85 * max(weights.values())))
    return strongest(weights.items())
