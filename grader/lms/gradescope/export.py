"""Gradescope: the results.json that an autograder leaves for one submission."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.lms.exports.export import Export
from grader.lms.exports.feedback import all_findings, summary
from grader.messages import translate
from grader.model.attempt import Verdict
from grader.model.result import MazeResult
from grader.model.results_file import ResultsFile, Submission

FILE_NAME = "results.json"
Fields = dict[str, object]


def fill(export: Export) -> None:
    """Of several hand-ins, each gets a folder with the name of its page."""
    results = export.results
    for grade in results.submissions:
        folder = f"{PurePosixPath(grade.report).stem}/" if len(results.submissions) > 1 else ""
        document = (_not_graded if grade.id in export.left_out else _graded)(grade, results)
        text = json.dumps({**document, "output_format": "text"}, ensure_ascii=False, indent=2)
        export.files[folder + FILE_NAME] = f"{text}\n".encode()


def _not_graded(grade: Submission, results: ResultsFile) -> Fields:
    """With neither a score nor tests, there is nothing that Gradescope could add up to 0."""
    return {"output": translate("export.not_graded", results.lang, cause=grade.cause or "")}


def _graded(grade: Submission, results: ResultsFile) -> Fields:
    secret = [maze for maze in grade.mazes if maze.hidden and not results.release_hidden]
    tests = [
        _test(maze.name, [maze], translate(f"report.verdict_{maze.verdict}", results.lang))
        for maze in grade.mazes
        if maze not in secret
    ]
    if secret:
        passed = sum(maze.verdict is Verdict.PASSED for maze in secret)
        output = translate("export.hidden_passed", results.lang, passed=passed, count=len(secret))
        tests.append(_test(translate("export.hidden_mazes", results.lang), secret, output))
    return {
        "score": grade.score,
        "output": "\n\n".join(["\n".join(summary(grade, results)), *all_findings(grade, results)]),
        "stdout_visibility": "hidden",
        "test_output_format": "text",
        "tests": tests,
    }


def _test(name: str, mazes: Sequence[MazeResult], output: str) -> Fields:
    return {
        "name": name,
        "score": round(sum(maze.points for maze in mazes), 4),
        "max_score": round(sum(maze.max_points for maze in mazes), 4),
        "status": "passed" if all(maze.verdict is Verdict.PASSED for maze in mazes) else "failed",
        "output": output,
        "visibility": "visible",
    }
