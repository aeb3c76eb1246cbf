"""A kit that was handed out earlier keeps working, beside an installed maze-grader too."""

import sys

import pytest

from tests.student.kit.kits import CACHE
from tests.support.course import ROOT, Course
from tests.support.sheet import python_text

WAYS = {
    "its own check.py": (sys.executable, "check.py"),
    "pytest": (sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "--maze-lang=en"),
}


@pytest.mark.parametrize("way", WAYS)
def test_it_tells_right_from_wrong(kit, way):
    student, env = Course(kit), {"MAZE_GRADER_CACHE": str(CACHE)}
    language = () if way == "pytest" else ("--lang=en",)
    student.write("python/explorer.py", python_text())
    student.call("python", *language, program=WAYS[way], env=env)
    student.write("python/explorer.py", (ROOT / "submissions/jonas/explorer.py").read_text("utf-8"))
    said = student.call("python", *language, program=WAYS[way], env=env, status=1).stdout
    assert "mirrored" in said


def test_todays_grade_check_refers_to_the_kits_own_checker(kit):
    assert "Use the kit's own checker" in Course(kit).call("check", status=2).stderr


def test_a_new_kit_replaces_an_untouched_one(kit, course):
    old = (kit / "checker.pyz").read_bytes()
    (kit / "checker.pyz").write_bytes(old + b"\0")
    course.call("kit", "--out", str(kit))
    assert (kit / "checker.pyz").read_bytes() != old + b"\0"
