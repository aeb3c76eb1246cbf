import hashlib

import pytest

from grader.config.seed import FILE_NAME, VARIABLE
from grader.errors import InputError
from grader.exercises.maze.staff.suite.load import load_suite

SECRET, OTHER = "0123456789abcdef", "fedcba9876543210"
BRAIDED = '{kind = "braided", size = "15x11", count = 2}'


@pytest.fixture
def suite(course):
    def suite(in_file, recipes=BRAIDED):
        toml = f'[[groups]]\nname = "h"\nhidden = true\ngenerate = [{recipes}]'
        return load_suite(course(toml, {} if in_file is None else {FILE_NAME: in_file}))

    return suite


def grids(suite):
    return {maze.grid for maze in suite.mazes}


def test_a_secret_gives_the_same_mazes_for_ever(suite):
    text = "\n".join(maze.name + maze.expected for maze in suite(SECRET).mazes)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "e4ea30779ed081f5"


def test_another_secret_gives_other_mazes(suite):
    assert len(grids(suite(SECRET)) | grids(suite(OTHER))) == 4


def test_an_editor_does_not_change_the_seed(suite):
    assert suite(f"\ufeff{SECRET} \r\n\r\n") == suite(SECRET)


def test_a_new_recipe_changes_no_other_maze_and_a_repeated_one_gives_new_mazes(suite):
    more = grids(suite(SECRET, f'{{kind = "cave", size = "9x9"}}, {BRAIDED}, {BRAIDED}'))
    assert len(more) == 5
    assert grids(suite(SECRET)) < more


def test_the_environment_may_hold_the_seed_but_not_a_second_one(suite, monkeypatch):
    monkeypatch.setenv(VARIABLE, f"{SECRET}\n")
    without_file = suite(None)
    with pytest.raises(InputError, match=f"another seed than {VARIABLE}") as refusal:
        suite(OTHER)
    assert SECRET not in str(refusal.value)
    assert OTHER not in str(refusal.value)
    monkeypatch.setenv(VARIABLE, "")
    assert without_file == suite(SECRET)


@pytest.mark.parametrize(("in_file", "state"), [(None, "is missing"), ("\n", "is empty")])
def test_without_a_seed_nothing_is_graded(suite, in_file, state):
    with pytest.raises(InputError, match=f"{FILE_NAME} {state} and {VARIABLE} is not set"):
        suite(in_file)


def test_a_short_seed_gets_a_warning(suite):
    assert "can be guessed" in str(suite("1234").notices[0])
