import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.staff.generate import (
    KINDS,
    STARTS,
    TREES,
    describe,
    generate,
    kind_of_start,
    loop_count,
    smallest_size,
)
from grader.exercises.maze.staff.solve import follow_wall
from reference.direction import START
from reference.grid import Grid
from tests.exercises.maze.strategies import has_junction, reachable

# Hidden mazes are made anew on every run, so a change here would change grades.
DIGESTS = {
    "winding": "74535cc37374a594",
    "bushy": "d97d298c97abba67",
    "straight": "b6bc736ec5f4fb67",
    "braided": "e4dcf8d5253a0e9f",
    "rooms": "ec7e073a22669096",
    "islands": "0b67b0d830306f16",
    "thick": "c397b5e5f2489132",
    "cave": "60088a275432bd6d",
}


def squares(grid):
    """The number of open cells in each 2x2 square inside the border."""
    return [
        len({(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)} & grid.open_cells)
        for x in range(1, grid.width - 2)
        for y in range(1, grid.height - 2)
    ]


def digest(kind):
    sizes = [(21, 15), (12, 30), smallest_size(kind)]
    texts = [generate(kind, size, seed).text for size in sizes for seed in (1, 2, "secret")]
    texts += [generate(kind, (17, 13), 1, start).text for start in STARTS]
    return hashlib.sha256("\n\n".join(texts).encode()).hexdigest()[:16]


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_maze_for_ever(kind):
    assert digest(kind) == DIGESTS[kind]


@pytest.mark.parametrize("kind", KINDS)
@given(
    st.integers(0, 14), st.integers(0, 14), st.booleans(), st.sampled_from(STARTS), st.integers()
)
def test_a_maze_is_valid_and_has_the_size_and_start_asked_for(kind, dx, dy, turned, start, seed):
    long, short = smallest_size(kind, start)
    size = (short + dx, long + dy) if turned else (long + dx, short + dy)
    grid = generate(kind, size, seed, start)
    assert {(len(row), grid.height) for row in grid.rows} == {size}
    assert all(0 < x < size[0] - 1 and 0 < y < size[1] - 1 for x, y in grid.open_cells)
    assert reachable(grid.open_cells) == grid.open_cells
    assert has_junction(grid)
    assert start in ("any", kind_of_start(grid))
    if kind in TREES:
        assert loop_count(grid) == (start == "loop")
    elif kind in ("braided", "islands"):
        assert loop_count(grid) > 0


@pytest.mark.parametrize("seed", range(5))
def test_each_kind_has_its_character(seed):
    grids = {kind: generate(kind, (41, 31), seed) for kind in KINDS}
    exits = {kind: [grid.neighbours(c) for c in grid.open_cells] for kind, grid in grids.items()}
    dead_ends = {kind: sum(len(e) == 1 for e in exits[kind]) for kind in KINDS}
    bends = {
        kind: sum(len(e) == 2 and e[0][0] != e[1][0] and e[0][1] != e[1][1] for e in exits[kind])
        for kind in TREES
    }
    assert dead_ends["bushy"] > 2 * dead_ends["winding"] > 2 * dead_ends["braided"]
    assert bends["straight"] < 0.7 * bends["winding"]
    assert 4 in squares(grids["rooms"])
    assert 4 in squares(grids["cave"])
    assert 0 in squares(grids["thick"])
    islands = grids["islands"]
    assert len(follow_wall(islands, START, (0, 0)).visited) < 0.9 * len(islands.open_cells)


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        ("#####/#   #/## ##/#####", "facing-wall"),
        ("####/# ##/#  #/# ##/####", "dead-end"),
        ("#####/#   #/#   #/#####", "loop"),
        ("######/#    #/# # ##/######", "bridge"),
    ],
)
def test_kinds_of_start(rows, start):
    assert kind_of_start(Grid(tuple(rows.split("/")))) == start


def test_the_description_counts():
    grid = Grid(("######", "#    #", "#  ###", "######"))
    assert (
        describe(grid) == "6x4 cells; paths: 6, junctions: 1, dead ends: 1, loops: 1, start: loop"
    )


@pytest.mark.parametrize(("size", "cause"), [((5, 5), "needs 7x5"), ((2004, 9), "limit")])
def test_an_impossible_size_is_refused(size, cause):
    with pytest.raises(ValueError, match=cause):
        generate("braided", size, 1)


@pytest.mark.parametrize("kind", KINDS)
def test_the_smallest_size_works_with_every_start(kind):
    for start in STARTS:
        size = smallest_size(kind, start)
        assert all(has_junction(generate(kind, s, 1, start)) for s in (size, size[::-1]))
