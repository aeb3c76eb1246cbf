"""A run destroys nothing in its output folder, and gives the history no false rows."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from grader.course.publishing.exporting import open_publication
from grader.course.store.roll import Roll
from tests.course.batch.accidents import history_of
from tests.course.publishing.conftest import ADA, BOB, folder
from tests.support.course import GRADE, Course, correct


def set_aside(course):
    return sorted(course.out.glob("set-aside/*"))


@pytest.mark.parametrize("has_store", [True, False])
def test_a_late_file_sets_the_class_aside_whole(course, has_store):
    before = course.reports()
    if not has_store:
        course.store.unlink()
    course.write("late.py", correct())
    notices = course.grade_here("late.py").notices
    [saved] = set_aside(course)
    assert any(f"set aside in {saved}" in notice for notice in notices)
    assert list(course.results()) == ["late"]
    assert [page.name for page in course.out.glob("students/*")] == ["late.html"]
    course.out = saved
    assert course.reports() == before


def test_a_run_on_the_side_leaves_the_history_alone(course):
    course.grade_here()
    before = history_of(course)
    course.write("late.py", correct())
    for _ in range(2):
        assert [change.id for change in course.grade_here("late.py").changes] == ["late"]
    [saved] = set_aside(course)
    with open_publication(saved) as publication:
        assert publication.warnings == ()
    assert course.grade_here().changes == ()
    assert history_of(course) == before
    course.withdraw(folder(BOB))
    course.grade_here()
    assert [row[:2] for row in history_of(course)[len(before) :]] == [(BOB, "withdrawn")]


def test_a_new_download_under_another_name_is_the_same_class(course):
    course.withdraw(folder(BOB))
    (course.folder / "submissions").rename(course.folder / "download (1)")
    assert [(c.id, c.kind) for c in course.grade_here("download (1)").changes] == [
        (BOB, "withdrawn")
    ]
    assert set_aside(course) == []
    assert not list(course.out.rglob("Bob*"))


@pytest.mark.parametrize(
    ("path", "staying", "new", "is_continued", "is_bypassed"),
    [
        ("class", 60, 0, True, False),
        ("class", 1, 0, False, False),
        ("class", 0, 90, False, False),
        ("other", 90, 5, True, False),
        ("other", 50, 0, False, True),
        ("other", 0, 90, False, False),
    ],
)
def test_when_a_run_is_about_the_same_class(path, staying, new, is_continued, is_bypassed):
    roll = Roll().of_run("class", map(str, range(100)))
    ids = {*map(str, range(staying)), *map(str, range(100, 100 + new))}
    assert (roll.is_continued_by(path, ids), roll.is_bypassed_by(path, ids)) == (
        is_continued,
        is_bypassed,
    )


def test_a_users_own_files_are_set_aside_and_others_stay(tmp_path):
    course = Course.create(tmp_path, ada=correct())
    own = {"grades.csv": "mine", "results.json": "[1]", "students/ada.html": "<p>"}
    for name, text in (own | {"notes.txt": "stay"}).items():
        course.write(f"reports/{name}", text)
    [notice] = course.grade_here().notices
    [saved] = set_aside(course)
    assert {name: (saved / name).read_text() for name in own} == own
    assert all(str(part) in notice for part in (saved, *own))
    assert (course.out / "notes.txt").read_text() == "stay"
    assert course.grade_here().notices == ()


def test_a_report_that_was_edited_is_set_aside(course):
    course.edit("reports/grades.csv", ADA, "my note")
    course.grade_here()
    [saved] = set_aside(course)
    assert [path.name for path in saved.iterdir()] == ["grades.csv"]


def test_the_store_cannot_name_a_file_outside_the_folder(course):
    with closing(sqlite3.connect(course.store)) as database, database:
        database.execute("INSERT INTO files VALUES ('../people.csv', 0, '')")
    assert course.grade_here().notices == ()
    assert (course.folder / "people.csv").exists()


def test_reports_that_the_store_has_forgotten_are_still_ours(course):
    course.store.unlink()
    course.withdraw(folder(BOB))
    course.grade_here()
    assert set_aside(course) == []
    assert not list(course.out.rglob("Bob*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "status"), [(b"\n", 2), (b"y\n", 0)])
def test_a_terminal_is_asked_first(course, answer, status):
    course.write("late.py", correct())
    before = course.reports()
    ours, theirs = os.openpty()
    os.write(ours, answer)
    terminal = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.DEVNULL}
    assert subprocess.run([*GRADE, "late.py"], cwd=course.folder, **terminal).returncode == status
    assert b"would be moved to" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (course.reports() == before) == bool(status)
