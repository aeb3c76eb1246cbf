"""The diagnosis of Java and Python hand-ins, graded in the real sandbox."""

import shutil
from pathlib import Path

import pytest

from grader.exercises.maze.model.attempt import Verdict
from tests.support.grading import grade
from tests.support.intake import read_hand_in

SAMPLE_CLASS = Path(__file__).parents[4] / "submissions"

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")


@pytest.mark.parametrize(
    "name", ["greta", "hugo", "ines", "jonas", "leon", "mila", "noah", "olga", "paul", "quentin"]
)
@pytest.mark.sampled
def test_each_fault_of_the_sample_class_has_a_small_counter_example(name, without_edits):
    graded = grade(read_hand_in(SAMPLE_CLASS / name))
    example = graded.evidence["maze"].counter_example
    grid = example.attempt.maze.grid
    assert max(grid.width, grid.height) <= 11
    assert example.attempt.verdict not in (Verdict.PASSED, Verdict.NOT_RUN)
    assert graded.result.findings[0].case == example.attempt.maze.name
