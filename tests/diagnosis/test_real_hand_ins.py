"""The diagnosis of Java and Python hand-ins, graded in the real sandbox."""

import shutil
from pathlib import Path

import pytest

from benchmarks.diagnosis import EXPLORERS, SETS, grade_corpus
from grader.intake.collect import read_hand_in
from grader.model.attempt import Verdict
from tests.support.grading import grade

SAMPLE_CLASS = Path(__file__).parents[2] / "submissions"

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")


@pytest.mark.parametrize("name", SETS)
def test_nine_in_ten_are_named_and_no_correct_one_is_accused(name):
    faulty, correct = grade_corpus(EXPLORERS / name)
    missed = {case.name: (case.label, case.codes) for case in faulty if not case.is_named}
    assert len(faulty) >= 40
    assert len(missed) <= len(faulty) / 10, missed
    assert [case.name for case in correct if case.is_accused] == []
    assert {case.graded.result.score for case in correct} == {100}


@pytest.mark.parametrize(
    "name", ["greta", "hugo", "ines", "jonas", "leon", "mila", "noah", "olga", "paul", "quentin"]
)
def test_each_fault_of_the_sample_class_has_a_small_counter_example(name):
    graded = grade(read_hand_in(SAMPLE_CLASS / name))
    example = graded.evidence.counter_example
    grid = example.attempt.maze.grid
    assert max(grid.width, grid.height) <= 11
    assert example.attempt.verdict not in (Verdict.PASSED, Verdict.NOT_RUN)
    assert example.message.key.startswith(f"findings.{graded.result.findings[0].code}")
