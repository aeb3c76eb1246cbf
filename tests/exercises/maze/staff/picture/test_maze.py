import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.mazes.read import read_maze
from grader.exercises.maze.mazes.thin_form import thin_obstacle
from grader.exercises.maze.mazes.validity import find_flaw
from grader.exercises.maze.staff.generate import loop_count
from grader.exercises.maze.staff.picture.maze import picture_maze
from grader.exercises.maze.staff.picture.read import Picture, read_picture
from grader.exercises.maze.staff.solve import breadth_first, ends
from grader.resources import data_path
from tests.exercises.maze.staff.picture.sketches import sketch

PATTERNS = {
    "all black": lambda x, y: True,
    "diagonal": lambda x, y: abs(x - y) < 2,
    "other diagonal": lambda x, y: abs(x + y - 20) < 2,
    "rings within rings": lambda x, y: min(x, y, 20 - x, 20 - y) % 5 < 3,
    "bars": lambda x, y: x % 4 < 3,
    "dense dots": lambda x, y: x % 4 < 3 and y % 4 < 3,
    "chessboard": lambda x, y: (x // 3 + y // 3) % 2,
    "dot at the entrance": lambda x, y: x < 3 and y < 3,
    "dot in a far corner": lambda x, y: x > 17 and y < 3,
}


def draw(pattern, side=21):
    return Picture(side, side, bytes(pattern(x, y) for y in range(side) for x in range(side)))


def colours_on_the_way(picture, seed=1):
    """Found by solving the finished maze, which must be valid and have no second way."""
    maze = picture_maze(picture, seed)
    assert (maze.grid.width, maze.grid.height) == (2 * picture.width + 1, 2 * picture.height + 1)
    assert (find_flaw(maze.grid), thin_obstacle(maze.grid), loop_count(maze.grid)) == (
        None,
        None,
        0,
    )
    way = breadth_first(maze.grid, *ends(maze.grid, maze.gaps)).way
    colours = [picture.black[y // 2 * picture.width + x // 2] for x, y in way[::2]]
    assert sum(colours) == maze.covered
    return colours


@given(st.integers(0, 10**6), st.integers(20, 36), st.integers(20, 28))
def test_the_only_way_covers_nine_tenths_of_a_sketch(seed, width, height):
    picture = sketch(seed, width, height)
    assert sum(colours_on_the_way(picture, seed)) >= 0.9 * sum(picture.black)


@pytest.mark.parametrize("name", PATTERNS)
def test_the_only_way_covers_nine_tenths_of_an_awkward_pattern(name):
    picture = draw(PATTERNS[name])
    assert sum(colours_on_the_way(picture)) >= 0.9 * sum(picture.black)


def test_the_way_leaves_the_white_alone():
    picture = read_picture(data_path("fixtures/pictures/cat.png"), (66, 54))
    colours = colours_on_the_way(picture)
    assert sum(colours) >= 0.95 * sum(picture.black)
    assert colours.count(0) <= 0.05 * picture.black.count(0)


@given(st.integers(3, 7), st.integers(3, 7), st.sampled_from([0, 0.1, 0.5, 1]), st.randoms())
def test_any_picture_gives_a_maze_with_one_way(width, height, darkness, random):
    black = bytes(random.randrange(100) < 100 * darkness for _ in range(width * height))
    assert len(colours_on_the_way(Picture(width, height, black))) >= width + height - 1


def test_a_seed_gives_the_same_maze_for_ever():
    texts = [picture_maze(draw(pattern), 7).grid.text for pattern in PATTERNS.values()]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "9609ae0ef36209ce"


def test_the_suites_picture_maze_comes_from_its_picture():
    made = picture_maze(read_picture(data_path("fixtures/pictures/key.pbm")), 1).grid
    assert made == read_maze(data_path("fixtures/mazes/picture-key.txt")).grid
