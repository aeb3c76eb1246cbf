"""Gradescope: the results.json that an autograder leaves for one submission."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.lms.exports.export import Export
from grader.lms.exports.feedback import all_findings, cases_of, comments, summary
from grader.messages import translate
from grader.model.result import PASSED
from grader.model.results_file import ResultsFile, Submission, TestEntry

Fields = dict[str, object]


def fill(export: Export) -> None:
    """Of several hand-ins, each gets a folder with the name of its page."""
    results = export.results
    if len(results.submissions) == 1:
        export.doubts.anyway = True  # Feedback on an upload, for which a student is waiting.
    for submission in results.submissions:
        if export.doubts.holds(submission):
            continue
        if submission.points is None:
            # With neither a score nor tests, there is nothing that Gradescope could add up to 0.
            output = translate("export.not_graded", results.lang, cause=submission.cause or "")
            text = as_json(output)
        else:
            told = [
                "\n".join(summary(submission, results.lang)),
                *comments(submission, results.lang),
                *all_findings(submission, results),
            ]
            shown, secret = tests_of(submission, results)
            text = as_json(
                "\n\n".join(told), score=submission.points, tests=[*shown, *secret.values()]
            )
            export.send(submission)
            export.name_people_set_apart(submission)
        folder = f"{PurePosixPath(submission.report).stem}/" if results.submissions[1:] else ""
        export.files[f"{folder}results.json"] = text.encode()


def as_json(output: str, **fields: object) -> str:
    """Everything is plain text, so nothing that a hand-in prints becomes markup."""
    if "tests" in fields:
        fields |= {"stdout_visibility": "hidden", "test_output_format": "text"}
    document = {**fields, "output": output, "output_format": "text"}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def tests_of(
    submission: Submission, results: ResultsFile, scale: float = 1
) -> tuple[list[Fields], dict[str, Fields]]:
    """One test for each case that the student may see, and by task one for its secret cases."""
    lang, shown, secret = results.lang, [], {}
    for cases in cases_of(submission, results):
        if cases.is_secret:
            secret[cases.task] = _test(cases.title, cases.tests, cases.tally(lang), scale)
            continue
        for each in cases.tests:
            verdict = translate(f"report.verdict_{each.verdict}", lang)
            shown.append(_test(cases.prefix + each.name, [each], verdict, scale))
    return shown, secret


def _test(name: str, cases: Sequence[TestEntry], output: str, scale: float) -> Fields:
    return {
        "name": name,
        "score": round(scale * sum(case.points for case in cases), 4),
        "max_score": round(scale * sum(case.max_points for case in cases), 4),
        "status": "passed" if all(case.verdict == PASSED for case in cases) else "failed",
        "output": output,
        "visibility": "visible",
    }
