import pytest

from grader.config.settings import Settings
from grader.model.result import Status
from tests.support.grading import codes, grade, hand_in
from tests.support.intake import read_hand_in
from tests.support.sheet import RING, TEE, python_text

GOOD = python_text()
METHOD = "def explore_maze(self, maze)"


def graded(files):
    return grade(hand_in(files), [TEE, RING])


FULL_MARKS = {
    "in a folder": {"Blatt 7/Lösung/explorer.py": GOOD},
    "any file name": {"blatt-7.py": GOOD},
    "the sheet's spellings": {
        "explorer.py": GOOD.replace("explore_maze", "exploreMaze")
        .replace("is_wall", "isWall")
        .replace("import Direction", "import Maze\nDirection = Maze.Direction")
    },
    "a helper beside it": {"a/explorer.py": "import aid\n" + GOOD, "a/aid.py": ""},
    "a relative import": {"a/explorer.py": "from . import aid\n" + GOOD, "a/aid.py": ""},
    "an import from the project's root": {"a/explorer.py": "import a.aid\n" + GOOD, "a/aid.py": ""},
    "a package": {"explorer.py": "from lib.aid import N\n" + GOOD, "lib/aid.py": "N = 1"},
    "a helper named like a standard module": {
        "explorer.py": "from queue import Own\n" + GOOD,
        "queue.py": "Own = 1",
    },
    "helpers named like modules that a warm guest has loaded": {
        "explorer.py": "from copy import Own\nfrom select import Own\n" + GOOD,
        "copy.py": "Own = 1",
        "select.py": "Own = 1",
    },
    "an Explorer imported from a helper": {
        "explorer.py": "from tremaux import Explorer",
        "tremaux.py": GOOD,
    },
    "a package named like a standard module": {
        "explorer.py": "from code.aid import N\n" + GOOD,
        "code/__init__.py": "",
        "code/aid.py": "N = 1",
    },
    "in a package named like a standard module": {
        "code/explorer.py": "from code.aid import N\n" + GOOD,
        "code/__init__.py": "",
        "code/aid.py": "N = 1",
    },
    "in a package named explorer": {
        "explorer/explorer.py": "from explorer import M\nfrom explorer.aid import N\n" + GOOD,
        "explorer/__init__.py": "M = 1",
        "explorer/aid.py": "N = 1",
    },
    "in a folder named explorer": {
        "explorer/explorer.py": "from explorer.aid import N\nimport aid\n" + GOOD,
        "explorer/aid.py": "N = 1",
    },
    "a path from the working folder": {
        "explorer.py": "import os, sys\nos.chdir(os.path.dirname(os.path.abspath(__file__)))\n"
        "sys.path.append(os.path.join(os.getcwd(), 'lib'))\nimport aid\n" + GOOD,
        "lib/aid.py": "",
    },
    "a signal handler": {"explorer.py": "import signal\nsignal.signal(2, print)\n" + GOOD},
    "words in strings": {"explorer.py": "WALL, A = '#', \"no secrets. urandom\"\n" + GOOD},
    "a broken file that is not needed": {"explorer.py": GOOD, "test.py": "def ("},
    "a copy of the library": {"explorer.py": GOOD, "labyrinth.py": "raise SystemExit"},
    "a main block": {"explorer.py": GOOD + "\nif __name__ == '__main__':\n    input()"},
    "the standard library": {
        "explorer.py": "import collections, copy, dataclasses, decimal, enum, hashlib, json\n"
        "import logging, pathlib, random, threading, typing, unittest\n"
        "@dataclasses.dataclass\nclass P:\n    x: 'int'\n" + GOOD
    },
    "umlauts in names and prints": {"explorer.py": python_text(before="größe = print('ü→')")},
}


@pytest.mark.parametrize("case", FULL_MARKS)
def test_full_marks_without_a_remark(case):
    result = graded(FULL_MARKS[case]).result
    assert (result.score, result.language, result.findings) == (100, "python", ())


@pytest.mark.parametrize(
    "line", ["input()", "exit()", "open('maze.txt')", "import unittest; unittest.main()"]
)
def test_unguarded_test_code_costs_nothing(line):
    example = "from labyrinth import Examples\nExplorer().explore_maze(Examples.example01())"
    outcome = graded({"explorer.py": f"{GOOD}\n{example}\n{line}"})
    assert (outcome.result.score, codes(outcome)) == (100, ["unguarded_code"])
    assert "__main__" in outcome.result.findings[0].hint.text("de")


def test_an_example_that_is_walked_on_import_is_no_dummy_maze():
    example = "from labyrinth import Examples\nExamples.example01().walk(0)"
    assert "dummy_maze" not in codes(graded({"explorer.py": python_text(before="1 / 0") + example}))


def test_a_file_that_a_helper_imports_keeps_its_name(tmp_path):
    (tmp_path / "core.py").write_text(f"N = 1\nimport aid\n{GOOD}")
    (tmp_path / "aid.py").write_text("from core import N")
    result = grade(read_hand_in(tmp_path), [TEE]).result
    assert (result.score, result.entry) == (100, "core.py")


def test_a_language_that_the_course_does_not_take_keeps_its_score_and_needs_a_look():
    result = grade(
        hand_in({"explorer.py": GOOD}), [TEE], settings=Settings(languages=("java",))
    ).result
    (finding,) = result.findings
    assert (result.score, finding.needs_a_look) == (100, True)
    assert finding.message.text("en").endswith("is in Python, but the course takes only: Java.")


def test_a_backup_is_passed_over():
    outcome = graded(
        {"alt/explorer.py": GOOD.replace("return", "pass;"), "python/explorer.py": GOOD}
    )
    assert (outcome.result.score, codes(outcome)) == (100, ["several_explorers"])


def test_a_static_method_is_graded_with_a_remark():
    wrapper = "class Explorer:\n  @staticmethod\n  def explore_maze(m):\n"
    wrapper += "    return Real().explore_maze(m)"
    outcome = graded({"explorer.py": GOOD.replace("class Explorer", "class Real") + wrapper})
    assert (outcome.result.score, codes(outcome)) == (100, ["signature"])


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ({}, "no_sources"),
        ({"main.py": "print(1)"}, "no_explorer"),
        ({"explorer.py": ""}, "no_explorer"),
        ({"explorer.py": GOOD.replace("class Explorer", "class explorer")}, "misnamed"),
        ({"explorer.py": GOOD.replace("explore_maze", "explore")}, "missing_method"),
        ({"explorer.py": GOOD.replace(METHOD, "def explore_maze(self)")}, "missing_parameter"),
        ({"explorer.py": GOOD.replace("True:", "True")}, "compile_error"),
        ({"explorer.py": GOOD + "\0"}, "compile_error"),
    ],
)
def test_what_cannot_be_started_is_graded_0_with_one_reason(files, key):
    result = graded(files).result
    assert (result.status, result.score) == (Status.GRADED, 0)
    assert [finding.message.key for finding in result.findings] == [f"build.{key}"]


def test_a_syntax_error_in_a_helper_is_shown_there():
    outcome = graded({"explorer.py": "import aid\n" + GOOD, "aid.py": "\nif True\n  pass"})
    (finding,) = outcome.result.findings
    assert (finding.location.path, finding.location.line) == ("aid.py", 2)
    assert finding.detail == "aid.py:2: SyntaxError: expected ':'\n    if True\n           ^"
    assert [file.path for file in outcome.evidence["maze"].sources] == ["explorer.py", "aid.py"]


def test_installed_packages_are_not_there_for_hand_ins():
    attempt = (
        graded({"explorer.py": "import click\n" + python_text(before="click.echo()")})
        .evidence["maze"]
        .attempts[0]
    )
    assert attempt.run.failure.kind == "ModuleNotFoundError"


def test_a_trace_holds_the_students_frames_innermost_first():
    files = {
        "explorer.py": python_text(before="__import__('aid').fail()"),
        "aid.py": "def fail():\n 1/0",
    }
    outcome = graded(files)
    frames = [
        (frame.path, frame.function) for frame in outcome.evidence["maze"].attempts[0].run.trace
    ]
    assert frames == [("aid.py", "fail"), ("explorer.py", "explore_maze")]
    assert [file.path for file in outcome.evidence["maze"].sources] == ["explorer.py", "aid.py"]
