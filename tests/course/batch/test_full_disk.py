"""A full disk ends the run with a message, and loses nothing that was stored."""

import shutil
import subprocess
import sys

import pytest

from tests.course.batch.accidents import history_of, tripwire
from tests.course.in_process import grade, grade_forked

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs forked workers")


def assert_nothing_is_lost(course, failed, first_night, second_night):
    old, new = first_night.reports(), second_night.reports()
    for name, content in course.reports().items():
        assert content in (old.get(name), new.get(name)), name
    assert history_of(course) == history_of(first_night)
    assert not course.runs_here().keys() & {"bob", *failed.runs}
    assert course.reports() == new
    assert history_of(course) == history_of(second_night)


@pytest.mark.parametrize(
    ("point", "count", "named"),
    [
        ("write cem.html", 1, "cem.html: File too large"),
        ("write results.json", 1, "results.json: File too large"),
        ("COMMIT", 2, "What was stored before is safe"),
        ("INSERT INTO history", 1, "What was stored before is safe"),
    ],
)
def test_a_write_that_fails(course, first_night, second_night, point, count, named):
    failed = grade_forked(course, tripwire(course, "fail", point, count), "--jobs=1", status=2)
    assert named in failed.stderr
    assert "ada" in failed.runs
    assert_nothing_is_lost(course, failed, first_night, second_night)


@pytest.fixture
def small_disk(course, first_night):
    """The output folder as a file system of its own."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", course.out]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("only root may mount a tmpfs")
    try:
        shutil.copytree(first_night.out, course.out, dirs_exist_ok=True)
        yield
    finally:
        subprocess.run(["umount", "--lazy", course.out], check=True)


@pytest.mark.usefixtures("small_disk")
def test_a_disk_that_is_really_full(course, first_night, second_night):
    # Dan's pages would make room. Without them, there is enough to replace pages, but not to add.
    for page in course.out.rglob("dan.*"):
        page.unlink()
    room = (course.out / "students/ada.html").stat().st_size * 3 // 2
    ballast = course.out / "ballast"
    ballast.write_bytes(bytes(shutil.disk_usage(course.out).free - room))
    failed = grade(course, status=2)
    assert "No space left on device" in failed.stderr or "disk is full" in failed.stderr
    assert "ada" in failed.runs
    ballast.unlink()
    assert_nothing_is_lost(course, failed, first_night, second_night)
