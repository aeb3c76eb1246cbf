from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.staff.generate import loop_count
from grader.exercises.maze.staff.solve import METHODS, breadth_first, ends, follow_wall
from reference.direction import START
from reference.grid import Grid
from tests.exercises.maze.strategies import valid_grids

RING = Grid(("#######", "#     #", "# ### #", "# # # #", "# # # #", "#     #", "#######"))


def distance(grid, start, goal):
    reached, steps = {start}, 0
    while goal not in reached:
        reached |= {neighbour for cell in reached for neighbour in grid.neighbours(cell)}
        steps += 1
    return steps


@pytest.mark.parametrize("method", METHODS)
@given(valid_grids(), st.data())
def test_every_method_finds_a_way_between_two_cells_at_the_border(method, grid, data):
    edge = [
        (x, y)
        for x, y in sorted(grid.open_cells)
        if x in (1, grid.width - 2) or y in (1, grid.height - 2)
    ]
    start, goal = data.draw(st.sampled_from(edge)), data.draw(st.sampled_from(edge))
    solution = METHODS[method](grid, start, goal)
    way = solution.way
    assert (way[0], way[-1]) == (start, goal)
    assert all(other in grid.neighbours(one) for one, other in pairwise(way))
    assert len(set(way)) == len(way)
    assert set(way) <= solution.visited <= grid.open_cells
    if method == "breadth-first" or loop_count(grid) == 0:
        assert len(way) - 1 == distance(grid, start, goal)


def test_wall_following_gives_up_on_an_island():
    solution = follow_wall(RING, START, (3, 3))
    assert solution.way == []
    assert solution.visited == RING.open_cells - {(3, 3), (3, 4)}
    assert len(breadth_first(RING, START, (3, 3)).way) == 9


@pytest.mark.parametrize(
    ("gaps", "start", "goal"),
    [
        ((), START, (5, 5)),
        (((1, 0),), START, (5, 5)),
        (((6, 3),), START, (5, 3)),
        (((5, 0), (0, 3)), (5, 1), (1, 3)),
        (((1, 0), (0, 1)), START, (5, 5)),
    ],
)
def test_the_way_leads_from_gap_to_gap_or_from_corner_to_corner(gaps, start, goal):
    assert ends(RING, gaps) == (start, goal)
