from fractions import Fraction

import pytest

from grader.config.settings import Scoring, Settings
from grader.model.result import Result, Status
from grader.model.terms import Terms
from grader.scoring.score import total, with_terms
from tests.support.grading import grade, hand_in
from tests.support.sheet import MAZES, explorer, python_text

DEPTH_FIRST = """
class Explorer:
    def explore_maze(self, maze):
        self.rows = [["#"] * maze.width() for _ in range(maze.height())]
        self.heading = 2
        self.visit(maze, 1, 1)
        return "\\n".join(map("".join, self.rows))

    def visit(self, maze, x, y):
        self.rows[y][x] = " "
        for h, (dx, dy) in enumerate([(0, -1), (1, 0), (0, 1), (-1, 0)]):
            if self.rows[y + dy][x + dx] == "#" and not maze.is_wall(h - self.heading + 1):
                self.go(maze, h)
                self.visit(maze, x + dx, y + dy)
                self.go(maze, (h + 2) % 4)

    def go(self, maze, h):
        maze.walk(h - self.heading + 1)
        self.heading = h
"""


@pytest.mark.parametrize(
    ("parts", "score"),
    [
        ([Fraction(100, 3)] * 3, 100.0),
        ([Fraction(100, 3)] * 2, 66.67),
        ([Fraction(79995, 1000)], 80.0),
        ([Fraction(1005, 1000)], 1.01),
        ([Fraction(4, 1000)] * 3, 0.01),
        ([], 0.0),
    ],
)
def test_the_total_is_rounded_once_half_up(parts, score):
    assert total(parts) == score


@pytest.mark.parametrize(
    ("terms", "score", "passed"),
    [
        (Terms(), 85.45, True),
        (Terms(late_penalty=10), 76.91, False),
        (Terms(late_penalty=100), 0, False),
        (Terms(late_penalty=10, override=80), 80, True),
        (Terms(override=0), 0, False),
    ],
)
def test_penalty_and_override_come_after_and_leave_the_earned_score(terms, score, passed):
    result = with_terms(Result("x", Status.GRADED, score=85.45, earned=85.45), terms, Scoring())
    assert (result.score, result.passed, result.earned) == (score, passed, 85.45)


def test_only_an_override_gives_a_score_to_what_was_not_graded():
    refused = Result("x", Status.NOT_GRADED)
    late = with_terms(refused, Terms(late_penalty=10), Scoring())
    assert (late.status, late.score, late.passed) == (Status.NOT_GRADED, None, None)
    overridden = with_terms(refused, Terms(override=90), Scoring())
    assert (overridden.status, overridden.score, overridden.earned) == (Status.GRADED, 90, None)


def test_marks_are_worth_only_what_the_config_gives_them():
    without_marks = hand_in({"explorer.py": DEPTH_FIRST})
    settings = Settings(scoring=Scoring(map=60, rule=25, marks=15))
    assert grade(without_marks, MAZES).result.score == 100
    assert grade(without_marks, MAZES, settings=settings).result.score == 85
    assert grade(explorer("python"), MAZES, settings=settings).result.score == 100


def test_shares_with_decimals_still_add_up_to_100():
    settings = Settings(scoring=Scoring(map=33.3, rule=33.3, marks=33.4))
    correct = hand_in({"explorer.py": python_text()})
    assert grade(correct, MAZES, settings=settings).result.score == 100
