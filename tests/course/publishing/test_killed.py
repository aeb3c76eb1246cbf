"""Wherever `grade` is killed, an export gets one whole publication or none."""

import multiprocessing
import os
import random
import signal
import sqlite3
import sys
import zipfile

import pytest
from click.testing import CliRunner

from grader.cli.export import command as export_command
from grader.errors import InputError
from tests.course.batch.accidents import history_of
from tests.course.publishing.conftest import ADA, BOB, folder
from tests.support.course import correct, without_times

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork")


def grade_until(course, last, passed):
    """Dies at point `last`. A point is an SQL statement that writes, or a change of a file."""
    own = os.getpid()

    def reach(is_point):
        if is_point and os.getpid() == own:
            passed.value += 1
            if passed.value == last:
                os.kill(own, signal.SIGKILL)

    def connect(path, connect=sqlite3.connect, **options):
        database = connect(path, **options)
        if path != ":memory:":
            database.set_trace_callback(
                lambda sql: reach(not sql.startswith(("SELECT", "PRAGMA", "--")))
            )
        return database

    sqlite3.connect = connect
    sys.addaudithook(lambda event, _: reach(event in ("os.rename", "os.remove")))
    course.grade_here()


def run(course, last):
    context = multiprocessing.get_context("fork")
    passed = context.RawValue("i")
    process = context.Process(target=grade_until, args=(course, last, passed))
    process.start()
    process.join()
    assert process.exitcode == (-signal.SIGKILL if last else 0)
    return passed.value


def exported(course, *flags):
    """The scores and the pages of a Moodle export, or why it is refused."""
    arguments = ["moodle", "--reports", course.out, "--out", course.folder / "upload", *flags]
    arguments += ["--accept", ADA, "--accept", BOB]
    try:
        CliRunner().invoke(export_command, list(map(str, arguments)), catch_exceptions=False)
    except InputError as refusal:
        return "interrupted" if "interrupted" in str(refusal) else "out of date"
    with zipfile.ZipFile(course.folder / "upload/moodle-feedback.zip") as feedback:
        return course.scores(), [without_times(feedback.read(n)) for n in feedback.namelist()]


def change(course):
    course.configure("[reports]\nrelease_hidden = true")
    course.hand_in(folder(ADA), correct())
    course.withdraw(folder(BOB))


def test_killed_at_many_points_and_then_exported(published, tmp_path):
    old = exported(published.copy_to(tmp_path / "old"))
    finished = published.copy_to(tmp_path / "new")
    change(finished)
    points, new = run(finished, 0), exported(finished)
    assert (old[0][ADA], new[0][ADA]) == (66.67, 100)
    assert not set(old[1]) & set(new[1])

    outcomes, notices = [], finished.grade_here().notices
    for point in random.Random(1).sample(range(1, points + 1), 14):
        course = published.copy_to(tmp_path / str(point))
        change(course)
        run(course, point)
        assert exported(course) in ("interrupted", "out of date", new), point
        outcomes.append(exported(course, "--anyway"))
        assert outcomes[-1] in ("interrupted", old, new), point
        assert course.grade_here().notices == notices, point
        assert (exported(course), history_of(course)) == (new, history_of(finished)), point
    assert "interrupted" in outcomes
    assert old in outcomes
