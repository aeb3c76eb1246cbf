"""`grade check` as a student meets it."""

import os
import pty
import shutil
import signal
from contextlib import suppress
from dataclasses import replace

import pytest

from grader.runner.sandboxes.embedded.sandbox import LandlockSandbox
from tests.runner.containment.court import real_sandbox
from tests.student.kit.kits import SAMPLES, Student, small_kit, unwrapped
from tests.support.course import Course, correct
from tests.support.sheet import needs_jdk, python_text

pytestmark = pytest.mark.usefixtures("few_edits")

FAILS_ON_RING = "assert maze.width() != 7, 'größer \\x1b[2J als gedacht'"


@pytest.fixture
def student(tmp_path):
    return Student(tmp_path)


def test_a_failure_shows_the_finding_the_maze_and_the_report(student):
    shutil.copy(SAMPLES / "jonas/explorer.py", student.kit / "python")
    said = student.check(cwd="python", status=1)
    assert "The map is mirrored" in said
    assert "  1 ##      ##    1 ##XX  XX##" in said
    assert "1 of 2 public mazes passed" in said
    report = said.splitlines()[-1].removeprefix("Report with replay: ")
    assert "The map is mirrored" in (student.kit / "python" / report).read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "word"), [("ascii", "groesser"), ("cp850", "größer"), ("utf-8", "größer")]
)
def test_german_is_readable_on_any_console(encoding, word, tmp_path):
    student = Student(tmp_path, small_kit('lang = "de"'))
    student.solve(before=FAILS_ON_RING)
    said = student.check(env={"PYTHONIOENCODING": encoding}, encoding=encoding, status=1)
    assert f"AssertionError: {word} ?[2J als gedacht" in said
    assert "NOCH NICHT" in said
    assert "\x1b" not in said
    assert max(map(len, said.splitlines())) < 80
    assert "NOT YET" in student.check_here("--lang", "en", status=1)


def test_a_path_that_the_console_cannot_show_is_given_as_a_uri(student):
    said = student.check(student.kit, cwd="..", env={"PYTHONIOENCODING": "ascii"}, status=1)
    assert said.split()[-1] == (student.kit / "check-report.html").as_uri()


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_is_declined(env, coloured, student):
    ours, theirs = pty.openpty()
    said = b""
    with student.start("check.py", stdout=theirs, env={"TERM": "xterm", **env}):
        os.close(theirs)
        with suppress(OSError):
            while data := os.read(ours, 4096):
                said += data
    os.close(ours)
    assert b"NOT YET" in said
    assert (b"\x1b[" in said) == coloured


def test_one_maze_with_what_was_printed(student):
    student.solve(before=f"print('width is', maze.width())\n{FAILS_ON_RING}")
    said = student.check_here("--maze", "mazes/TEE.txt")
    assert 'PASSED: maze "tee"' in said
    assert "width is 5" in said
    assert 'NOT YET: maze "ring": Crashed' in student.check_here("--maze", "ring", status=1)


def test_wrong_calls_name_the_cause(student):
    assert "These are the mazes: tee, ring" in unwrapped(student.check("--maze", "x", status=2))
    assert "nowhere: Diese Datei" in student.check("nowhere", "--lang", "de", status=2)


def test_the_courses_limits_apply(tmp_path):
    student = Student(tmp_path, small_kit("[limits]\ncalls_between_walks = 100"))
    student.solve(before="for _ in range(1000): maze.marks(0)")
    assert "0 of 2 public mazes passed" in student.check_here(status=1)


def test_a_library_on_the_students_machine_is_not_there(student):
    student.solve(before="import click; click.unstyle('')")
    assert "No module named 'click'" in student.check_here(status=1)


def test_an_old_zip_beside_the_starters_is_not_what_gets_checked(student):
    student.solve()
    shutil.make_archive(student.kit / "a", "zip", student.kit / "python")
    student.solve(before=FAILS_ON_RING)
    assert "more than one Explorer" not in unwrapped(student.check_here(status=1))
    assert "PASSED" in student.check_here("a.zip")


def test_a_solution_from_elsewhere_leaves_no_trace_in_the_kit(student, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/explorer.py").write_text(correct())
    assert "PASSED" in student.check(cwd="../mine")
    assert not (student.kit / "check-report.html").exists()
    assert [file.name for file in (tmp_path / "mine").iterdir()] == ["explorer.py"]


def test_what_grading_would_refuse_is_said(student):
    student.solve()
    student.write("python/old.zip", "not a zip")
    assert "Grading would refuse these files too" in student.check_here(cwd="python", status=1)


def test_java_without_a_jdk_is_not_the_students_failure(student):
    student.solve("java")
    said = student.check(env={"PATH": "", "JAVA_HOME": ""}, status=1)
    assert "you need a JDK" in said
    assert "points" not in said


@needs_jdk
def test_a_jdk_that_does_not_start_in_the_sandbox_is_used_without(student, monkeypatch):
    def page():
        assert "PASSED" in student.check_here()
        return (student.kit / "check-report.html").read_text("utf-8")

    real_sandbox("landlock")
    student.solve("java")
    assert "Sandbox: landlock" in page()
    start = LandlockSandbox.start

    def without_the_jdk(sandbox, command):
        is_java = "-jar" in command.argv
        return start(sandbox, replace(command, readable=()) if is_java else command)

    monkeypatch.setattr(LandlockSandbox, "start", without_the_jdk)
    assert "Sandbox: none" in page()


@needs_jdk
def test_a_compile_error_is_one_message(student):
    student.solve("java", before="int steps = 0")
    said = student.check_here(status=1)
    assert said.count("';' expected") == 1
    assert "A semicolon is missing" in said


def test_open_starts_the_browser_on_the_report(student, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    student.check("--open", env={"BROWSER": str(browser)}, status=1)
    assert (tmp_path / "opened").read_text().strip() == (student.kit / "check-report.html").as_uri()


def test_watch_checks_again_on_each_save_and_ends_with_the_last_status(student):
    def next_check():
        return b"".join(iter(lambda: _line(process), b"")).decode()

    with student.start("check.py", "--watch") as process:
        try:
            assert "still the starter" in next_check()
            student.solve(before=FAILS_ON_RING)
            assert "1 of 2 public mazes passed" in next_check()
            student.solve()
            assert "PASSED" in next_check()
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait()) == (b"", 0)
        finally:
            process.kill()


def _line(process):
    line = process.stdout.readline()
    return b"" if line.startswith(b"Waiting for you") else line


def test_the_installed_command_uses_the_kit_around_it_or_else_the_course(student, tmp_path):
    student.solve()
    assert "PASSED: 2 of 2" in student.run("-m", "grader", "check", cwd="python")
    course = Course.create(tmp_path / "course", ada=python_text())
    course.edit("grade.toml", 'name = "loops"', 'name = "loops"\nhidden = true')
    env = {"MAZE_GRADER_CACHE": str(tmp_path / "cache")}
    said = course.call("check", "submissions/ada", env=env).stdout
    assert "PASSED: 1 of 1" in said
    assert "hidden mazes, which are worth 50%" in said
