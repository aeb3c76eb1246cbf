"""Gradescope: the results.json that an autograder leaves for one submission."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.lms.exports.export import Export
from grader.lms.exports.feedback import all_findings, comments, count_passed, secret_cases, summary
from grader.messages import case_words, translate
from grader.model.result import MAX_SCORE, PASSED
from grader.model.results_file import CaseEntry, ResultsFile, Submission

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
            tests = case_tests(submission, results, submission.max_points)
            text = as_json("\n\n".join(told), score=submission.points, tests=tests)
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


def case_tests(submission: Submission, results: ResultsFile, maximum: float) -> list[Fields]:
    """One for each public case. The hidden ones come last, as one test."""
    marked = sum(entry.max_points or 0 for entry in submission.ledger[1:])
    scale = maximum * (1 - marked / submission.max_points) / MAX_SCORE
    lang, secret = results.lang, secret_cases(submission, results)
    tests = [
        _test(case.name, [case], translate(f"report.verdict_{case.verdict}", lang), scale)
        for case in submission.cases
        if case not in secret
    ]
    if secret:
        name = case_words(submission.kinds, lang)["hidden_cases"]
        tests.append(_test(name, secret, count_passed(secret, lang), scale))
    return tests


def _test(name: str, cases: Sequence[CaseEntry], output: str, scale: float) -> Fields:
    return {
        "name": name,
        "score": round(scale * sum(case.points for case in cases), 4),
        "max_score": round(scale * sum(case.max_points for case in cases), 4),
        "status": "passed" if all(case.verdict == PASSED for case in cases) else "failed",
        "output": output,
        "visibility": "visible",
    }
