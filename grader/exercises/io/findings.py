"""Says what is wrong with a program's output."""

from dataclasses import replace

from grader.exercises.io.judging import END_OF_INPUT
from grader.exercises.tests.findings import finding_of
from grader.exercises.tests.records import TestResult, Verdict
from grader.messages import message
from grader.model.finding import Finding

_WITHOUT_LINES = ("nothing", "short", "long", "too_much")


def output_finding(result: TestResult) -> Finding:
    finding, streams, failure = finding_of(result), result.streams, result.failure
    if result.verdict is Verdict.CRASHED and failure and failure.kind in END_OF_INPUT:
        is_reading = failure.kind == "EOFError" or failure.text in ("", "No line found")
        return replace(finding, hint=message("io.hint_end_of_input")) if is_reading else finding
    if not (streams and streams.mistake):
        return finding
    at, mistake = streams.differing_line - streams.first_line, streams.mistake
    expected, got = ("".join(lines[at : at + 1]) for lines in (streams.expected, streams.got))
    # Inside a sentence, blanks and invisible characters would not show.
    has_lines = mistake != "spacing" and expected and got and (expected + got).isprintable()
    text = message(
        f"io.{mistake if mistake in _WITHOUT_LINES else 'differs' if has_lines else 'line'}",
        test=result.name,
        line=streams.differing_line,
        expected=expected,
        got=got,
    )
    return replace(finding, code="wrong_output", message=text, hint=message(f"io.hint_{mistake}"))
