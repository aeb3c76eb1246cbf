import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.exercises.maze.mazes.read import MAX_BYTES, parse_maze, read_maze
from grader.exercises.maze.mazes.size import MAX_SIDE
from grader.exercises.maze.mazes.thin_form import plan_of, thin_obstacle, thin_text
from grader.exercises.maze.mazes.validity import find_flaw
from reference.direction import START
from reference.grid import Grid
from tests.exercises.maze.strategies import (
    grid_of,
    has_junction,
    lattice_grids,
    reachable,
    valid_grids,
)

BLOCK = """\
#######
#   # #
### # #
#     #
#######
"""
THIN = """\
+---+---+---+
|       |   |
+---+   +   +
|           |
+---+---+---+
"""
GRID = Grid.from_text(BLOCK)

WAYS_OF_SAVING = {
    "clean": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "title": lambda text: f"Irrgarten für Übung 3\n{text}".encode("cp1252"),
    "heading": lambda text: f"# Maze 1\n\n{text}".encode(),
    "banner": lambda text: f"### Maze 1 ###\n{text}".encode(),
    "banner of pluses": lambda text: f"+++ Maze 1 +++\n{text}".encode(),
    "title like a picture's": lambda text: f"P1\n{text}".encode(),
    "caption": lambda text: f"{text}Figure 1\n".encode(),
    "code fence": lambda text: f"```\n{text}```\n".encode(),
    "indented": lambda text: re.sub("(?m)^", "    ", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
}


@pytest.mark.parametrize("text", [BLOCK, THIN], ids=["block", "thin"])
@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, text, way):
    path = tmp_path / "maze.txt"
    path.write_bytes(WAYS_OF_SAVING[way](text))
    maze = read_maze(path)
    assert (maze.grid, maze.notices) == (GRID, ())


@pytest.mark.parametrize(
    ("rows", "row", "column", "cause"),
    [
        ("#####/#   #/## #/#####", 3, 5, "too short"),
        ("#####/#   ##/## ##/#####", 2, 6, "too long"),
        ("#####/#   #/## ##/## ##", 4, 3, "border is open"),
        ("#####/    #/## ##/#####", 2, 1, "border is open"),
        ("#####/#    /## ##/#####", 2, 2, "border is open"),
        ("#####/## ##/#   #/#####", 2, 2, "start is a wall"),
        ("#######/#   # #/## ####/#######", 2, 6, "cut off"),
        ("#####/#   #/### #/#####", 2, 2, "no junction"),
        ("#####/# . #/## ##/#####", 2, 3, "'.' is neither"),
        ("##x##/#   #/## ##/#####", 1, 3, "'x' is neither"),
        ("#####/#   #/## ##/#####/##x##", 5, 3, "'x' is neither"),
        ("|       |/+---+   +/|       |/+---+---+", 1, 1, "border above"),
        ("Title//  #####/  #   #/  ## ##/  ## ##", 6, 5, "border is open"),
        ("+---+---+/|        |/+---+   +/|       |/+---+---+", 2, 10, "too long"),
        ("+---+---+/|  |    |/+---+   +/|       |/+---+---+", 2, 4, "ragged"),
        ("+---+---+/|       |/+- -+   +/|       |/+---+---+", 3, 2, "neither a wall"),
        ("+---+---+/|       |/+---+   +/|       |", 4, 1, "border below"),
        ("+---+---+/|       |/+---+   +/+---+---+", 4, 1, "row of cells is missing"),
        ("+---+---+/|       |/+---+---+/|       |/+---+---+", 4, 3, "cut off"),
        ("+---+---+/|       |/+---+   +/|       |/+---+---+", 2, 3, "no junction"),
    ],
)
def test_a_bad_maze_is_refused_with_file_row_and_column(rows, row, column, cause):
    with pytest.raises(InputError, match=rf"^bad\.txt: row {row}, column {column}: .*{cause}"):
        parse_maze(rows.replace("/", "\n"), "bad.txt")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"Dear students,\n", "holds no maze"),
        (b"\x89PNG\r\n\x1a\n", "is a picture"),
        (b"P1\r\n1 1\r\n0\r\n", "is a picture"),
        ((b"#" * (MAX_SIDE + 1) + b"\n") * 4, "larger than the limit of 2003x2003"),
        (b"####\n" * (MAX_SIDE + 1), "larger than the limit of 2003x2003"),
        (b"+-" * 1002 + b"+\n|\n" + b"+-" * 1002 + b"+\n", "larger than the limit of 2003x2003"),
        (b"\n" * 30_000, "more than 20,030 lines"),
        (b"#" * (MAX_BYTES + 1), "larger than the limit of 20,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_maze_is_refused(tmp_path, content, cause):
    path = tmp_path / "maze.txt"
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: .*{cause}"):
        read_maze(path)


def test_the_largest_size_is_read():
    rows = ["#" * MAX_SIDE] * MAX_SIDE
    rows[1:3] = "#   ".ljust(MAX_SIDE, "#"), "## ".ljust(MAX_SIDE, "#")
    assert parse_maze("\n".join(rows), "large").grid.rows == tuple(rows)


def test_gaps_are_closed_with_a_notice_and_letters_are_labels():
    text = "+ E +---+---+\n| A   B | C |\n+---+   +   +\n|          \n+---+---+---+"
    maze = parse_maze(text, "school.txt")
    assert (maze.grid, maze.gaps) == (GRID, ((1, 0), (6, 3)))
    assert maze.notices[0].startswith("school.txt: 2 gaps in the border are closed")


def test_a_row_that_is_open_from_side_to_side_is_no_blank_line():
    maze = parse_maze("+--+--+--+\n|     |  |\n+--+  +  +\n\n+--+--+--+", "open")
    assert (maze.grid, maze.gaps) == (GRID, ((0, 3), (6, 3)))


def test_thin_walls_are_written_as_the_school_project_writes_them():
    assert thin_text(plan_of(GRID)) + "\n" == THIN


@given(valid_grids())
def test_every_maze_survives_a_round_trip_in_each_form_that_can_show_it(grid):
    assert parse_maze(grid.text, "block").grid == grid
    if thin_obstacle(grid) is None:
        assert parse_maze(thin_text(plan_of(grid)), "thin").grid == grid


@given(lattice_grids(), st.data())
def test_gaps_and_a_drawn_way_survive_a_round_trip(grid, data):
    doors = [(x, y) for x in range(1, grid.width, 2) for y in (0, grid.height - 1)]
    doors += [(x, y) for y in range(1, grid.height, 2) for x in (0, grid.width - 1)]
    gaps = data.draw(st.sets(st.sampled_from(doors)))
    cells = st.sets(st.sampled_from(sorted(grid.open_cells | gaps)))
    maze = parse_maze(thin_text(plan_of(grid, gaps, data.draw(cells), data.draw(cells))), "thin")
    assert (maze.grid, set(maze.gaps)) == (grid, gaps)


@given(st.sets(st.tuples(st.integers(1, 4), st.integers(1, 3)), max_size=6))
def test_a_floor_plan_is_accepted_exactly_if_it_is_valid(walls):
    cells = {(x, y) for x in range(1, 5) for y in range(1, 4)} - walls
    grid = grid_of(6, 5, cells)
    valid = START in cells and reachable(cells) == cells and has_junction(grid)
    assert (find_flaw(grid) is None) == valid


@given(st.sampled_from([BLOCK, THIN]), st.data())
def test_a_damaged_file_gives_a_valid_maze_or_a_message(text, data):
    for _ in range(data.draw(st.integers(1, 4))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 9))
        text = text[:at] + data.draw(st.text("#+-| \n\tä", max_size=3)) + text[at + cut :]
    try:
        grid = parse_maze(text, "damaged").grid
    except InputError as error:
        assert str(error).startswith("damaged: ")
    else:
        assert {len(row) for row in grid.rows} == {grid.width}
        assert reachable(grid.open_cells) == grid.open_cells
        assert has_junction(grid)
