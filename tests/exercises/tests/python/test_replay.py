"""Only a hand-in that answers exactly like one that has passed is spared pytest."""

import pytest

from grader.exercises.tests.python import engine
from tests.exercises.tests.python.support import Task

MODEL = "def twice(numbers): return [2 * n for n in numbers]"
TESTS = """
    from task import twice
    def test_empty(): assert twice([]) == []
    def test_kept():
        numbers = [1, 2]
        assert twice(numbers) == [2, 4] and numbers == [1, 2]
"""


@pytest.fixture
def pytests(monkeypatch):
    """The parts for which pytest has been started."""
    started, real = [], engine.PartRun
    monkeypatch.setattr(engine, "PartRun", lambda *given: started.append(given) or real(*given))
    return started


@pytest.fixture(scope="module")
def task(bench):
    task = Task(bench, TESTS, MODEL)
    task.verdicts(MODEL)
    return task


@pytest.mark.parametrize(
    ("body", "verdicts", "is_spared"),
    [
        ("return list(map(lambda x: x + x, xs))", ["passed", "passed"], True),
        ("return [x * 2.0 for x in xs]", ["passed", "passed"], False),
        ("print(xs); return [x + x for x in xs]", ["passed", "passed"], False),
        ("return [x * x for x in xs]", ["passed", "failed"], False),
        ("ys = [x + x for x in xs]; xs.clear(); return ys", ["passed", "failed"], False),
        ("return [x + x for x in xs] if xs else xs[0]", ["crashed", "passed"], False),
        ("return exit() if xs else []", ["passed", "exited"], False),
    ],
)
def test_the_verdicts_are_pytests(task, pytests, body, verdicts, is_spared):
    assert task.verdicts(f"def twice(xs): {body}") == verdicts
    assert (not pytests) == is_spared
    pytests.clear()
    assert task.verdicts(f"def twice(ys): xs = ys; {body}") == verdicts
    assert (not pytests) == (set(verdicts) == {"passed"})


def test_what_was_left_out_is_still_told(task, pytests):
    sitting = task.sit(f"import numpy\n{MODEL}")
    assert {result.verdict for result in sitting.run()} == {"passed"}
    assert ([each.code for each in sitting.build().findings], pytests) == (["unused_import"], [])


@pytest.mark.parametrize("line", ["from datetime import datetime", "from inspect import getsource"])
def test_tests_that_may_judge_time_or_source_are_always_run(bench, pytests, line):
    task = Task(bench, f"    {line}{TESTS}", MODEL)
    task.verdicts(MODEL)
    pytests.clear()
    assert (task.verdicts(MODEL), len(pytests)) == (["passed", "passed"], 1)
