"""Reads a traced run: the lines that its failure may come from, and the debugger's steps."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from grader.diagnosis.execution import FORGED, MAX_EVENTS, Execution, Frame, Node, unpack_events
from grader.diagnosis.places import suspects
from grader.diagnosis.program import Program, WatchedCalls
from grader.diagnosis.suspicion import Span, crash_scores, suspicion, thrower
from grader.diagnosis.variables import MAX_VARIABLES, label_of
from grader.exercises.tests.feedback.lab import Trace
from grader.exercises.tests.records import Step, TestResult
from grader.languages.tracing import OPAQUE, Kind
from grader.model.run import Location

MAX_STEPS = 200
_MAX_STATEMENTS = 2000
_REPEATS_RECORDED = 40
"""After so many, the tracers fall silent on a statement."""
_PRINTING = frozenset(("print", "println", "printf", "write"))


def execution_of(trace: Trace | None) -> Execution | None:
    if trace is None or len(trace.copy.statements) > _MAX_STATEMENTS:
        return None
    try:
        program = Program(trace.copy, WatchedCalls())
        execution = Execution(program, unpack_events(trace.events), MAX_EVENTS)
    except FORGED:
        return None
    return execution if execution.nodes else None


def printers(execution: Execution, result: TestResult) -> list[Node]:
    """What has printed the first wrong line of a program's output, if its watcher tells."""
    line = result.streams.differing_line if result.streams else 0
    return [c.node for c in execution.calls[0] if (c.name, c.argument) == ("print", line)]


def suspect_lines(
    wrong: Execution, result: TestResult, right: Sequence[Execution], *, is_program: bool
) -> dict[Location, float]:
    """The likeliest first."""
    passing = [Span(each, 0, (0, len(each.nodes))) for each in right]
    if node := thrower(wrong, result.trace):
        return suspects(wrong.program, crash_scores([(wrong, node)], passing, ())[1])
    results = [node for node in wrong.nodes if node.statement.calls & _PRINTING and is_program]
    criteria = [
        (node, 1.0) for node in printers(wrong, result) or results[-MAX_STEPS:] or wrong.nodes[-1:]
    ]
    failing = Span(wrong, 0, (0, len(wrong.nodes)), criteria)
    return suspects(wrong.program, suspicion([failing], passing))


def steps_of(execution: Execution, *, is_program: bool) -> tuple[tuple[Step, ...], bool]:
    """Each line with the values before it runs, and then the end. Also whether that is all."""
    nodes = [each for each in execution.nodes if is_program or each.frame is not execution.shared]
    repeats, kept = Counter[int](), list[Node]()
    for node in nodes[:MAX_STEPS]:
        kept.append(node)
        repeats[node.number] += 1
        if repeats[node.number] == _REPEATS_RECORDED:
            break
    shared = _shared_names(execution, kept)
    # At the head of a function, its parameters are shown already.
    moments = [(node, node.time + (node.statement.kind is Kind.FUNCTION)) for node in kept]
    if is_whole := bool(kept) and kept[-1] is nodes[-1]:
        moments.append((kept[-1], len(execution.nodes)))
    steps = []
    for node, time in moments:
        own = node.frame.bindings if node.frame is not execution.shared else ()
        texts = ((name, execution.text_of(name, node.frame, time)) for name in (*own, *shared))
        variables = [
            (label_of(n, execution.program), t) for n, t in texts if t not in (None, OPAQUE)
        ]
        place = Location(node.statement.path, node.statement.line)
        steps.append(Step(place, _callers(execution, node.frame), (*variables[:MAX_VARIABLES],)))
    # A `for` reports itself twice before its first round.
    return (*(step for step, _ in groupby(steps[:-1])), *steps[-1:]), is_whole


def _shared_names(execution: Execution, nodes: Sequence[Node]) -> list[str]:
    """The trace knows a field by its name alone, so one that several objects have is left out."""
    used = {n for e in nodes for n in (*e.statement.reads, *(w.name for w in e.statement.writes))}

    def is_of_one_object(name: str) -> bool:
        first, *later = (each.node.frame for each in execution.shared.bindings[name])
        return not any(f is not first and f.function == first.function for f in later)

    return [name for name in execution.shared.bindings if name in used and is_of_one_object(name)]


def _callers(execution: Execution, frame: Frame) -> str:
    """The functions that are under way, the outermost first."""
    names: list[str] = []
    current: Frame | None = frame
    while current and current is not execution.shared and len(names) < MAX_VARIABLES:
        names.append(execution.program.statements[current.function].name)
        current = current.caller.frame if current.caller else None
    return " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(reversed(names))
