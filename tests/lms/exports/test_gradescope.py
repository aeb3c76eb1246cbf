"""Gradescope's results.json."""

import json
from pathlib import Path

import pytest

from grader.exercises.maze.model.attempt import Verdict
from grader.messages import message
from grader.model.finding import Finding
from grader.model.result import CaseResult, TaskResult
from grader.model.terms import Terms
from tests.lms.exports.outputs import export, result, write_reports

RESULTS = Path("reports/export/results.json")
ADA = result(
    "ada",
    0,
    60,
    lms=None,
    tasks=(
        TaskResult(
            "maze",
            "maze",
            1,
            60,
            (
                CaseResult("loop", "public", False, Verdict.PASSED, 40, 40, 40),
                CaseResult("secret-1", "secret-group", True, Verdict.PASSED, 7, 20, 20),
                CaseResult("secret-2", "secret-group", True, Verdict.CRASHED, 7, 0, 40),
            ),
        ),
    ),
    findings=(
        Finding(
            "crashed",
            message("maze_cases.hidden_cases"),
            case="secret-2",
            detail="secret print",
            revealed=Finding("crash", message("intake.unpacked", path="secret staff text")),
        ),
    ),
    terms=Terms(reason="secret reason", flags=(message("intake.unpacked", path="secret flag"),)),
)


def test_nothing_hidden_reaches_the_student():
    write_reports(Path(), [ADA])
    assert export("gradescope").exit_code == 0
    assert "secret" not in RESULTS.read_text()
    document = json.loads(RESULTS.read_text())
    assert document["score"] == 60
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in document["tests"]] == [
        ("loop", 40, 40, "passed"),
        ("Hidden mazes", 20, 60, "failed"),
    ]


def test_released_mazes_are_shown_one_by_one():
    write_reports(Path(), [ADA], release_hidden=True)
    export("gradescope")
    document = json.loads(RESULTS.read_text())
    assert [test["name"] for test in document["tests"]] == ["loop", "secret-1", "secret-2"]
    assert "secret print" in document["output"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_not_graded_has_no_score_and_no_tests(lang):
    write_reports(Path(), [result("ada", 0, None, lms=None)], lang)
    assert export("gradescope").exit_code == 1
    document = json.loads(RESULTS.read_text("utf-8"))
    assert document.keys() == {"output", "output_format"}
    assert "work.zip" in document["output"]


def test_several_hand_ins_get_a_file_each():
    write_reports(Path(), [ADA, result("bob", 0, 0, lms=None)])
    export("gradescope", "--out", "each", "--accept", "ada")
    files = Path("each").glob("*/results.json")
    assert {f.parent.name: json.loads(f.read_text())["score"] for f in files} == {
        "ada": 60,
        "bob": 0,
    }
