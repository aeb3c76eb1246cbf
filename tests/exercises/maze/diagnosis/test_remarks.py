"""Correct work is never accused, whatever its design."""

from dataclasses import replace

import pytest

from grader.config.settings import Scoring
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.run import MARK_EVENTS
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens
from grader.model.finding import Severity
from tests.exercises.maze.diagnosis.more_explorers import GoesStraightInBends
from tests.exercises.maze.diagnosis.trials import (
    attempt,
    default_mazes,
    modest_mazes,
    specimen,
    trial,
    trial_of,
)

CORRECT = [found for found in load_specimens() if found.correct]
BY_THE_SHEET = specimen("by_the_sheet")


@pytest.mark.parametrize("found", CORRECT, ids=lambda found: found.name)
def test_correct_explorers_get_no_accusation_and_no_probe(found):
    for order in ORDERS[::2]:
        result = trial(specimen(found.name, order))
        assert all(finding.severity is Severity.REMARK for finding in result.diagnosis.findings)
        assert (result.diagnosis.counter_example, result.probes) == (None, [])
        if found.uses_the_sheets_marks:
            assert result.codes == []


@pytest.mark.parametrize(("name", "code"), [("recursive", "no_marks"), ("tarry", "departure")])
def test_another_method_is_a_mistake_only_where_it_costs_points(name, code):
    for marks, severity in ((0, Severity.REMARK), (20, Severity.MISTAKE)):
        scoring = Scoring(map=70 - marks, marks=marks)
        (finding,) = trial(specimen(name), scoring=scoring).diagnosis.findings
        assert (finding.code, finding.severity) == (code, severity)


def test_a_departure_gives_junction_marks_and_rule():
    assert trial(specimen("tarry")).lead.message.text("en") == (
        'On the maze "closet", the walk first differs from the sheet at the junction (x=2, y=1), '
        "after step 1 (marks on arriving: AHEAD 0, RIGHT 0, BACK 0). Rule 1 applies: go on by "
        "another exit. Your Explorer leaves out the mark for coming in or the one for going out."
    )


def test_points_lost_for_marks_on_the_last_maze_are_explained():
    last = default_mazes()[-1]

    def run_on(maze):
        run = attempt(BY_THE_SHEET, maze).run
        unmarked = replace(run, events=run.events.translate(None, MARK_EVENTS))
        return judge(maze, unmarked if maze is last else run)

    lead = trial_of(run_on, default_mazes(), scoring=Scoring(map=50, rule=30, marks=20)).lead
    assert (lead.code, lead.case) == ("departure", last.name)


def test_a_walk_that_follows_the_sheet_until_it_fails_gets_no_departure():
    assert trial(lambda: GoesStraightInBends(ORDERS[0])).codes == ["hit_wall"]


def test_state_that_spoils_a_second_call_is_remarked_on():
    again = attempt(BY_THE_SHEET, modest_mazes()[1])
    assert trial(BY_THE_SHEET, second_call=again).codes == []
    spoilt = replace(again, verdict=Verdict.WRONG_MAP)
    lead = trial(BY_THE_SHEET, second_call=spoilt).lead
    assert (lead.code, lead.severity) == ("leaked_state", Severity.REMARK)


def test_a_maze_that_fails_anyway_proves_no_leak():
    dots = specimen("dots_for_paths")
    assert trial(dots, second_call=attempt(dots, modest_mazes()[1])).codes == ["wrong_symbols"]
