"""Which lines are behind a wrong map, once the position is known to be right."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from grader.diagnosis.dependence import Slice
from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import Scores, merged, strongest
from grader.exercises.maze.diagnosis.lines.booking import movers
from grader.exercises.maze.diagnosis.lines.drawing import (
    Canvas,
    find_canvas,
    missing_stroke,
    wrong_stroke,
)
from grader.exercises.maze.diagnosis.lines.idle import idle_nodes, prints
from grader.exercises.maze.diagnosis.lines.tracks import Track
from grader.exercises.maze.diagnosis.lines.weights import Draw
from grader.exercises.maze.diagnosis.map.cells import returned_rows, symbol_mistakes, wrong_cells
from grader.exercises.maze.diagnosis.map.shape import format_mistakes, shape_mistakes
from grader.exercises.maze.diagnosis.tracing import WALK, Area, TracedSlip, TracedWalk, WalkSpan
from grader.languages.tracing import Kind
from grader.messages import message
from grader.model.run import Location

_AXES = ("transposed", "size_swapped", "mirrored", "rotated", "shifted")


def map_slip(
    wrong: Sequence[TracedWalk],
    executions: Sequence[TracedWalk],
    trusted: Collection[str],
    position: Track | None,
) -> TracedSlip | None:
    """`wrong` are the complete traces of those runs whose map is wrong."""
    first = wrong[0]
    output = _output(first)
    read = {name for node in output for name in node.statement.reads}
    canvas = find_canvas([first, *(each for each in executions if each is not first)], read)
    ending = WalkSpan(first, len(first.steps), first.stretch(len(first.steps)))
    codes = {
        mistake.code for mistake in format_mistakes(first.attempt) or shape_mistakes(first.attempt)
    }
    cells = wrong_cells(first.attempt, returned_rows(first.attempt))
    if output and not first.attempt.drawn:
        # Whatever the map holds, it does not get into the result.
        handing = output[-1], *filter(prints, output)
        weights = [*((node, Draw.OUTPUT) for node in output), *((node, 1) for node in handing)]
        return TracedSlip(Area.MAP, ending, strongest(weights))
    has_a_name = bool(codes or symbol_mistakes(first.attempt))
    is_one_row = len(set(returned_rows(first.attempt))) == 1
    if cells and not (position or has_a_name or is_one_row):
        # Nothing follows the true walk. What comes after a walk is worth an edit, at least.
        booking = (
            first.nodes[first.steps[0].time : first.at_first_calls[1][0]] if first.steps[1:] else []
        )
        guesses = strongest(
            [*((node, 1) for node in booking), *((node, Draw.GUESSED_OUTPUT) for node in output)]
        )
        return TracedSlip(Area.MAP, ending, guesses, is_a_guess=True)
    if (
        canvas
        and not has_a_name
        and len({s.node for s in canvas.strokes[first] if s.is_repeated}) > 1
    ):
        # One such write may only have shown a filling that the trace did not see.
        shared = [stroke for stroke in canvas.strokes[first] if stroke.is_repeated]
        why = message("lines.many_cells", name=canvas.name.lstrip("."))
        earlier = first.nodes[: shared[0].node.time]
        writing = [n for n in earlier if any(w.name == canvas.name for w in n.statement.writes)]
        makers = canvas.makers or writing  # The map may be made only after the walk.
        scores = strongest([(shared[0].node, Draw.SHARED_WRITE), *((node, 1) for node in makers)])
        return TracedSlip(Area.MAP, ending, scores, (why,))
    for finder in (wrong_stroke, missing_stroke):
        is_comparable = cells and position and not has_a_name
        if canvas and is_comparable and (slip := finder(wrong, canvas, trusted)):
            return slip
    # As the program's own literals have them.
    symbols = set(
        map(first.attempt.maze.symbols.write, cells.values() if cells and not codes else ())
    )
    scores = _by_role(first, output, canvas, codes, symbols)
    if position and "transposed" in codes:
        # The axes may as well be exchanged where the position moves.
        scores.update(strongest((node, Draw.MOVER) for node in movers(first, position)))
    if not has_a_name:
        idle = idle_nodes(WalkSpan(first, 0, (0, len(first.nodes))))
        scores = merged((scores, 1), (strongest((node, 1) for node in idle), Draw.IDLE))
    return TracedSlip(Area.MAP, ending, scores, gap=_end_of_a_row(first, output))


def _end_of_a_row(execution: TracedWalk, output: Sequence[Node]) -> list[Location]:
    """If the text has no line break at all: the closing braces of the loops that make it."""
    statements = execution.program.statements
    loops = [node.number for node in output if node.statement.kind is Kind.LOOP]
    is_one_line = any(each.variant == "one_line" for each in format_mistakes(execution.attempt))
    if not (loops and is_one_line):
        return []
    last = max(execution.program.within(loops[0]))
    end = min((each.line for each in statements[last + 1 : last + 2]), default=0)
    return [Location(statements[last].path, n) for n in range(statements[last].last_line + 1, end)][
        :3
    ]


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
    usual = set(execution.attempt.maze.symbols)
    makers = canvas.makers if canvas else []
    strokes = [stroke.node for stroke in canvas.strokes[execution]] if canvas else []
    start = min((node.time for node in output), default=0)
    read = {name for node in output for name in node.statement.reads}
    # Writes that go astray do not follow the agent, but the text is still made of them.
    strokes = strokes or [
        node
        for node in execution.nodes[:start]
        if node.step and any(w.in_part and w.name in read for w in node.statement.writes)
    ]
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
        weights[node] = Draw.OUTPUT_LOOP if is_loop and not symbols else Draw.OUTPUT
        if codes == {"wrong_format"} and node.statement.texts - usual:
            weights[node] = 1
    if codes != {"wrong_format"}:
        for node in setting_up:
            is_a_size = not (symbols or node.statement.calls.isdisjoint(("width", "height")))
            weights[node] = (
                (1 if "size_swapped" in codes else Draw.SIZE) if is_a_size else Draw.UNLIKELY
            )
        for node in makers:
            weights[node] = Draw.MAKER
            if node.holder and node.holder.statement.kind is Kind.LOOP:
                weights[node.holder] = Draw.MAKER_LOOP
        for node in strokes:
            weights[node] = Draw.INDICES if is_about_axes else 1 if is_ragged else Draw.UNLIKELY
    for node in cone.relevance if "size_swapped" in codes else ():
        if node.step and not node.statement.calls.isdisjoint(("width", "height")):
            weights[node] = max(weights[node], Draw.OUTPUT) + Draw.LATE_SIZE
    for node in (*output, *setting_up, *makers, *strokes):
        if not node.statement.texts.isdisjoint(symbols):
            weights[node] += Draw.USUAL_SYMBOL if symbols & usual else Draw.ODD_SYMBOL
    if canvas and any(n.statement.texts & (symbols - usual) for n in setting_up):
        # A filler may have been meant to become a wall when the map is read.
        readers = [node for node in output if canvas.name in node.statement.reads]
        weights.update(dict.fromkeys(readers[-1:], Draw.READER * max(weights.values())))
    return strongest(weights.items())
