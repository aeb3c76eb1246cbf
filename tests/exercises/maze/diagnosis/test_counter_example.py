"""The smallest maze that shows a mistake."""

import pytest

from grader.exercises.maze.diagnosis.diagnose import diagnose
from grader.exercises.maze.diagnosis.probes import MAX_CELLS, MAX_PROBES, pool
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import ORDERS
from tests.exercises.maze.diagnosis.trials import (
    as_maze,
    attempt,
    default_mazes,
    modest_mazes,
    specimen,
    trial,
    trial_of,
)

LARGE = [maze for maze in default_mazes() if maze.name in ("braid-large", "braid-medium")]


@pytest.mark.parametrize("order", ORDERS, ids=lambda order: "".join(d.name[0] for d in order))
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("no_turn_round", "no_turn_back"),
        ("no_fewest_marks", "no_fewest_marks"),
        ("wall_follower", "wall_follower"),
        ("nearest_unknown_cell", "nearest_unknown"),
    ],
)
def test_it_is_small_and_was_really_run_even_if_the_suite_has_only_large_mazes(name, code, order):
    result = trial(specimen(name, order), LARGE)
    example = result.diagnosis.counter_example
    grid = example.attempt.maze.grid
    assert result.codes[0] == code
    assert result.diagnosis.findings[0].case == example.attempt.maze.name
    assert max(grid.width, grid.height) <= 11
    assert example.attempt in result.probes
    assert example.attempt.verdict is not Verdict.PASSED
    assert 0 < example.step <= example.attempt.walks
    assert len(result.probes) <= MAX_PROBES


def test_every_probe_is_a_legal_maze():
    probed = [
        probe.maze.grid
        for name in ("gives_up_after_1000_walks", "no_turn_round", "fixed_array")
        for probe in trial(specimen(name), LARGE).probes
    ]
    for grid in [*probed, *(grid for grid, _ in pool())]:
        assert any(map(grid.is_junction, grid.open_cells))
        assert attempt(specimen("by_the_sheet"), as_maze(grid)).verdict is Verdict.PASSED


def test_a_mistake_that_needs_a_large_maze_stays_within_the_budget():
    probes = trial(specimen("gives_up_after_1000_walks"), LARGE).probes
    assert 0 < sum(p.maze.grid.width * p.maze.grid.height for p in probes) <= MAX_CELLS


def test_a_maze_of_the_suite_is_not_run_again():
    result = trial(specimen("no_fewest_marks"))
    grids = [attempt.maze.grid for attempt in result.attempts + result.probes]
    assert result.probes
    assert len(set(grids)) == len(grids)


def test_probing_ends_at_the_first_probe_that_runs_out_of_time():
    def run_on(maze):
        if maze in LARGE:
            return attempt(specimen("no_turn_round"), maze)
        return judge(maze, Run(Ending.CPU_TIME))

    result = trial_of(run_on, LARGE)
    assert (result.codes[0], len(result.probes)) == ("no_turn_back", 1)


def test_without_probes_the_smallest_failed_maze_serves():
    attempts = [attempt(specimen("no_turn_round"), maze) for maze in modest_mazes()]
    example = diagnose(attempts, None, lambda grid: None).counter_example
    assert example.attempt is next(a for a in attempts if a.verdict is not Verdict.PASSED)
