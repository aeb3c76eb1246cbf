from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.config.settings import Scoring
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.run import WALK_EVENTS, Ending, Run
from grader.exercises.maze.rules import judge, points
from reference.direction import START, Heading
from reference.grid import path_between
from tests.exercises.maze.strategies import valid_grids
from tests.support.grading import suite_of
from tests.support.sheet import HOOK, TEE


def attempt(grid, moves, returned=None, ending=Ending.RETURNED):
    text = grid.text if returned is None else returned
    return judge(suite_of([grid]).mazes[0], Run(ending, moves, text))


@pytest.mark.parametrize(
    ("change", "is_right"),
    [
        (lambda text: text + "\n", True),
        (lambda text: text.replace("\n", "\r\n") + "\r\n\r\n", True),
        (lambda text: "\n" + text, False),
        (lambda text: text + " ", False),
        (lambda text: text.replace("\n", "\r"), False),
        (lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"), False),
    ],
)
def test_only_crlf_and_final_newlines_are_forgiven(change, is_right):
    assert attempt(TEE, b"E", change(TEE.text)).map_correct is is_right


@pytest.mark.parametrize(
    ("moves", "returned", "verdict", "score"),
    [
        (b"E", None, Verdict.PASSED, 100),
        (b"", None, Verdict.UNEXPLORED, 0),
        (b"E", "#", Verdict.WRONG_MAP, 30),
        (b"EWEW", None, Verdict.PASSED, 100),
        (b"EWEWE", None, Verdict.RULE_BROKEN, 70),
        (b"ESN", None, Verdict.PASSED, 100),
        (b"ESNS", None, Verdict.RULE_BROKEN, 70),
        (b"ESNS", "#", Verdict.WRONG_MAP, 0),
    ],
)
def test_verdicts_and_their_points(moves, returned, verdict, score):
    judged = attempt(TEE, moves, returned)
    assert (judged.verdict, points(judged, Scoring())) == (verdict, score)


@pytest.mark.parametrize("ending", [each for each in Ending if each is not Ending.RETURNED])
def test_a_run_that_does_not_return_earns_nothing(ending):
    assert points(attempt(TEE, b"E", ending=ending), Scoring()) == 0


def test_one_unseen_cell_is_unexplored():
    almost = b"SSEWNNEEEESNEE"
    assert attempt(HOOK, almost).verdict is Verdict.UNEXPLORED
    assert attempt(HOOK, almost + b"S").verdict is Verdict.PASSED


@settings(max_examples=300)
@given(valid_grids(9, 7), st.randoms(use_true_random=True), st.integers(0, 60))
def test_a_third_walk_outside_the_start_corridor_never_scores_100(grid, random, length):
    cell, moves, walked, first_excess = START, bytearray(), Counter(), None
    for number in range(1, length + 1):
        heading = random.choice([h for h in Heading if not grid.is_wall(h.step(cell))])
        path, cell = path_between(cell, heading.step(cell)), heading.step(cell)
        moves.append(WALK_EVENTS[heading])
        walked[path] += 1
        if walked[path] > (4 if path in grid.start_corridor else 2):
            first_excess = first_excess or number
    judged = attempt(grid, bytes(moves))
    assert (judged.walks, judged.first_excess_walk) == (length, first_excess)
    assert first_excess is None or points(judged, Scoring()) <= 70
