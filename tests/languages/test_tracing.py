"""The traced copy of a hand-in walks as the hand-in does, and tells what it did."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from grader.config.settings import Settings
from grader.exercises.maze.diagnosis.lines.reading import reckon
from grader.exercises.maze.diagnosis.tracing import WalkTracer
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.referee.session import Session
from grader.exercises.maze.request import choose_explorer
from grader.exercises.maze.rules import judge
from grader.runner.records import Records
from grader.runner.workbench import Workbench
from tests.exercises.maze.diagnosis.trials import as_maze, plan
from tests.support.grading import default_suite, hand_in, sandbox_named
from tests.support.intake import read_hand_in

ROOT = Path(__file__).parents[2]
MAZE = as_maze(plan("..../.#.#/...#"))

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")


@pytest.fixture(scope="module")
def traced():
    def trace(work):
        choice = choose_explorer(work)
        with closing(Session(choice, default_suite(), bench)) as session:
            tracer = WalkTracer(session, Records(session.build()), Settings().limits)
            return tracer.trace(judge(MAZE, session.run(MAZE.grid, hidden=False)))

    with closing(Workbench(Settings(), sandbox_named("auto"))) as bench:
        yield trace


@pytest.mark.parametrize(
    ("folder", "position", "heading"),
    [
        ("tests/data/explorers/awkward/java", "at.x, at.y", "facing"),
        ("tests/data/explorers/awkward/python", "at[0], at[1]", "facing"),
        ("submissions/ada", None, None),
        ("submissions/bruno", None, None),
        ("submissions/chiara", None, None),
        ("submissions/deniz.py", None, None),
    ],
)
def test_a_correct_one_is_followed_to_its_end_without_a_fault(traced, folder, position, heading):
    execution = traced(read_hand_in(ROOT / folder))
    assert execution.attempt.verdict is Verdict.PASSED
    assert (execution.is_complete, len(execution.steps)) == (True, execution.attempt.walks)
    reckoning = reckon([execution])
    assert {is_right for *_, is_right in reckoning.judged()} == {True}
    if position:
        assert (reckoning.position.label, reckoning.heading.label) == (position, heading)


@pytest.mark.parametrize("loop", ["maze.walk(3)", "maze.is_wall(0)"])
def test_an_endless_loop_still_leaves_its_trace(traced, loop):
    source = f"""
class Explorer:
    def explore_maze(self, maze):
        maze.walk(0)
        while True:
            {loop}
"""
    execution = traced(hand_in({"explorer.py": source}))
    assert execution.attempt.verdict is Verdict.STEP_LIMIT
    assert not execution.is_complete
    assert {node.statement.line for node in execution.nodes} == {3, 4, 5, 6}
