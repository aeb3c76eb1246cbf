"""The engine's verdicts are plain pytest's, for all that the suite in tests/data does."""

from pathlib import Path

import pytest

from benchmarks.baselines.plain_pytest import outcomes
from grader.exercises.tests.records import Verdict
from tests.exercises.tests.python.support import Task, work

DATA = {
    file.name: file.read_text("utf-8")
    for file in Path(__file__).parents[3].glob("data/own-tests-python/*.*")
}
TESTS = {name: DATA[name] for name in DATA if name.startswith(("test_", "conftest", "list"))}
MODEL = DATA["model.py"]


@pytest.fixture(scope="module")
def task(bench):
    return Task(bench, TESTS, {"shop.py": MODEL})


@pytest.mark.parametrize(("change", "failing"), [("other_ways.py", 0), ("mistakes.py", 36)])
def test_the_verdicts_are_those_of_plain_pytest(task, change, failing):
    hand_in = {"shop.py": MODEL + DATA[change]}
    plain = outcomes(TESTS | hand_in, seconds=20)
    results = task.sit(hand_in).run()
    ours = {result.name: result.verdict is Verdict.PASSED for result in results}
    assert set(plain) - set(ours) == {
        "test_objects.py::test_skipped",
        "test_objects.py::test_expected_to_fail",
    }
    assert ours == {name: plain[name] for name in ours}
    assert list(ours.values()).count(False) == failing


def test_a_test_that_builds_on_another_can_be_run_alone(task):
    only = ["test_objects.py::test_what_the_last_test_left"]
    assert task.verdicts({"shop.py": MODEL}, only=only) == ["passed"]


def test_every_sandbox_carries_files_streams_and_patches(each_bench):
    tests = {name: text for name, text in TESTS.items() if name != "test_objects.py"}
    task = Task(each_bench, tests, {"shop.py": MODEL})
    elsewhere = "week 3/Shop (1).py"
    hand_in = work({elsewhere: MODEL + DATA["other_ways.py"]}, paths={"shop.py": elsewhere})
    failed = [each for each in task.results(hand_in).values() if each.verdict != "passed"]
    assert not failed and len(task.plan.tests) == 25
