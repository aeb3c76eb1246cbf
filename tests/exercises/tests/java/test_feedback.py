"""What a faulty Java hand-in is told: a small input, the line, a debugger and a fix."""

import pytest

from benchmarks.java_faults import graded
from tests.exercises.tests.java.tasks import DATA, bench_in


@pytest.fixture(scope="module")
def cases():
    with bench_in("landlock"):
        return {c.name: c for each in ("lists", "average") for c in graded(DATA / "faults" / each)}


def added_by(case):
    return [e[1:].strip() for e in case.result.suggested_fix.diff.split("\n")[2:] if e[:1] == "+"]


@pytest.mark.parametrize(
    ("name", "line", "hint"),
    [
        ("lists/last", "for (int i = 0; i < values.length; i++) {", "tests.hint_test_failed"),
        ("lists/same", "if (word.trim().equals(wanted)) {", "causes.same_string"),
        ("lists/endless", "i++;", "tests.hint_too_slow"),
        ("lists/brace", "}", "causes.missing_brace"),
        ("average/whole", 'System.out.println("Mean " + (double) sum / n);', "io.hint"),
    ],
)
def test_the_line_is_named_and_mended(cases, name, line, hint):
    case = cases[name]
    assert case.places[0].line in case.slips[0]["lines"]
    assert (added_by(case), case.mistakes[0].hint.key[: len(hint)]) == ([line], hint)


def test_the_input_is_smaller_than_the_tests_and_has_a_debugger(cases):
    example = cases["lists/last"].evidence.example
    assert example.result.call.count(",") == 1 and example.result.call.startswith("Lists.sum(")
    assert dict(example.steps[-1].variables)["sum"] == example.result.got


def test_a_program_has_a_debugger_too(cases):
    assert {"n", "sum"} <= dict(cases["average/whole"].evidence.example.steps[-1].variables).keys()
