"""In a German course, staff commands print English and a student's check prints German."""

import re
from contextlib import chdir

import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from grader.errors import GraderFailure, InputError
from grader.languages.java import jdk
from grader.messages import cause_of, message
from tests.student.kit.kits import Student, small_kit, unwrapped
from tests.support.course import Course, correct

GERMAN = re.compile(r"[äöüß]|\b(nicht|kein\w*|wurde|ist|der|die|das|und)\b", re.IGNORECASE)


def test_staff_commands_print_english_and_the_reports_stay_german(tmp_path):
    course = Course.create(tmp_path, ada=correct(), bob="class Explorer:\n    def (")
    course.configure('lang = "de"\n[course]\ndeadline = "2026-01-12 23:59"')
    course.edit("grade.toml", '"mazes/tee.txt"', '"more"')
    course.write("more/fork.txt", (tmp_path / "mazes/tee.txt").read_text())
    course.write("more/notes.pdf", "")
    course.write("submissions/cem.rar", "Rar!\x1a\x07\x00")
    course.override("eve", "adjust = 1")
    with chdir(tmp_path):
        calls = "submissions --jobs 1", "export gradescope", "package vpl --out vpl.zip"
        said = [CliRunner().invoke(cli, call.split()).output for call in calls]
    assert [GERMAN.findall(each) for each in said] == [[], [], []]
    assert all("notes.pdf: skipped" in each for each in said)
    assert "`eve` was not applied" in said[0] and "Held back: bob" in said[1] and "cem" in said[1]
    assert "wurde nicht angewendet" in (course.out / "index.html").read_text("utf-8")


def test_a_kit_has_its_help_and_its_errors_in_german(tmp_path):
    student = Student(tmp_path, small_kit('lang = "de"\nlanguages = ["python"]'))
    assert student.check("--help", "--lang", "en").startswith("Usage: python check.py")
    said = student.check("--wach", status=2)
    assert said.startswith("Das versteht check.py nicht: --wach\n\nAufruf: python check.py")
    student.write("own.txt", "#####\n#   #\n## #\n#####")
    with pytest.raises(InputError, match="Zeile 3, Spalte 5: Diese Zeile ist zu kurz"):
        student.check_here("--maze", "own.txt")


def test_a_missing_jdk_is_explained_in_either_language(monkeypatch):
    monkeypatch.setattr(jdk, "_candidates", list)
    with pytest.raises(GraderFailure, match=r"^no JDK was found\. Install a JDK") as failure:
        jdk.find_jdk()
    told = message("grading.failure", cause=cause_of(failure.value)).text("de")
    assert "ausführen: Es wurde kein JDK gefunden. Nötig ist Version 17" in unwrapped(told)
