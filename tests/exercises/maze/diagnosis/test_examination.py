"""The score comes first, and nothing that the diagnosis does can change it."""

from grader.exercises.maze import examination
from grader.exercises.maze.diagnosis import tracing
from tests.exercises.maze.diagnosis.trials import plan
from tests.support.grading import codes, grade, hand_in

WALKS_BUT_DRAWS_NOTHING = """
class Explorer:
    def explore_maze(self, maze):
        maze.walk(0)
        return "####"
"""


def test_a_bug_in_a_detector_leaves_the_grade_standing_and_flags_the_hand_in(monkeypatch):
    def broken(*arguments, **options):
        raise KeyError("a secret")

    work, mazes = hand_in({"explorer.py": WALKS_BUT_DRAWS_NOTHING}), [plan(".../#.#")]
    usual = grade(work, mazes)
    monkeypatch.setattr(examination, "diagnose", broken)
    graded = grade(work, mazes)
    assert (graded.result.status, graded.result.cases) == ("graded", usual.result.cases)
    (flag,) = graded.result.findings
    assert (flag.code, flag.needs_a_look, graded.is_repeatable) == ("no_diagnosis", True, False)
    assert "KeyError in" in flag.message.text("de")
    assert "secret" not in flag.message.text("en")


def test_a_bug_in_the_search_for_the_line_leaves_the_plain_findings(monkeypatch):
    monkeypatch.setattr(tracing, "read_trace", None)
    graded = grade(hand_in({"explorer.py": WALKS_BUT_DRAWS_NOTHING}), [plan(".../#.#")])
    assert codes(graded) == ["wrong_map", "no_diagnosis"]
