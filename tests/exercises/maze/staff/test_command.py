import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from grader.cli.main import cli
from grader.errors import InputError
from grader.exercises.maze.mazes.read import parse_maze, read_maze
from grader.exercises.maze.staff.generate import generate
from grader.resources import data_path

BLOCK = "#######\n#   # #\n### # #\n#     #\n#######\n"
THIN = "+   +---+---+\n|       |   |\n+---+   +   +\n|           |\n+---+---+   +\n"


@pytest.fixture(autouse=True)
def workshop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("block.txt").write_text(BLOCK)
    Path("thin.txt").write_text(THIN)


def maze(line, *more):
    return CliRunner().invoke(cli, ["maze", *line.split(), *more], catch_exceptions=False)


def test_generate_prints_the_maze_that_a_recipe_would_make():
    result = maze("generate --kind rooms --size 12x9 --start bridge --seed 5")
    assert result.stdout == generate("rooms", (12, 9), 5, "bridge").text + "\n"


def test_both_forms_of_a_generated_maze_are_the_same_maze():
    maze("generate --form thin --out new/thin.maze")
    assert read_maze(Path("new/thin.maze")).grid == parse_maze(maze("generate").stdout, "").grid


def test_convert_goes_to_the_other_form_and_mentions_closed_gaps():
    result = maze("convert thin.txt")
    assert result.stdout == BLOCK
    assert "2 gaps in the border are closed" in result.stderr
    assert maze("convert block.txt").stdout == maze("show thin.txt").stdout
    assert maze("convert thin.txt --form thin").stdout == THIN


def test_show_describes_the_maze():
    result = maze("show block.txt")
    assert result.stdout == BLOCK
    assert result.stderr.startswith("7x5 cells; paths: 10, junctions: 1, dead ends: 3, loops: 0")


def test_images_are_chosen_by_the_suffix():
    maze("convert block.txt --out a.PNG")
    maze("solve thin.txt --out a.svg")
    with Image.open("a.PNG") as image:
        assert (image.format, image.size) == ("PNG", (224, 160))
    assert Path("a.svg").read_text().count("<path") == 2


@pytest.mark.parametrize("method", ["wall-following", "depth-first", "breadth-first", "tremaux"])
def test_solve_draws_the_way_from_gap_to_gap(method):
    result = maze(f"solve thin.txt --method {method}")
    assert result.stdout.splitlines() == [
        "+ * +---+---+",
        "| * * * |   |",
        "+---+ * +   +",
        "|     * * * |",
        "+---+---+ * +",
    ]
    assert result.stderr.startswith(f"{method}: 6 steps from (1, 1) to (5, 3)")


def test_solve_in_block_form_keeps_the_border_closed_and_can_show_detours():
    result = maze("solve thin.txt --method wall-following --visited --form block")
    assert result.stdout == "#######\n#***# #\n###*# #\n#..***#\n#######\n"


def test_wall_following_fails_on_an_island_and_shows_where_it_went():
    Path("island.txt").write_text("#####\n#   #\n#   #\n#   #\n#####\n")
    result = maze("solve island.txt --method wall-following --to 2,2")
    assert (result.exit_code, result.stdout) == (1, "#####\n#...#\n#. .#\n#...#\n#####\n")
    assert "finds no way from (1, 1) to (2, 2)" in result.stderr
    assert maze("solve island.txt --method tremaux --to 2,2").exit_code == 0


def test_a_picture_becomes_a_maze_that_solve_reveals():
    result = maze("picture --size 48x26 --out key.txt", str(data_path("fixtures/pictures/key.pbm")))
    assert "of 504 black pixels" in result.stderr
    cells = [row[2::4] for row in maze("solve key.txt").stdout.splitlines()[1::2]]
    assert (len(cells), len(cells[0])) == (26, 48)
    assert cells[12][18:46].count("*") >= 25


def test_a_white_picture_gives_an_ordinary_maze():
    Image.new("L", (5, 4), 255).save("white.png")
    result = maze("picture white.png")
    assert parse_maze(result.stdout, "").gaps == ((1, 0), (9, 8))
    assert "has no black pixel" in result.stderr
    assert "of 20 black pixels" in maze("picture white.png --invert").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate --size 3x3", "too small"),
        ("generate --size 9999x9999", "larger than the limit"),
        ("generate --size 10x9 --form thin", "10x9, is not odd"),
        ("generate --kind rooms --form thin", "it has a room at"),
        ("generate --out a.jpg", "a.jpg: the name must end in"),
        ("generate --out .", "is not a file"),
        ("solve block.txt --out ./block.txt", "is the file being read"),
        ("solve block.txt --to 1,2", "is not an open cell"),
        ("show gone.txt", "gone.txt: cannot be read"),
        ("picture block.txt", "block.txt: is not a PNG or PNM"),
    ],
)
def test_a_wrong_call_is_refused_and_writes_nothing(line, cause):
    with pytest.raises(InputError, match=cause):
        maze(line)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "block.txt": BLOCK,
        "thin.txt": THIN,
    }


def test_a_misspelt_size_is_explained():
    result = maze("generate --size 21")
    assert result.exit_code == 2
    assert "WIDTHxHEIGHT" in result.stderr


def test_the_real_command_gives_one_line_and_exit_2_for_a_bad_maze():
    Path("bad.txt").write_text(BLOCK.replace("#     #", "      #"))
    grade = [sys.executable, "-c", "from grader.cli.main import main; main()"]
    result = subprocess.run([*grade, "maze", "show", "bad.txt"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == (
        "grade: bad.txt: row 4, column 1: the border is open here; it must be wall all round\n"
    )
