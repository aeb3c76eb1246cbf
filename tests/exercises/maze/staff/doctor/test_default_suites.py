"""The suites that we ship catch every known mistake, and fail no correct Explorer."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from grader.cli.init import command as init
from grader.config.load import load_config
from grader.config.seed import VARIABLE
from grader.config.settings import Settings
from grader.exercises.maze.staff.doctor import report
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens
from grader.exercises.maze.staff.doctor.report import examine
from grader.exercises.maze.staff.suite.load import load_suite
from tests.support.grading import default_suite


@pytest.mark.parametrize("specimen", load_specimens(), ids=lambda specimen: specimen.name)
def test_the_default_suite_judges_it_rightly_under_every_order(specimen):
    trials = examine(specimen, Settings(), default_suite()).trials
    assert len({trial.order for trial in trials}) == 6
    assert {trial.score == 100 for trial in trials} == {specimen.correct}


@pytest.mark.parametrize("number", range(20))
def test_a_fresh_course_judges_all_rightly_under_any_seed(number, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, f"a secret seed, number {number}")
    assert CliRunner().invoke(init, [str(tmp_path)]).exit_code == 0
    config = load_config(tmp_path / "grade.toml")
    suite = load_suite(config)
    public = tuple(maze for maze in suite.mazes if not maze.hidden)
    hidden = replace(suite, mazes=tuple(maze for maze in suite.mazes if maze.hidden))
    assert [maze.grid for maze in public] == [maze.grid for maze in default_suite().mazes]
    assert hidden.mazes

    # The seeds take turns at the orders of trying the exits.
    if number:
        monkeypatch.setattr(report, "ORDERS", [ORDERS[number % len(ORDERS)]])
    # The public mazes are those of the test above, and they are the same under every seed. The
    # correct ones need not pass them again, and a loss there need be seen only once.
    for specimen in (each for each in load_specimens() if each.correct or number == 0):
        outcome = examine(specimen, config.settings, hidden if specimen.correct else suite)
        assert not outcome.misjudged, specimen.name
        assert not outcome.caught_only_in_hiding, specimen.name
