"""A run that is ended at any point leaves whole files, and the next one finishes its work."""

import os
import signal
import sys

import psutil
import pytest

from tests.course.batch.accidents import (
    assert_all_end,
    descendants,
    held_at,
    history_of,
    marker_of,
    tripwire,
    wait_until,
)
from tests.course.in_process import call, grade, grade_forked
from tests.support.course import RUNS, Course, correct, finish
from tests.support.sheet import JAVA_PATH, java_text, needs_jdk, python_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs forked workers")

CHANGED = {"ada", "cem", "eva"}


def kill(process):
    process.kill()


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


@pytest.fixture
def resumes(course, first_night, second_night):
    def check(interrupted):
        old, new = first_night.reports(), second_night.reports()
        for name, content in course.reports().items():
            assert name.startswith(".unpublished") or content in (old.get(name), new.get(name)), (
                name
            )
        runs = course.runs_here()
        assert not runs.keys() & interrupted.runs.keys()
        assert runs.keys() <= CHANGED
        assert course.reports() == new
        assert history_of(course) == history_of(second_night)
        return runs

    return check


@pytest.mark.parametrize(
    ("end", "point", "count", "left"),
    [
        (kill, "REPLACE INTO latest", 2, 2),
        (kill, "write cem.ta-only.html", 1, 0),
        (kill, "INSERT INTO history", 3, 0),
        (press_ctrl_c, "REPLACE INTO latest", 2, 2),
        (press_ctrl_c, "rename results.json", 1, 0),
    ],
)
def test_a_signal_at_a_chosen_point(course, resumes, end, point, count, left):
    with held_at(course, point, count) as (process, _):
        others = descendants(process)
        end(process)
        interrupted = finish(process)
    assert_all_end(others)
    assert interrupted.status == (130 if end is press_ctrl_c else -signal.SIGKILL)
    assert "Traceback" not in interrupted.stderr
    if end is press_ctrl_c:
        assert not list(course.out.glob(".unpublished"))
    assert len(resumes(interrupted)) == left


@pytest.mark.parametrize(
    ("point", "count"),
    [("write results.json", 1), ("COMMIT", 2)],
)
def test_death_in_the_middle_of_a_write(course, first_night, resumes, point, count):
    accident = tripwire(course, "die", point, count)
    interrupted = grade_forked(course, accident, "--jobs=1", status=-signal.SIGXFSZ)
    if point == "COMMIT":
        assert (course.out / "store.sqlite-journal").read_bytes()[:4] == b"\xd9\xd5\x05\xf9"
    else:
        assert [path.stat().st_size for path in course.out.rglob("*.partial")] == [100]
    resumes(interrupted)


def test_death_while_the_store_is_created(tmp_path):
    course = Course.create(tmp_path, ada=correct())
    grade_forked(course, tripwire(course, "die", "CREATE"), status=-signal.SIGXFSZ)
    assert course.store.stat().st_size > 0
    assert course.runs_here() == {"ada": RUNS}


def test_two_workers_are_killed_with_their_parent_again_and_again(course, second_night):
    reported = []
    for _ in CHANGED:
        with held_at(course, "COMMIT", 2, jobs=2) as (process, _):
            others = descendants(process)
            process.kill()
            reported += finish(process).runs
        assert_all_end(others)
        for marker in course.folder.glob("marker*"):
            marker.unlink()
    assert sorted(reported) == sorted(CHANGED)
    assert course.runs_here() == {}
    assert course.reports() == second_night.reports()


@pytest.mark.parametrize(
    ("end", "language"),
    [(kill, "python"), (press_ctrl_c, "python"), pytest.param(kill, "java", marks=needs_jdk)],
)
def test_no_guest_outlives_the_run(tmp_path, end, language):
    course = Course.create(tmp_path)
    course.configure("[limits]\nseconds = 100")
    if language == "python":
        course.hand_in("ada", python_text(before="import time; time.sleep(60)"))
    else:
        sleep = "try { Thread.sleep(60000); } catch (InterruptedException e) {}"
        course.write(f"submissions/ada/{JAVA_PATH}", java_text(before=sleep))
    with course.start("submissions", "--sandbox=landlock") as process:
        try:
            # The worker, its launcher and the guest; for Java also the compiler.
            wait_until(lambda: len(descendants(process)) >= 3 + (language == "java"))
            others = descendants(process)
            end(process)
            assert_all_end([psutil.Process(process.pid), *others])
        finally:
            process.kill()
        outcome = finish(process)
    assert (outcome.status, outcome.runs) == (130 if end is press_ctrl_c else -signal.SIGKILL, {})


def test_a_killed_worker_is_replaced(course, second_night):
    with held_at(course, "grade cem", jobs=2) as (process, worker):
        others = descendants(process)
        next(each for each in others if each.pid == worker).kill()
        outcome = finish(process)
    assert_all_end(others)
    assert (outcome.status, outcome.runs) == (0, dict.fromkeys(CHANGED, RUNS))
    assert course.reports() == second_night.reports()


def test_a_second_grade_on_the_same_output_refuses_and_disturbs_nothing(
    course, second_night, monkeypatch
):
    monkeypatch.setattr("grader.course.publishing.output._LOCK_PATIENCE_SECONDS", 0.1)
    with held_at(course, "rename index.html") as (process, _):
        assert "another `grade` is writing here" in grade(course, status=2).stderr
        assert "50.00" in call(course.folder, "history", "ada").stdout
        marker_of(course).unlink()
        assert finish(process).status == 0
    assert course.reports() == second_night.reports()
