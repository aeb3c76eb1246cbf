"""Trials run in this process for speed. They must record what the real engine records."""

import pytest

from grader.config.settings import Settings
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens, run_trusted
from grader.resources import data_path
from tests.support.grading import default_suite, grade, hand_in

ENDING_IN_EVERY_WAY = {
    "by_the_sheet",
    "feels_for_walls",
    "recursive",
    "no_turn_round",
    "no_entrance_mark",
    "no_dead_ends",
    "no_exit_mark",
    "fixed_array",
    "prints_the_map",
}


def as_hand_in(specimen):
    module = specimen.make.__module__.rpartition(".")[2]
    files = {
        f"known/{name}.py": data_path(f"fixtures/explorers/{name}.py").read_text("utf-8")
        for name in ("__init__", "base", module)
    }
    files["explorer.py"] = (
        f"from known.{module} import {specimen.make.__name__} as Known\n"
        "class Explorer:\n"
        "    def explore_maze(self, maze):\n"
        f"        return Known({tuple(map(int, ORDERS[0]))}).explore_maze(maze)\n"
    )
    return hand_in(files)


@pytest.mark.parametrize("name", sorted(ENDING_IN_EVERY_WAY))
def test_a_trial_equals_a_sandboxed_run(name):
    (specimen,) = (each for each in load_specimens() if each.name == name)
    grids = [maze.grid for maze in default_suite().mazes if maze.name in ("knot", "fork", "wide")]
    attempts = grade(as_hand_in(specimen), grids, diagnose=False).evidence["maze"].attempts
    assert len(attempts) == 3
    for real in attempts:
        grid = real.maze.grid
        run = run_trusted(specimen.make(ORDERS[0]), grid, limits_on(Settings().limits, grid))
        assert (run.ending, run.moves, run.returned) == (
            real.run.ending,
            real.run.moves,
            real.run.returned,
        )
        assert judge(real.maze, run).verdict == real.verdict
