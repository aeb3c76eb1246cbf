"""The terminal, the check's report, pytest and the official page agree on "passed"."""

import re

import pytest
from click.testing import CliRunner

from grader.cli.check import command
from grader.student.check import command as checking
from tests.student.kit.kits import Student, small_kit, unwrapped
from tests.support.course import Course
from tests.support.sheet import python_text

FAILS_ON_RING = python_text(before="assert maze.width() != 7")
NO_MARKS = python_text(
    before="""
    from collections import Counter
    chalk, real, at = Counter(), maze, [1, 1, 2]
    class Own:
        width, height, is_wall = real.width, real.height, real.is_wall
        def marks(self, d): return chalk[at[0], at[1], (at[2] + d + 3) % 4]
        def mark(self, d): chalk[at[0], at[1], (at[2] + d + 3) % 4] += 1
        def walk(self, d):
            real.walk(d)
            h = (at[2] + d + 3) % 4
            at[:] = at[0] + (h == 1) - (h == 3), at[1] + (h == 2) - (h == 0), h
    maze = Own()
    """
)
MARKS_COUNT = "[scoring]\nmap = 50\nrule = 25\nmarks = 25"


def checked(student, *arguments):
    said = CliRunner().invoke(command, [str(student.kit / "python"), *arguments])
    page = (student.kit / "check-report.html").read_text("utf-8")
    return said.exit_code, unwrapped(said.stdout), page


@pytest.mark.parametrize(
    ("settings", "text", "word", "status", "passed"),
    [
        ("", python_text(), "PASSED: 2 of 2", 0, True),
        ("", FAILS_ON_RING, "NOT YET: 1 of 2", 1, False),
        ("[scoring]\npass_mark = 0", FAILS_ON_RING, "NOT YET: 1 of 2", 1, None),
        ("[scoring]\npass_mark = 50", FAILS_ON_RING, "PASSED, with points lost: 1 of 2", 1, True),
        (MARKS_COUNT, NO_MARKS, "NOT YET: 2 of 2 public mazes passed, 75 of", 1, False),
        (f"{MARKS_COUNT}\npass_mark = 75", NO_MARKS, "PASSED: 2 of 2 public mazes, 75", 0, True),
    ],
    ids=["all", "too few", "no pass mark", "enough", "no marks", "no marks, but enough"],
)
def test_one_verdict(settings, text, word, status, passed, tmp_path, few_edits):
    student = Student(tmp_path, small_kit(settings))
    student.write("python/explorer.py", text)
    code, said, page = checked(student)
    assert (code, word in said) == (status, True)
    assert word in re.search(r'(?s)id="verdict".*?</p>', page)[0]
    assert ('passed" id="verdict"' in page) == bool(passed)
    course = Course.create(tmp_path / "course", ada=text)
    course.configure(settings)
    course.grade_here()
    assert course.results()["ada"]["passed"] == passed


def test_pytest_is_red_where_the_marks_are_what_is_missing(tmp_path):
    student = Student(tmp_path, small_kit(MARKS_COUNT))
    student.write("python/explorer.py", NO_MARKS)
    said = student.pytest(status=1)
    assert ("2 failed" in said, "NOT YET: 2 of 2" in said) == (True, True)


def test_where_more_than_the_public_mazes_counts_a_failing_maze_leaves_it_open(tmp_path):
    settings = '[scoring]\npass_mark = 50\npoints = 12\n[[criteria]]\nname = "style"\npoints = 2'
    student = Student(tmp_path, small_kit(settings))
    student.write("python/explorer.py", FAILS_ON_RING)
    code, said, _ = checked(student)
    assert (code, "UNCERTAIN: 1 of 2" in said, "PASSED" in said) == (1, True, False)
    assert "The mazes are worth 10 of the 12 points" in said


def test_one_maze_says_nothing_of_the_others(tmp_path):
    student = Student(tmp_path)
    student.write("python/explorer.py", FAILS_ON_RING)
    code, said, page = checked(student, "--maze", "tee")
    assert (code, 'PASSED: maze "tee"' in said, "Every maze" in page) == (0, True, False)
    assert 'passed" id="verdict"' not in page


def test_the_verdict_is_shown_before_the_diagnosis_begins(tmp_path, monkeypatch):
    events = []
    monkeypatch.setattr(checking, "show", lambda blocks: events.extend(b.text for b in blocks))
    monkeypatch.setattr(
        "grader.exercises.maze.examination.Examination._probe", lambda *_: events.append("a probe")
    )
    student = Student(tmp_path)
    student.write("python/explorer.py", FAILS_ON_RING)
    checked(student)
    verdicts = [at for at, text in enumerate(events) if text.startswith("NOT YET")]
    assert len(verdicts) == 1
    assert verdicts[0] < events.index("a probe")


@pytest.mark.parametrize(
    ("students_see", "places", "edit"),
    [("finding", False, False), ("places", True, False), ("edit", True, True)],
)
def test_the_kit_shows_as_much_as_the_course_wants(students_see, places, edit, tmp_path):
    student = Student(tmp_path, small_kit(f'[reports]\nstudents_see = "{students_see}"'))
    assert "y + (-1, 0, 1, 0)" in python_text()
    student.write(
        "python/explorer.py", python_text().replace("y + (-1, 0, 1, 0)", "y + (1, 0, 1, 0)")
    )
    _, said, page = checked(student)
    assert ("Look here" in said, "With this change" in said) == (places, edit)
    assert ("y + (-1" in said, "(-1, 0, 1, 0)" in re.sub("<.*?>", "", page)) == (edit, edit)
