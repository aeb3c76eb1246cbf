"""Gradescope: the results.json that an autograder leaves for one submission."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.lms.exports.feedback import all_findings, summary
from grader.lms.exports.grades import Export, Grade, Grades, Maze
from grader.messages import translate
from grader.model.attempt import Verdict

FILE_NAME = "results.json"
Fields = dict[str, object]


def export_gradescope(grades: Grades) -> Export:
    """Of several hand-ins, each gets a folder with the name of its page."""
    export = Export()
    export.graded(grades)
    for grade in grades.submissions:
        folder = f"{PurePosixPath(grade.report).stem}/" if len(grades.submissions) > 1 else ""
        document = _graded(grade, grades) if grade.is_graded else _not_graded(grade, grades)
        text = json.dumps({**document, "output_format": "text"}, ensure_ascii=False, indent=2)
        export.files[folder + FILE_NAME] = f"{text}\n".encode()
    return export


def _not_graded(grade: Grade, grades: Grades) -> Fields:
    """With neither a score nor tests, there is nothing that Gradescope could add up to 0."""
    return {"output": translate("export.not_graded", grades.lang, cause=grade.cause or "")}


def _graded(grade: Grade, grades: Grades) -> Fields:
    secret = [maze for maze in grade.mazes if maze.hidden and not grades.release_hidden]
    tests = [
        _test(maze.name, [maze], translate(f"report.verdict_{maze.verdict}", grades.lang))
        for maze in grade.mazes
        if maze not in secret
    ]
    if secret:
        passed = sum(maze.verdict is Verdict.PASSED for maze in secret)
        output = translate("export.hidden_passed", grades.lang, passed=passed, count=len(secret))
        tests.append(_test(translate("export.hidden_mazes", grades.lang), secret, output))
    return {
        "score": grade.score,
        "output": "\n\n".join(["\n".join(summary(grade, grades)), *all_findings(grade, grades)]),
        "stdout_visibility": "hidden",
        "test_output_format": "text",
        "tests": tests,
    }


def _test(name: str, mazes: Sequence[Maze], output: str) -> Fields:
    return {
        "name": name,
        "score": round(sum(maze.points for maze in mazes), 4),
        "max_score": round(sum(maze.max_points for maze in mazes), 4),
        "status": "passed" if all(maze.verdict is Verdict.PASSED for maze in mazes) else "failed",
        "output": output,
        "visibility": "visible",
    }
