"""The error for a model solution that does not pass its own tests."""

from collections.abc import Sequence

from grader.errors import InputError
from grader.exercises.tests.records import TestResult, Verdict

_LISTED = 10
_MAX_CAUSE = 300


def refusal(results: Sequence[TestResult], advice: str) -> InputError:
    lines = [f"  {result.name}: {_cause(result)}" for result in results[:_LISTED]]
    lines += [f"  and {len(results) - _LISTED} more"] if len(results) > _LISTED else []
    heading = "the model solution does not pass these tests, so nobody was graded:"
    return InputError("\n".join([heading, *lines, advice]))


def _cause(result: TestResult) -> str:
    place = f" ({result.place.path}, line {result.place.line})" if result.place else ""
    if result.verdict is Verdict.MISSING:
        return f"the model has no {result.message}{place}"
    said = f"{result.failure.kind}: {result.failure.text}" if result.failure else result.message
    parts = [" ".join(said.split())[:_MAX_CAUSE]]
    if result.verdict is not Verdict.FAILED:
        parts.insert(0, f"{result.verdict} in {result.call or 'the test'}")
    return ": ".join(filter(None, parts)) + place
