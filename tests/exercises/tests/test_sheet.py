"""A sheet of several tasks, from grade.toml to results.json. All students are invented."""

import pytest

from grader.config.load import load_config
from grader.errors import InputError
from grader.exercises.registry import load_sheet
from tests.course.in_process import grade
from tests.intake.packing import write_tree
from tests.support.course import Course
from tests.support.sheet import TEE, python_text

DOUBLE = "def double(n):\n    return 2 * n\n"
HALF = "def half(n):\n    return n / 2\n"
CONFIG = """format = 1
[[tasks]]
name = "double"
points = 4
tests = "tests/double"
hidden_tests = "hidden"
solution = "solution/double.py"

[[tasks]]
name = "half"
points = 2
tests = ["tests/test_half.py"]
solution = "solution/half.py"

[[tasks]]
name = "explore"
kind = "maze"
points = 3

[[groups]]
name = "small"
mazes = ["tee.txt"]
"""
FILES = {
    "grade.toml": CONFIG,
    "tee.txt": TEE.text,
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef two():\n    return 2\n",
    "tests/double/test_double.py": "from double import double\n"
    "def test_two(two): assert double(two) == 4\n"
    "def test_three(): assert double(3) == 6\n"
    "def test_zero(): assert double(0) == 0\n",
    "hidden/test_more.py": "from double import double\n"
    "def test_minus(two): assert double(-two) == -4\n",
    "tests/test_half.py": "from half import half\ndef test_two(two): assert half(two) == 1\n",
    "solution/double.py": DOUBLE,
    "solution/half.py": HALF,
    "submissions/ada/double.py": DOUBLE,
    "submissions/ada/half.py": HALF,
    "submissions/ada/explorer.py": python_text(),
    "submissions/bob/double.py": DOUBLE.replace("2 * n", "n * n"),
    "submissions/bob/half.py": HALF,
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = Course(write_tree(tmp_path_factory.mktemp("sheet"), FILES))
    course.grade_here()
    return course


@pytest.fixture
def course(graded, tmp_path):
    return graded.copy_to(tmp_path / "course")


def points(course, name):
    return {task["name"]: task["points"] for task in course.results()[name]["tasks"]}


def test_tasks_add_up_and_a_missing_one_costs_no_other(graded):
    ada, bob = graded.results()["ada"], graded.results()["bob"]
    assert (ada["points"], ada["max_points"], ada["score"]) == (9, 9, 100)
    assert points(graded, "bob") == {"double": 2, "half": 2, "explore": 0}
    assert (bob["points"], bob["score"]) == (4, 44.44)
    assert [(t["hidden"], t["verdict"], t["points"]) for t in bob["tasks"][0]["tests"]] == [
        (False, "passed", 1),
        (False, "failed", 0),
        (False, "passed", 1),
        (True, "failed", 0),
    ]
    lead = bob["findings"][0]
    assert (lead["task"], lead["maze"]) == ("double", None)
    assert lead["test"].endswith("test_three")
    assert [(maze["name"], maze["verdict"]) for maze in ada["mazes"]] == [("tee", "passed")]


def test_new_points_and_weights_run_nothing(course):
    course.edit("grade.toml", "points = 4", "points = 6\nweights = { test_three = 3 }")
    assert course.runs_here() == {"ada": 0, "bob": 0}
    assert points(course, "bob") == {"double": 2, "half": 2, "explore": 0}
    assert course.results()["bob"]["max_points"] == 11


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("hidden/test_more.py", "(-two) == -4", "(two) == 4"), ("tests/conftest.py", "2", "2.0")],
)
def test_a_changed_test_is_run_again_and_stops_an_export(course, file, old, new):
    course.edit(file, old, new)
    assert file in course.call("export", "gradescope", status=2).stderr
    course.grade_here()
    assert points(course, "bob")["double"] == (3 if "hidden" in file else 2)


def test_a_model_that_fails_stops_the_run_and_leaves_the_grades(course):
    before = course.results()
    course.edit("solution/half.py", "/ 2", "/ 3")
    said = grade(course, status=2).stderr
    assert "task `half`" in said
    assert "test_two" in said
    assert course.results() == before


def test_a_weight_for_no_test_stops_the_run(course):
    course.edit("grade.toml", "points = 4", "points = 4\nweights = { test_tree = 3 }")
    assert "`test_tree` in weights matches no test" in grade(course, status=2).stderr


def test_people_alone_can_mark_a_sheet(tmp_path):
    config = 'tasks = []\n[[criteria]]\nname = "proof"\npoints = 8\n'
    files = {"grade.toml": config, "submissions/ada.pdf": "%PDF-1.4", "submissions/bob.pdf": "%PDF"}
    course = Course(write_tree(tmp_path, files))
    course.grade_here()
    course.write("overrides.toml", '[[override]]\nid = "ada"\ncriteria = { proof = 7 }\n')
    course.grade_here()
    ada, bob = course.results().values()
    assert (ada["points"], ada["max_points"], ada["findings"], bob["points"]) == (7, 8, [], None)
    assert [line["label"] for line in ada["ledger"]] == ["proof"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "[scoring]\npoints = 10", "add up to 9 points, but scoring.points is 10"),
        ('name = "half"', 'name = "Double"', "two tasks have the same name"),
        ('name = "half"', 'name = "../half"', "name may have letters"),
        ("points = 2", 'points = "2"', "points: must be a number"),
        ("points = 2", "points = 2\ntolerance = 0.1", "takes no `tolerance`"),
        ('solution = "solution/half.py"', "", "needs a `solution`"),
        ("solution/half.py", "solution/hlaf.py", "hlaf.py: no such file"),
        ("points = 2", 'points = 2\nstarter = "solution"', "both the starter and the solution"),
    ],
)
def test_a_wrong_table_is_named(tmp_path, old, new, said):
    write_tree(tmp_path, FILES | {"grade.toml": CONFIG.replace(old, new)})
    with pytest.raises(InputError, match=said):
        load_sheet(load_config(tmp_path / "grade.toml"))


def test_a_model_and_hidden_tests_inside_the_public_folder_stay_out_of_it(tmp_path):
    table = 'tests = "all"\nhidden_tests = "all/test_secret.py"\nsolution = "all/double.py"\n'
    files = {f"all/{name}.py": DOUBLE for name in ("double", "test_secret", "test_open")}
    write_tree(tmp_path, files | {"grade.toml": f'[[tasks]]\nname = "a"\npoints = 1\n{table}'})
    (task,) = load_sheet(load_config(tmp_path / "grade.toml"))
    assert [file.path for file in task.materials["python"].public] == ["test_open.py"]
