from dataclasses import replace
from fractions import Fraction

import pytest

from grader.config.settings import Scoring, Settings
from grader.exercises.maze.staff.doctor.catalogue import load_specimens
from grader.exercises.maze.staff.doctor.report import check_suite, examine
from tests.support.grading import default_suite, suite_of

GRIDS = {maze.name: maze.grid for maze in default_suite().mazes}
SPECIMENS = {specimen.name: specimen for specimen in load_specimens()}


@pytest.fixture
def check(capsys):
    """Gives the answer, and the printed sections by their first three words."""

    def run(suite, **scoring):
        sound = check_suite(Settings(scoring=Scoring(**scoring)), suite)
        text = capsys.readouterr().out
        assert max(map(len, text.splitlines())) < 80
        sections = [section.split() for section in text.split("\n\n")]
        return sound, {" ".join(words[:3]): " ".join(words) for words in sections}

    return run


def test_the_default_suite_is_sound(check):
    sound, sections = check(default_suite(), pass_mark=100)
    assert sound
    faulty = sum(not specimen.correct for specimen in load_specimens())
    assert list(sections) == [f"Trying {len(SPECIMENS)} known", f"{faulty} of {faulty}"]


def test_a_weak_suite_has_each_mistake_named_with_a_remedy(check):
    sound, sections = check(suite_of([GRIDS["tree-bushy"]]))
    assert not sound
    missed = sections["These mistakes get"]
    assert "no_turn_round: has no turn-round rule. Add a large braided maze." in missed
    assert "wall_follower" in missed
    assert "dots_for_paths" not in missed


def test_a_mistake_that_only_some_orders_hide_is_let_through(check):
    _, sections = check(suite_of([GRIDS["closet"]]))
    assert " of the 6 orders, such as " in sections["These mistakes get"]


def test_a_broken_rule_that_costs_no_points_is_let_through(check):
    _, sections = check(suite_of([GRIDS["detour"]]), map=100, rule=0)
    assert "stood on. In [scoring], map or rule is 0." in sections["These mistakes get"]


def test_mistakes_that_a_self_check_misses_or_that_still_pass_are_noted(check):
    _, sections = check(suite_of([GRIDS["fork"]], hidden=[GRIDS["detour"]]))
    assert "nearest_unknown_cell" in sections["Note: only hidden"]
    assert "dots_for_paths" not in sections["Note: only hidden"]
    assert "has not stood on. Up to 85 points." in sections["Note: these lose"]


def test_a_suite_that_fails_correct_work_is_not_sound(check):
    suite = suite_of([GRIDS["fork"]])
    sound, sections = check(replace(suite, mazes=(replace(suite.mazes[0], expected="#"),)))
    assert not sound
    assert "to the letter. First on maze1: wrong_map." in sections["These correct Explorers"]


def test_points_for_marks_wrong_no_correct_explorer(check):
    _, sections = check(suite_of([GRIDS["knot"], GRIDS["hall"]]), map=60, marks=10)
    assert "These correct Explorers" not in sections


def test_a_loss_that_rounds_away_is_no_loss():
    suite = suite_of([GRIDS["fork"], GRIDS["island-small"]])
    shares = (Fraction(99_999, 1000), Fraction(1, 1000))
    mazes = tuple(replace(m, points=p) for m, p in zip(suite.mazes, shares, strict=True))
    assert examine(SPECIMENS["wall_follower"], Settings(), replace(suite, mazes=mazes)).misjudged
    assert not examine(SPECIMENS["wall_follower"], Settings(), suite).misjudged
