"""A course is graded with its own version of Python or not at all, and its kit agrees."""

import os
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from grader.config.load import load_config
from grader.course.batch.keys import Machine
from grader.course.store.database import open_database, write_state
from grader.errors import InputError
from grader.languages.python.interpreter import OWN_VERSION
from grader.runner.sandboxes.docker.image import BASE_VARIABLE, Context
from tests.student.kit.kits import Student, small_kit, unwrapped
from tests.support.course import Course
from tests.support.sheet import python_text

CONDA = os.environ.get("MAZE_GRADER_TEST_CONDA", "")
needs_two_pythons = pytest.mark.skipif(
    not CONDA or OWN_VERSION != "3.11", reason="run on Python 3.11, and source .ci/hosts.sh first"
)
NEWER_LIBRARY = "from itertools import batched\n" + python_text(before="list(batched('ab', 1))")


def stating(version):
    return f'[python]\nversion = "{version}"'


@pytest.fixture
def course(tmp_path):
    return Course.create(tmp_path / "course", ada=NEWER_LIBRARY)


def test_without_that_python_nothing_is_graded_and_it_says_how_to_get_it(course):
    course.configure(stating("3.77"))
    for sandbox in ("landlock", "none"):
        with pytest.raises(InputError, match=r"(?s)nothing was run.*uv python install 3\.77"):
            course.grade_here(sandbox=sandbox)
    assert not (course.out / "results.json").exists()


@pytest.mark.parametrize("written", ["3.12", '"3.12.1"', '"3.10"', '"$(id)"'])
def test_a_version_that_is_written_otherwise_is_refused(course, written):
    course.configure(f"[python]\nversion = {written}")
    with pytest.raises(InputError, match="version"):
        load_config(course.folder / "grade.toml")


def test_without_the_key_run_kit_and_package_keep_the_stores_version(course):
    course.out.mkdir()
    with open_database(course.out) as database, database:
        write_state(database, Machine("landlock", {"python": "Python 3.77.2"}))
    with pytest.raises(InputError, match=r"graded with Python 3\.77"):
        course.grade_here(sandbox="landlock")
    course.configure('languages = ["python"]')
    course.call("kit", "--out", "kit")
    assert "(version 3.77)" in (course.folder / "kit/docs/task-sheet.en.md").read_text("utf-8")
    course.call("package", "gradescope")
    with zipfile.ZipFile(course.folder / "gradescope-autograder.zip") as package:
        assert b"python_version=3.77\n" in package.read("versions.sh")
        packed = tomllib.loads(package.read("course/grade.toml").decode())
    assert packed["python"] == {"version": "3.77"}


def test_dockers_base_image_has_the_version(monkeypatch):
    monkeypatch.delenv(BASE_VARIABLE, raising=False)
    bases = [Context.current({"python": version}).base for version in ("3.11", "3.13")]
    assert bases == [None, "python:3.13-slim-bookworm"]


@pytest.mark.skipif(OWN_VERSION != "3.11", reason="run on Python 3.11")
def test_a_newer_library_is_named_with_its_line(course):
    course.grade_here()
    result = course.results()["ada"]
    first = result["findings"][0]
    assert (result["score"], first["code"], bool(result["needs_a_look"])) == (
        0,
        "newer_version",
        True,
    )
    assert "line 1 uses itertools.batched" in first["message"]


@needs_two_pythons
@pytest.mark.parametrize("sandbox", ["landlock", "chroot", "none"])
def test_the_courses_python_is_found_and_kept(course, sandbox):
    found = {"PATH": f"{os.environ['PATH']}:{CONDA}/bin"}
    course.configure(stating("3.13"))
    assert "Python 3.13." in course.grade("--sandbox", sandbox, env=found).stdout
    course.edit("grade.toml", stating("3.13"), "")
    course.grade("--sandbox", sandbox, env=found)
    assert course.scores() == {"ada": 100}


@needs_two_pythons
@pytest.mark.parametrize("has_both", [False, True], ids=["only a newer Python", "the course's too"])
def test_a_student_with_a_newer_python_fails_where_grading_does(tmp_path, has_both):
    student = Student(tmp_path, small_kit(stating("3.11")), Path(CONDA, "bin/python"))
    (tools := tmp_path / "bin").mkdir()
    if has_both:
        (tools / "python3.11").symlink_to(os.path.realpath(sys.executable))
    student.env = {"PATH": str(tools), "HOME": str(tmp_path)}
    texts = {
        NEWER_LIBRARY: "line 1 uses itertools.batched, which needs a newer Python than",
        "cell = {'x': 1}\nname = f'{cell['x']}'\n" + python_text(): "line 2 needs a newer Python",
    }
    if has_both:
        texts[python_text(before="(1).is_integer()")] = "is_integer"
    for text, told in texts.items():
        student.write("python/explorer.py", text)
        assert told in unwrapped(student.check("python", status=1))
    student.write("python/explorer.py", NEWER_LIBRARY)
    assert "2 failed" in student.pytest("python", "--maze-in-process", status=1)
    student.write("python/explorer.py", "from itertools import batched\n" + python_text())
    assert "PASSED" in student.check("python")


def test_a_student_with_an_older_python_is_told_to_install_the_courses(tmp_path):
    student = Student(tmp_path, small_kit(stating("3.77")))
    student.solve()
    said = unwrapped(student.check_here("python", status=1))
    assert "Python 3.77 was not found" in said
    assert "older than the course's" in said
