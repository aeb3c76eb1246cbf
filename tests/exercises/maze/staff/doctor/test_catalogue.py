import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.config.settings import Settings
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens, run_trusted
from grader.exercises.maze.staff.doctor.report import examine
from reference.grid import Grid
from tests.exercises.maze.strategies import valid_grids
from tests.support.grading import default_suite, suite_of

SPECIMENS = {specimen.name: specimen for specimen in load_specimens()}
CORRECT = [specimen for specimen in load_specimens() if specimen.correct]
FAULTY = [specimen for specimen in load_specimens() if not specimen.correct]


def grid_from(interior):
    rows = [f"#{row}#".replace(".", " ") for row in interior.split("/")]
    return Grid(("#" * len(rows[0]), *rows, "#" * len(rows[0])))


def test_there_are_enough_and_each_is_described():
    assert len(FAULTY) >= 25
    assert len(CORRECT) >= 6
    assert len({specimen.description for specimen in load_specimens()} - {""}) == len(SPECIMENS)


def test_no_two_correct_ones_behave_alike():
    maze = next(maze for maze in default_suite().mazes if maze.name == "rooms")
    limits = limits_on(Settings().limits, maze.grid)
    runs = {run_trusted(each.make(ORDERS[0]), maze.grid, limits).events for each in CORRECT}
    assert len(runs) == len(CORRECT)


@settings(max_examples=150)
@given(valid_grids(), st.sampled_from(CORRECT))
def test_a_correct_one_passes_any_valid_maze(grid, specimen):
    assert not examine(specimen, Settings(), suite_of([grid])).misjudged


@pytest.mark.parametrize(
    ("name", "interior"),
    [
        ("wall_follower", "...../.#.#./.#.#./..##./#...."),
        ("no_turn_round", "...../...#./##.../#..../##.##"),
        ("no_fewest_marks", ".....#/..#..#/#....."),
        ("nearest_unknown_cell", "..###/...../##.#./##.../##.#./#...."),
    ],
)
def test_a_subtle_mistake_shows_on_its_own_maze_and_not_on_a_tree(name, interior):
    def scores(interior):
        outcome = examine(SPECIMENS[name], Settings(), suite_of([grid_from(interior)]))
        return [trial.score for trial in outcome.trials]

    assert max(scores(interior)) < 100
    assert min(scores(".../#.#")) == 100
