from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.direction import START, START_HEADING, Direction
from reference.explorer import Explorer
from reference.grid import path_between
from reference.maze import Maze
from tests.exercises.maze.strategies import valid_grids
from tests.support.sheet import HOOK, TEE


class CountingMaze(Maze):
    def __init__(self, grid):
        super().__init__(grid)
        self.cell, self.heading, self.walked = START, START_HEADING, Counter()

    def walk(self, direction):
        super().walk(direction)
        self.heading = self.heading.turned(direction)
        before, self.cell = self.cell, self.heading.step(self.cell)
        self.walked[path_between(before, self.cell)] += 1


def test_the_agent_starts_facing_south_so_left_is_east():
    maze = Maze(TEE)
    assert [d for d in Direction if not maze.is_wall(d)] == [Direction.LEFT]
    assert (maze.width(), maze.height()) == (5, 4)


def test_a_wall_raises_and_changes_neither_place_nor_heading():
    maze = Maze(TEE)
    with pytest.raises(ValueError, match="RIGHT"):
        maze.walk(Direction.RIGHT)
    assert [d for d in Direction if not maze.is_wall(d)] == [Direction.LEFT]


def test_marks_belong_to_a_cell_and_a_compass_direction():
    maze = Maze(TEE)
    for direction in (Direction.LEFT, Direction.LEFT, Direction.AHEAD):
        maze.mark(direction)
    maze.walk(Direction.LEFT)
    assert [maze.marks(d) for d in Direction] == [0, 0, 0, 0]
    maze.walk(Direction.BACK)
    assert [maze.marks(d) for d in Direction] == [1, 0, 0, 2]


def test_the_start_corridor_ends_at_the_first_junction_each_way():
    assert TEE.start_corridor == {((1, 1), (2, 1))}
    assert len(HOOK.start_corridor) == 4 + 4


@settings(max_examples=300)
@given(valid_grids(), st.randoms(use_true_random=True))
def test_any_tie_break_maps_any_maze_within_the_allowance(grid, random):
    maze = CountingMaze(grid)
    assert Explorer(random.choice).explore_maze(maze) == grid.text
    assert len(maze.walked) == grid.path_count
    for path, times in maze.walked.items():
        assert times <= (4 if path in grid.start_corridor else 2)
