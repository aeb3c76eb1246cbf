"""The leading finding names the mistake in a walk."""

import inspect

import pytest

from fixtures.explorers.faulty_drawing import DotsForPaths
from fixtures.explorers.faulty_rules import NoTurnRound
from grader.exercises.maze.staff.doctor.catalogue import ORDERS
from grader.model.finding import Severity
from tests.exercises.maze.diagnosis import more_explorers
from tests.exercises.maze.diagnosis.trials import as_maze, default_mazes, plan, specimen, trial

LEADS = {
    "wall_follower": "wall_follower",
    "nearest_unknown_cell": "nearest_unknown",
    "steps_before_looking": "third_walk",
    "random_walk": "stopped_early_cap",
    "never_walks": "never_walks",
    "no_turn_round": "no_turn_back",
    "always_turns_round": "needless_turn_back_known",
    "counts_fresh_mark_as_old": "needless_turn_back_new",
    "no_fewest_marks": "no_fewest_marks",
    "most_marks": "no_fewest_marks",
    "count_as_direction": "count_as_direction",
    "no_entrance_mark": "wrong_marks_entrance",
    "no_exit_mark": "wrong_marks_exit",
    "no_mark_on_turning_round": "wrong_marks_turning",
    "no_dead_ends": "dead_end_wall",
    "stops_at_dead_end": "dead_end_stops",
    "blind_first_step": "hit_wall_first_step",
    "only_crossroads": "missed_junction",
    "no_crossroads": "missed_junction",
    "stops_at_one_mark": "stopped_early_junction",
    "stops_at_three_marks": "third_walk_went_on",
    "stops_at_exactly_two_marks": "never_stops_rule",
    "waits_for_marks_on_walls": "never_stops_rule",
    "stops_at_the_start": "stopped_early_start",
}
MORE = [
    explorer
    for _, explorer in inspect.getmembers(more_explorers, inspect.isclass)
    if explorer.__module__ == more_explorers.__name__
]


@pytest.mark.parametrize(("name", "entry"), LEADS.items())
def test_known_mistakes_lead_whichever_exit_is_tried_first(name, entry):
    for order in ORDERS[::2]:
        result = trial(specimen(name, order))
        assert result.entry.startswith(entry), order
        assert result.lead.severity is Severity.MISTAKE


@pytest.mark.parametrize("explorer", MORE)
def test_further_mistakes_lead(explorer):
    for order in (ORDERS[1], ORDERS[3]):
        assert trial(lambda order=order: explorer(order)).entry.startswith(explorer.finding)


def test_a_cap_on_steps_is_named_from_the_one_maze_that_reaches_it():
    result = trial(specimen("gives_up_after_1000_walks"), default_mazes())
    assert result.entry == "stopped_early_cap"
    assert "after exactly 1000 steps" in result.lead.message.text("en")


def test_the_finding_gives_maze_step_junction_and_marks():
    result = trial(specimen("no_turn_round"), [as_maze(plan("...../...../##..."), "yard")])
    assert (result.lead.case, result.lead.step) == ("yard", 14)
    assert result.lead.message.text("en") == (
        'On the maze "yard", step 14 brings your Explorer to the known junction (x=2, y=2) by a '
        "new path (marks on arriving: LEFT 1, RIGHT 1, BACK 0). Rule 2 says to turn round, but it "
        "walks LEFT."
    )


def test_symptoms_follow_their_cause_and_point_back_to_it():
    cause, symptom, *_ = trial(specimen("always_turns_round")).diagnosis.findings
    assert (cause.code, symptom.code) == ("needless_turn_back", "never_stops")
    assert symptom.hint.key == "findings.hint_symptom"


def test_two_independent_mistakes_are_both_named():
    both = type("Both", (NoTurnRound, DotsForPaths), {})
    assert trial(lambda: both(ORDERS[0])).codes[:2] == ["wrong_symbols", "no_turn_back"]
