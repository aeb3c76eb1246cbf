"""From a lecturer's folders to a course, its kit and its package."""

import shutil
import subprocess
import zipfile

import pytest

from grader.config.load import load_config
from tests.course.packages.test_vpl_script import evaluate
from tests.intake.packing import write_tree
from tests.student.kit.kits import Student, kit_of, unwrapped
from tests.student.kit.test_secrets import opened
from tests.support.course import Course
from tests.support.lecturer import FIZZ, JAVA, PYTHON, SECRETS, STREAMS, options
from tests.support.sheet import needs_jdk

RIGHT = {"fizz.py": FIZZ, "largest.py": PYTHON["solution/largest.py"]}


def course_of(folder, files):
    Course(write_tree(folder, files)).call("init", "course", *options(files))
    return Course(folder / "course")


def leaks(kit):
    return [
        (name, s) for name, content in opened(kit) for s in SECRETS if s in name.encode() + content
    ]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = course_of(tmp_path_factory.mktemp("lecturer"), PYTHON)
    course.edit("grade.toml", 'name = "largest"', 'name = "largest"\nforbid = ["max"]')
    course.edit("grade.toml", 'name = "fizz"', 'name = "fizz"\nweights = { test_hiddenSecret = 3 }')
    course.edit("grade.toml", '# sheet = "sheet.md"', 'sheet = "sheet.md"')
    course.write("sheet.md", "# Week one\n\n{{ tasks }}\n")
    return course


@pytest.fixture(scope="module")
def kit(course):
    return kit_of(load_config(course.folder / "grade.toml"))


@pytest.fixture
def student(kit, tmp_path):
    return Student(tmp_path, kit)


def test_the_new_course_grades_a_class(course):
    write_tree(course.folder / "submissions", {"ada/fizz.py": FIZZ})
    write_tree(course.folder / "submissions/bo", RIGHT)
    course.grade_here()
    assert {name: each["points"] for name, each in course.results().items()} == {
        "ada": 10,
        "bo": 20,
    }


def test_git_sees_the_tasks_and_no_hand_in(course):
    course.write("lib/own.jar", "")
    subprocess.run(["git", "init", "-q"], cwd=course.folder, check=True)
    seen = subprocess.check_output(
        ["git", "ls-files", "-o", "--exclude-standard"], cwd=course.folder
    )
    shutil.rmtree(course.folder / "lib")
    assert {b"tasks/fizz/hidden_tests/test_fizz.py", b"lib/own.jar"} <= set(seen.split())
    assert b"submissions" not in seen


def test_a_model_that_fails_is_named_and_nothing_is_written(tmp_path):
    files = PYTHON | {"solution/largest.py": "def largest(xs):\n    return xs[0]\n"}
    said = Course(write_tree(tmp_path, files)).call("init", "course", *options(files), status=2)
    assert ("task `largest`" in said.stderr, "test_middle" in said.stderr) == (True, True)
    assert not (tmp_path / "course").exists()


def test_the_kit_holds_no_solution_and_no_hidden_test(kit):
    assert leaks(kit) == []
    assert leaks(kit | {"x": FIZZ.encode()})
    assert kit["python/tests/fizz/test_fizz.py"] == PYTHON["tests/test_fizz.py"].encode()


def test_the_own_sheet_quotes_the_tasks(kit):
    sheet = kit["docs/task-sheet.de.md"].decode()
    assert all(words in sheet for words in ("# Week one", "`largest.py`", "worth 50%", "`max`"))
    assert "Haltepunkte" in kit["student-guide.de.html"].decode()


def test_the_check_from_the_starter_to_the_solution(student):
    assert "write your solution in fizz.py" in unwrapped(student.check_here(status=1))
    write_tree(student.kit / "python", RIGHT | {"fizz.py": FIZZ.replace("str(n)", "n")})
    student.write("python/tests/fizz/test_fizz.py", "")
    said = unwrapped(student.check(status=1))
    assert all(words in said for words in ("fizz: 1 of 3", "largest: 1 of 1", "fizz(1)"))
    assert "PASSED: 1 of 1" in student.check_here("--only", "largest")


def test_pytest_gives_the_official_verdicts(student):
    write_tree(student.kit / "python", RIGHT | {"largest.py": "def largest(xs): return max(xs)"})
    said = student.pytest(cwd="python", status=1)
    assert ("1 failed, 3 passed" in said, "largest.py:1" in said) == (True, True)
    assert "2 passed" in student.pytest("python/tests/fizz/test_fizz.py::TestOthers::test_plain")
    said = student.pytest("--maze-in-process")
    assert ("4 passed" in said, "for debugging" in unwrapped(said)) == (True, True)


def test_vpl_grades_an_upload_and_names_no_hidden_test(course, tmp_path):
    course.call("package", "vpl")
    with zipfile.ZipFile(course.folder / "vpl-package.zip") as package:
        script = package.read("vpl_evaluate.sh").decode()
    upload = RIGHT | {"fizz.py": FIZZ.replace("n % 3 == 0", "n == 3")}
    grades, comments = evaluate(script, upload, tmp_path)
    assert (grades, "hiddenSecret" in comments, "987654" in comments) == (["7.5"], False, False)


@pytest.mark.parametrize(
    ("files", "place"),
    [pytest.param(JAVA, "java/Twice/src", marks=needs_jdk), (STREAMS, "python")],
    ids=["JUnit", "streams"],
)
def test_other_kinds_of_test(files, place, tmp_path):
    kit = kit_of(load_config(course_of(tmp_path / "lecturer", files).folder / "grade.toml"))
    assert leaks(kit) == []
    student = Student(tmp_path, kit)
    shutil.copytree(tmp_path / "lecturer/solution", student.kit / place, dirs_exist_ok=True)
    assert "PASSED: 1 of 1" in student.check_here()
