"""Starts `grade` so that it meets an accident, and watches its processes."""

import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import psutil

from tests.course.batch.tripwire import arm
from tests.course.in_process import Forked
from tests.support.course import finish


def marker_of(course):
    return course.folder / "marker"


def tripwire(course, accident, point, count=1):
    return lambda: arm(accident, point, count, marker_of(course))


@contextmanager
def held_at(course, point, count=1, jobs=1):
    """Gives `grade`, and the id of the process that stands still at the point."""
    marker = marker_of(course)
    process = Forked(course, tripwire(course, "wait", point, count), f"--jobs={jobs}")
    try:
        wait_until(lambda: marker.exists() or process.poll() is not None)
        assert marker.exists(), f"{point} was never reached: {finish(process).stderr}"
        yield process, int(marker.read_text())
    finally:
        process.kill()


def wait_until(condition, seconds=100):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.01)


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def assert_all_end(processes):
    wait_until(lambda: not any(map(is_alive, processes)), seconds=20)


def history_of(course):
    with closing(sqlite3.connect(course.store)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT id, status, score, digest FROM history ORDER BY number"
        return database.execute(query).fetchall()
