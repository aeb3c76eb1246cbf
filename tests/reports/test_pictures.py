import re

from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.pages.map_picture import compare_maps
from grader.exercises.maze.pages.walk_picture import draw_walk
from grader.exercises.maze.rules import judge
from reference.direction import Heading
from tests.reports.records import TEE, as_maze


def covered(path):
    """The cells under SVG path data, worked out as a browser would."""
    cells, x, y = set(), 0, 0
    for command, first, second in re.findall(r"([Mmh])(\d+)(?: (\d+))?", path):
        if command == "M":
            x, y = int(first), int(second)
            continue
        if command == "h":
            cells.update((x + step, y) for step in range(int(first)))
        x += int(first)
    return cells


def cells_of(rows):
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


@given(
    st.lists(st.text("# ", min_size=30, max_size=30), min_size=2, max_size=5),
    st.lists(st.text("# .█", min_size=1, max_size=40), min_size=1, max_size=7),
)
def test_exactly_the_cells_that_differ_are_marked(expected, returned):
    picture = compare_maps("\n".join(expected), "\n".join(returned))
    wanted, found = cells_of(expected), cells_of(returned)
    wrong = {cell for cell in wanted | found if wanted.get(cell) != found.get(cell)}
    assert covered(picture.whole.wrong) == wrong
    assert picture.wrong_count == len(wrong)
    assert picture.first_wrong == min(wrong, key=lambda cell: cell[::-1], default=None)
    assert covered(picture.whole.expected.walls) == {c for c in wanted if wanted[c] == "#"}
    assert covered(picture.whole.returned.walls) == {c for c in found if found[c] == "#"}
    assert covered(picture.whole.returned.foreign) == {c for c in found if found[c] in ".█"}


def test_crlf_and_a_final_newline_are_no_wrong_cells():
    assert compare_maps(TEE.text, TEE.text.replace("\n", "\r\n") + "\r\n").wrong_count == 0


def test_a_large_map_is_cropped_around_its_first_wrong_cell():
    rows = ["#" * 501] * 501
    returned = [*rows[:400], "#" * 300 + " " + "#" * 200, *rows[401:]]
    picture = compare_maps("\n".join(rows), "\n".join(returned))
    assert picture.cropped
    assert covered(picture.whole.wrong) == covered(picture.close_up.wrong) == {(300, 400)}


def test_the_still_allows_four_walks_in_the_start_corridor_and_two_elsewhere():
    attempt = judge(as_maze(TEE), Run(Ending.RETURNED, b"EWEwsSNSN"))
    still = draw_walk(attempt, 6)
    assert still.heat == {"once": "", "twice": "M1.5 1.5h1", "excess": "M2.5 1.5v1"}
    assert [label[2:] for label in still.labels] == [(3, True), (3, False)]
    assert (still.agent, still.heading, still.next_heading) == ((2, 2), Heading.SOUTH, None)
    assert draw_walk(attempt, 4).next_heading is Heading.NORTH
    assert still.marks == "M2.10 1.25v.5M2.25 1.90h.5"


def test_the_still_points_at_the_wall_that_was_hit():
    attempt = judge(as_maze(TEE), Run(Ending.ILLEGAL_STEP, b"E0"))
    assert draw_walk(attempt, 1).next_heading is Heading.NORTH
