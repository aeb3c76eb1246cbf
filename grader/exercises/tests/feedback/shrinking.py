"""Makes a failing input as small as it can get while it still fails in the same way."""

from collections.abc import Hashable
from itertools import islice

from grader.exercises.tests.feedback.lab import Input, Lab, Observation, compared
from grader.exercises.tests.feedback.oracle import Case, Oracle
from grader.exercises.tests.feedback.screens import ENDLESS, EXAMPLE_STEPS, LabScreen
from grader.exercises.tests.records import TestResult, Verdict
from grader.model.hand_in import Files

Failing = tuple[Case, Observation]
_ROUNDS, _LEAST_PER_ROUND, _MOST_PER_ROUND = 16, 2, 16


def smallest_failure(
    lab: Lab, oracle: Oracle, screen: LabScreen, files: Files, real: TestResult
) -> Failing | None:
    """None unless the lab shows the test's own failure, and the model's answer is the only one."""
    pairs = list(zip(screen.cases, screen.own, strict=True))
    start = next((pair for pair in pairs if pair[0].test == real.name), None)
    if not (start and _is_told_alike(lab, start, real)) or start[0].form in screen.lenient:
        return None
    way = _way_of(lab, start)
    alike = (_up_to_failure(lab, p) for p in pairs if p[0].test and _way_of(lab, p) == way)
    best = min(alike, key=_size)
    count = max(_LEAST_PER_ROUND, min(lab.batch, _MOST_PER_ROUND))
    smaller = oracle.inputs.smaller(best[0].given.calls)
    for _ in range(_ROUNDS):
        if not (batch := list(islice(smaller, count))):
            break
        if cases := oracle.cases_of(batch):
            (runs,) = lab.run([files], [c.given for c in cases], EXAMPLE_STEPS, in_detail=True)
            if found := [p for p in zip(cases, runs, strict=True) if _way_of(lab, p) == way]:
                best = min((_up_to_failure(lab, pair) for pair in found), key=_size)
                smaller = oracle.inputs.smaller(best[0].given.calls)
    return best


def _size(failing: Failing) -> int:
    return len(failing[0].given.text)


def _way_of(lab: Lab, failing: Failing) -> Hashable:
    """The call, and its error with the line, or whether it answers at all. None if it passes."""
    case, seen = failing
    if (at := lab.first_difference(case.expected, seen)) is None:
        return None
    answer, wanted = seen.answers[at], case.expected.answers[at]
    if answer.error:
        place = seen.errors[at][1][:1] if answer.error not in ENDLESS else ()
        return case.given.calls[at].form, answer.error, place
    return case.given.calls[at].form, wanted.error, bool(answer.value)


def _up_to_failure(lab: Lab, failing: Failing) -> Failing:
    case, seen = failing
    end = (lab.first_difference(case.expected, seen) or 0) + 1
    calls = case.given.calls[:end]
    expected = case.expected._replace(answers=case.expected.answers[:end])
    return Case(case.test, Input(lab.write(calls), calls), expected), seen


def _is_told_alike(lab: Lab, failing: Failing, real: TestResult) -> bool:
    """Whether the test has failed for the very difference that the lab sees."""
    case, seen = failing
    if (at := lab.first_difference(case.expected, seen)) is None:
        return False
    if real.verdict is not Verdict.FAILED:
        return real.verdict is not Verdict.MISSING and bool(seen.answers[at].error)
    wanted = compared(case.expected.answers[at], seen.answers[at])[0] or lab.nothing
    is_exact = real.expected == wanted or lab.are_equal(wanted, real.expected)
    return real.streams is not None or (real.relation in ("==", "is") and is_exact)
