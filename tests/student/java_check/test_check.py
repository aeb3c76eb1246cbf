"""The class Check as a Java student meets it."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.student.kit.kits import Student, small_kit, unwrapped
from tests.support.sheet import HOOK, JAVA_PATH, java_text, needs_jdk

pytestmark = needs_jdk

CHECK = "de.uniwue.gdp.labyrinth.Check"
FAILS_ON_RING = 'if (maze.width() == 7) throw new IllegalStateException("größer \\033[2J");'


def without_python(command, cwd, typed=None):
    """In a shell that finds the JDK's programs, and nothing else."""
    jdk = Path(shutil.which("javac")).resolve().parent
    env = {"PATH": str(jdk), "LC_ALL": "C.UTF-8"}
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 200, "input": typed}
    return subprocess.run(["/bin/sh", "-c", command], cwd=cwd, env=env, **options)


def test_from_the_download_to_a_passing_check_by_the_guides_commands(tmp_path):
    download = shutil.make_archive(tmp_path / "kit", "zip", Student(tmp_path / "course").kit)
    shutil.unpack_archive(download, kit := tmp_path / "Łukasz Müller" / "Blatt 7")
    guide = (kit / "docs/student-guide.en.md").read_text("utf-8")
    commands = " && ".join(re.findall(r"(?m)^javac? .*", guide)).replace(";", os.pathsep)
    assert without_python("command -v python || command -v python3", kit).returncode

    first = without_python(commands, kit / "java")
    assert (first.returncode, "is still the starter" in first.stdout) == (1, True)
    (kit / "java" / JAVA_PATH).write_text(java_text())
    last = without_python(commands, kit / "java")
    assert (last.returncode, last.stderr) == (0, "")
    assert "PASSED: 2 of 2 public mazes, 100 of 100 points." in last.stdout
    assert "python check.py" in unwrapped(last.stdout)


def test_a_breakpoint_stops_in_the_explorer_and_its_time_does_not_count(tmp_path):
    student = Student(tmp_path, small_kit("[limits]\nseconds = 0.1"))
    student.solve("java", before="int answer = 42 + new java.util.Random().nextInt(1);\nanswer++;")
    line = (student.kit / "java" / JAVA_PATH).read_text().split("\n").index("answer++;") + 1
    project, path = student.kit.rename(tmp_path / "kit") / "java", "out:lib/labyrinth.jar"
    built = without_python("javac -g -cp lib/labyrinth.jar -d out src/*/*/*/*/*.java", project)
    assert built.returncode == 0, built.stderr
    command = ["timeout", "100", "jdb", "-classpath", path, "de.uniwue.gdp.labyrinth.Main", "tee"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=project, text=True, **pipes) as jdb:

        def type_until(typed, wanted):
            print(typed, file=jdb.stdin, flush=True)
            return any(wanted in said for said in iter(jdb.stdout.readline, ""))

        try:
            stop = f"stop at de.uniwue.gdp.labyrinth.Explorer:{line}"
            assert type_until(f"{stop}\nrun", "Breakpoint hit")
            assert type_until("print answer", "answer = 42")
            assert type_until("print java.lang.Thread.sleep(500)", "sleep(500) =")
            assert type_until("cont", 'PASSED: maze "tee"')
        finally:
            jdb.stdin.close()


def project_with(driver, settings="", **changes):
    return driver.build(small_kit(settings), {JAVA_PATH: java_text(**changes)})


@pytest.mark.parametrize(
    "loop", ["", "java.util.concurrent.locks.LockSupport.parkNanos((long) 3e10);"]
)
def test_it_survives_an_endless_loop_and_names_its_line(loop, driver):
    # The loop gives up by itself, long after the limit. A shorter pause would be skipped.
    before = f"""long end = System.nanoTime() + (long) 6e10;
        while (maze.width() == 5 && System.nanoTime() < end) {{ {loop} }}"""
    line = java_text(before=before).partition("while (maze.width() == 5")[0].count("\n") + 1
    status, said = driver.check(project_with(driver, "[limits]\nseconds = 0.5", before=before))
    assert re.findall(r"(?m)^  (tee|ring)  +(.*)", said) == [
        ("tee", "Out of time"),
        ("ring", "Passed"),
    ]
    assert (status, f"exploreMaze(Explorer.java:{line})" in said) == (1, True)


def test_text_picture_and_prints_are_of_the_smallest_failing_maze(driver):
    before = f'System.out.println("width is " + maze.width()); {FAILS_ON_RING}'
    project = project_with(driver, before=before)
    status, said = driver.check(project)
    assert (status, "width is 7" in said, "width is 5" in said) == (1, True, False)
    assert 'The smallest maze that fails is "ring": Crashed' in said
    assert "IllegalStateException: größer ?[2J" in said
    assert 'Check.main("ring");' in said
    assert 'width is 5\nBESTANDEN: Irrgarten "tee"' in driver.check(project, "TEE", "--lang=de")[1]


@pytest.mark.parametrize(
    ("encoding", "end", "indent"),
    [
        ("utf-8", "\n", ""),
        ("utf-8-sig", "\r\n", ""),
        ("utf-16", " \r\n", ""),
        ("cp1252", "\n\n", "  "),
    ],
)
def test_a_maze_file_of_ones_own_as_people_save_it(encoding, end, indent, driver, tmp_path):
    file = tmp_path / "mein Haken.txt"
    file.write_bytes("".join(indent + row + end for row in HOOK.rows).encode(encoding))
    status, said = driver.check(project_with(driver), "--maze", file)
    assert (status, 'PASSED: maze "mein Haken"' in said) == (0, True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("nowhere", "These are the mazes: tee, ring"),
        ("7x5-v3", "The code of the maze 7x5 is incomplete"),
        ("5x4-Bw", "is no maze that grading could use"),
        ("--watch", "Check takes one maze"),
        ("--lang", "Check takes one maze"),
        ("#####\n#    \n#####", "row 2: draw the maze"),
        ("#######\n#   # #\n## ####\n#######", "is no maze that grading could use"),
        ("", "row 1: draw the maze"),
    ],
)
def test_a_wrong_call_names_the_cause(given, cause, driver, tmp_path):
    if "#" in given or not given:
        (tmp_path / "own.txt").write_text(given)
        given = tmp_path / "own.txt"
    status, said = driver.check(project_with(driver), given)
    assert (status, cause in unwrapped(said)) == (2, True), said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("class Other {}", "No compiled class Explorer"),
        ("class Explorer {}", "has no method public String exploreMaze"),
        (java_text(members="Explorer(int size) {}"), "needs a constructor without parameters"),
    ],
    ids=["class", "method", "constructor"],
)
def test_what_keeps_an_explorer_from_starting(text, cause, driver):
    status, said = driver.check(driver.build(small_kit(), {JAVA_PATH: text}))
    assert (status, cause in unwrapped(said)) == (1, True)


def test_german_is_readable_on_a_console_without_umlauts(driver):
    project = project_with(driver, 'lang = "de"', before=FAILS_ON_RING)
    said = without_python(f"LC_ALL=C java -cp out:lib.jar {CHECK}", project).stdout
    assert "groesser" in said
    assert "NOCH NICHT: 1 von 2 oeffentlichen Irrgaerten" in said
