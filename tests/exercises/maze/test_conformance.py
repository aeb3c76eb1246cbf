"""The first place at which a run leaves the sheet's four rules."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.conformance import Departure, Deviation, Rule, first_departure
from grader.exercises.maze.model.run import Ending, Run
from reference.direction import Heading
from reference.explorer import Explorer
from tests.exercises.maze.diagnosis.trials import as_maze, attempt, plan

TEE = plan(".../#.#")
ROOM = plan(".../...")
TEE_BY_THE_SHEET = b"EweEWesSNswWEw"


def departure(grid, events, ending=Ending.RETURNED):
    return first_departure(grid, Run(ending, events))


@given(st.lists(st.text("...#", min_size=5, max_size=5), min_size=2, max_size=5), st.integers())
def test_the_reference_never_departs_however_it_breaks_ties(rows, seed):
    grid = plan("/".join(["..." + rows[0][3:], rows[1][0] + "." + rows[1][2:], *rows[2:]]))
    run = attempt(lambda: Explorer(random.Random(seed).choice), as_maze(grid)).run
    assert run.ending is Ending.RETURNED
    assert first_departure(grid, run) is None


def test_a_missing_turn_round_gives_junction_marks_and_rule():
    # Round the room and back into the junction (2, 1), from the south.
    assert departure(ROOM, b"EweESWenNseE") == Departure(
        junction=(2, 1),
        step=5,
        marks=(0, 1, 0, 1),
        rule=Rule.TURN_ROUND,
        deviation=Deviation.WRONG_EXIT,
        heading=Heading.NORTH,
        taken=Heading.EAST,
    )


@pytest.mark.parametrize(
    ("events", "step", "rule", "deviation"),
    [
        (b"EwwW", 1, Rule.NEW_JUNCTION, Deviation.WRONG_EXIT),
        (b"EeE", 1, Rule.NEW_JUNCTION, Deviation.MISSING_MARK),
        (b"EwE", 1, Rule.NEW_JUNCTION, Deviation.MISSING_MARK),
        (b"EweE", 2, Rule.FOLLOW_PATH, Deviation.STOPPED),
        (b"EweEWewW", 3, Rule.FEWEST_MARKS, Deviation.WRONG_EXIT),
        (b"EweEWe", 3, Rule.FEWEST_MARKS, Deviation.STOPPED),
        (b"EwesEWewW", 1, Rule.NEW_JUNCTION, Deviation.EXTRA_MARK),
        (TEE_BY_THE_SHEET + b"eE", 7, Rule.STOP, Deviation.WENT_ON),
    ],
)
def test_each_kind_of_departure(events, step, rule, deviation):
    found = departure(TEE, events)
    assert (found.step, found.rule, found.deviation) == (step, rule, deviation)


@pytest.mark.parametrize(
    "events",
    [
        pytest.param(TEE_BY_THE_SHEET, id="to the letter"),
        pytest.param(TEE_BY_THE_SHEET[:-1], id="no mark where it stops"),
        pytest.param(b"EweEWesSNswW", id="stops once it is home"),
        pytest.param(b"EweEWesSNs", id="stops when only the way home is left"),
        pytest.param(b"eEweEwwWesSnnNswWEw", id="marks on paths too"),
        pytest.param(b"0EewEWseSNwsWEw", id="marks in another order, and a caught wall hit"),
    ],
)
def test_what_the_sheet_leaves_open_is_no_departure(events):
    assert departure(TEE, events) is None


def test_a_run_that_was_stopped_is_judged_as_far_as_it_got():
    assert departure(TEE, b"EweE", Ending.CPU_TIME) is None
