from fractions import Fraction

import pytest

from grader.config.load import built_in_config
from grader.errors import InputError
from grader.exercises.maze.staff.generate import STARTS, generate, kind_of_start, loop_count
from grader.exercises.maze.staff.suite.load import load_public_suite, load_suite
from reference.explorer import Explorer
from reference.maze import Maze

TEE = "#####\n#   #\n## ##\n#####"
FORK = "####\n# ##\n#  #\n# ##\n####"
THIN = "+   +---+---+\n|       |   |\n+---+   +   +\n|           |\n+---+---+---+"


def group(name, rest):
    return f'[[groups]]\nname = "{name}"\n{rest}\n'


def test_the_default_suite_is_public_varied_and_mapped_by_the_reference():
    suite = load_suite(built_in_config())
    grids = [maze.grid for maze in suite.mazes]
    assert 28 <= len(set(grids)) == len(grids) <= 35
    assert (sum(maze.points for maze in suite.mazes), suite.notices) == (100, ())
    assert max((grid.width, grid.height) for grid in grids) == (61, 41)
    assert {kind_of_start(grid) for grid in grids} == set(STARTS) - {"any"}
    assert {0, 1, 2} < {loop_count(grid) for grid in grids}
    assert len({(grid.width % 2, grid.height % 2) for grid in grids}) == 4
    assert set(suite.examples) < set(grids)
    for maze in suite.mazes:
        assert not maze.hidden
        assert maze.expected == Explorer().explore_maze(Maze(maze.grid))


def test_a_config_without_groups_gets_the_default_suite(course):
    assert load_suite(course('title = "Ours"')) == load_suite(built_in_config())


def test_weights_are_split_exactly_and_small_mazes_run_first(course):
    toml = group("made", 'weight = 0.2\ngenerate = [{kind = "rooms", size = "9x7", count = 3}]')
    toml += group("drawn", "weight = 0.1\nmazes = ['own\\tee.txt']")
    mazes = load_suite(course(toml, {"own/tee.txt": TEE})).mazes
    assert [(maze.name, maze.group, maze.points) for maze in mazes] == [
        ("tee", "drawn", Fraction(100, 3)),
        *((f"rooms-9x7-{seed}", "made", Fraction(200, 9)) for seed in (1, 2, 3)),
    ]
    assert mazes[0].expected == TEE
    assert mazes[2].grid == generate("rooms", (9, 7), 2)


def test_a_folder_replaces_the_groups_and_reports_what_it_skips(course, tmp_path):
    files = {"a.txt": TEE, "b.MAZE": THIN, "c": FORK, "README.txt": "?", "d.png": "", "e/f.txt": ""}
    files |= {".DS_Store": "", "Thumbs.db": "", "a.txt~": ""}
    config = course(
        group("hidden", 'hidden = true\ngenerate = [{kind = "cave", size = "9x9"}]'),
        {f"own/{name}": text for name, text in files.items()},
    )
    suite = load_suite(config, tmp_path / "own")
    assert [(maze.name, maze.hidden, maze.points) for maze in suite.mazes] == [
        (name, False, Fraction(100, 3)) for name in "acb"
    ]
    notices = [str(notice).removeprefix(f"{tmp_path}/own/") for notice in suite.notices]
    assert [" ".join(notice.split()[:2]) for notice in notices] == [
        "README.txt: skipped,",
        "d.png: skipped,",
        "e: skipped,",
        "b.MAZE: gaps",
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "own: cannot be read as a folder"),
        ({"own": TEE}, "own: cannot be read as a folder"),
        ({"own/notes.md": ""}, "own: holds no maze file"),
        ({"own/a.txt": TEE, "own/b.txt": TEE[:-1]}, "b.txt: row 4, column 5: "),
        ({"own/a.txt": TEE, "own/A.maze": FORK}, "a.txt: the maze name `a` is already taken"),
    ],
)
def test_a_bad_folder_is_refused(course, tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        load_suite(course("", files), tmp_path / "own")


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        (group("a", ""), "grade.toml: .*the group `a` has no mazes"),
        (group("a", 'mazes = ["gone.txt"]'), "gone.txt: cannot be read"),
        (group("a", 'mazes = ["tee.txt"]') * 2, "grade.toml: 2 groups are named `a`"),
        (group("a", 'generate = [{kind = "cave", size = "9"}]'), "group `a`.*WIDTHxHEIGHT"),
        (group("a", 'generate = [{kind = "cave", size = "3x3"}]'), "group `a`.*too small"),
        (group("a", 'generate = [{kind = "maze", size = "9x9"}]'), "kind: must be .*braided"),
        ('[examples]\nexample01 = "gone.txt"', "gone.txt: cannot be read"),
    ],
)
def test_a_bad_group_is_refused(course, toml, cause):
    with pytest.raises(InputError, match=cause):
        load_suite(course(toml, {"tee.txt": TEE}))


def test_a_maze_that_the_reference_gets_wrong_is_refused(course, monkeypatch):
    monkeypatch.setattr(Explorer, "explore_maze", lambda self, maze: FORK)
    with pytest.raises(InputError, match=r"tee\.txt: the reference Explorer does not map"):
        load_suite(course(group("a", 'mazes = ["tee.txt"]'), {"tee.txt": TEE}))


def test_an_example_can_be_replaced(course):
    suite = load_suite(course('[examples]\nexample02 = "tee.txt"', {"tee.txt": TEE}))
    assert suite.examples[0] == load_suite(built_in_config()).examples[0]
    assert suite.examples[1].text == TEE


def test_the_public_suite_reads_neither_seed_nor_hidden_file(course):
    hidden = group(
        "b", 'hidden = true\nmazes = ["gone.txt"]\ngenerate = [{kind = "cave", size = "9x9"}]'
    )
    suite = load_public_suite(course(hidden + group("a", 'mazes = ["tee.txt"]'), {"tee.txt": TEE}))
    assert [(maze.name, maze.points) for maze in suite.mazes] == [("tee", 100)]
    with pytest.raises(InputError, match="every group is hidden"):
        load_public_suite(course(hidden))


def test_hidden_files_run_last_under_blank_names_and_a_public_twin_is_reported(course):
    toml = group("secret", 'hidden = true\nmazes = ["fork.txt", "tee.txt"]')
    toml += group("a", 'mazes = ["tee.txt"]')
    suite = load_suite(course(toml, {"tee.txt": TEE, "fork.txt": FORK}))
    assert [(maze.name, maze.hidden) for maze in suite.mazes] == [
        ("tee", False),
        ("secret-1", True),
        ("secret-2", True),
    ]
    assert tuple(map(str, suite.notices)) == (
        "the hidden maze `secret-2` is the same as a public maze or an example",
    )


def test_the_courses_example_is_graded_under_its_name(course):
    suite = load_suite(course('[examples]\nexample01 = "ours.txt"', {"ours.txt": FORK}))
    graded = {maze.name: maze.grid for maze in suite.mazes}
    assert (graded["example01"], graded["example02"]) == suite.examples
    assert suite.examples[0].text == FORK
    assert "`example01` is graded as" in str(suite.notices[0])


def test_a_public_maze_with_an_examples_name_is_that_example(course):
    suite = load_suite(course(group("all", 'mazes = ["own"]'), {"own/example02.txt": FORK}))
    assert suite.examples[0] == load_suite(built_in_config()).examples[0]
    assert (suite.examples[1].text, suite.notices) == (FORK, ())


def test_notices_can_be_told_in_german(course):
    files = {"own/tee.txt": TEE, "own/notes.pdf": ""}
    [notice] = load_suite(course(group("all", 'mazes = ["own"]'), files)).notices
    assert "notes.pdf: übersprungen" in notice.text("de")
