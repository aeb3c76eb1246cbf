"""The verdict on one run, with the excerpts that a page shows of it."""

from collections.abc import Sequence
from itertools import takewhile

from grader.exercises.io.cases import Case
from grader.exercises.io.comparing import Comparison, lines_of
from grader.exercises.io.referee import NO_MAIN, SYNTAX, TOO_MUCH, ProgramRun
from grader.exercises.tests.records import Streams, TestResult, Verdict
from grader.model.run import Ending

MAX_LINES, MAX_WIDTH = 16, 200
_LINES_BEFORE = 4
_VERDICTS: dict[str, Verdict] = {
    Ending.CPU_TIME: Verdict.TIME_LIMIT,
    Ending.WALL_TIME: Verdict.TIME_LIMIT,
    Ending.MEMORY: Verdict.MEMORY_LIMIT,
    SYNTAX: Verdict.NOT_COMPILED,
    NO_MAIN: Verdict.MISSING,
    TOO_MUCH: Verdict.FAILED,
    Ending.RETURNED: Verdict.FAILED,
}
END_OF_INPUT = ("EOFError", "java.util.NoSuchElementException")


def judged(
    case: Case, run: ProgramRun, printed: str, comparison: Comparison, call: str
) -> TestResult:
    expected, got = lines_of(case.answer), lines_of(printed)
    index = comparison.first_difference(expected, got)
    # At a keyboard, such a program has printed its answer and waits for more.
    wants_more = run.ending == Ending.RAISED and run.failure and run.failure.kind in END_OF_INPUT
    if index is None and (run.ending == Ending.RETURNED or wants_more):
        return TestResult(case.name, Verdict.PASSED)
    verdict = _VERDICTS.get(run.ending, Verdict.CRASHED)
    if verdict in (Verdict.MISSING, Verdict.NOT_COMPILED):
        failure = run.failure if verdict is Verdict.NOT_COMPILED else None
        return TestResult(case.name, verdict, message="" if failure else "main", failure=failure)
    index = len(expected) if index is None else index
    mistake = comparison.mistake(expected, got, index) if run.ending == Ending.RETURNED else ""
    first = max(index - _LINES_BEFORE, 0)
    pair = ["".join(lines[index : index + 1]) for lines in (expected, got)]
    alike = (a == b for a, b in zip(*pair, strict=False))
    column = max(sum(takewhile(bool, alike)) - MAX_WIDTH // 2, 0)
    lines = case.given.removesuffix("\n").split("\n") if case.given else []
    streams = Streams(
        given=_excerpt(lines, 0),
        expected=_excerpt(expected, first, index, column),
        got=_excerpt(got, first, index, column),
        first_line=first + 1,
        differing_line=index + 1,
        mistake=TOO_MUCH if run.ending == TOO_MUCH else mistake,
    )
    one, other = (_clipped(line, column)[:MAX_WIDTH] for line in pair)
    return TestResult(
        case.name,
        verdict,
        call,
        message=f"line {index + 1} is {other!r}, not {one!r}" if verdict is Verdict.FAILED else "",
        output=run.errors,
        failure=run.failure if verdict is not Verdict.FAILED else None,
        trace=run.trace if run.ending != Ending.RETURNED else (),
        streams=streams,
    )


def _excerpt(lines: Sequence[str], first: int, index: int = 0, column: int = 0) -> tuple[str, ...]:
    """The line at `index` is shown from `column` on. A last line of `…` stands for the rest."""
    shown = enumerate(lines[first : first + MAX_LINES], first)
    kept = tuple(_clipped(line, column if number == index else 0) for number, line in shown)
    return kept + ("…",) * (len(lines) > first + MAX_LINES)


def _clipped(line: str, column: int) -> str:
    rest = line[column:]
    return "…" * (column > 0) + rest[:MAX_WIDTH] + "…" * (len(rest) > MAX_WIDTH)
