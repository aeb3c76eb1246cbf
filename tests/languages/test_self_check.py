import re

import pytest
from hypothesis import given

from grader.exercises.maze.kit.codes import CODE, at_home, code_of, grid_of
from grader.languages.registry import SUFFIXES
from reference.grid import Grid
from tests.exercises.maze.strategies import valid_grids
from tests.support.sheet import RING, TEE


@given(valid_grids())
def test_a_code_holds_its_maze_in_signs_that_no_shell_minds(grid):
    code = code_of(grid)
    assert re.fullmatch(r"[1-9][A-Za-z0-9_-]+", code)
    assert grid_of(CODE.fullmatch(code)) == grid


def test_the_codes_on_pages_that_are_out_keep_their_meaning():
    assert (code_of(TEE), code_of(RING)) == ("5x4-Fw", "7x5-v34")


@pytest.mark.parametrize("code", ["7x5-v3", "7x5-v", "2x9-AA", "7x5-v34AA"])
def test_a_damaged_code_is_refused(code):
    with pytest.raises(ValueError, match=r"cut short|base64"):
        grid_of(CODE.fullmatch(code))


@pytest.mark.parametrize("language", SUFFIXES)
def test_a_maze_too_large_for_a_command_line_goes_by_a_file(language):
    hall = Grid(("#" * 300, *[f"#{' ' * 298}#"] * 298, "#" * 300))
    (_, code), *ways = at_home(language, hall)
    assert code == code_of(hall)
    assert ["maze.txt" in line and len(line) < 80 for _, line in ways] == [True, True]
