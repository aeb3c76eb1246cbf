"""What the platforms are told about a sheet of tasks."""

import json
from dataclasses import replace

import msgspec
import pytest

from grader.lms.autograder import Feedback
from grader.lms.exports.feedback import all_findings, leading_mistakes, summary
from grader.lms.gradescope import autograder as gradescope
from grader.lms.vpl import autograder as vpl
from grader.model.results_file import ResultsFile
from grader.reports.junit import render_junit
from grader.reports.results_json import render_results_json
from tests.reports.records import class_of
from tests.reports.sheets import OF_TASKS, hand_in, with_secrets


@pytest.fixture(autouse=True)
def _in_gradescopes_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "submission_metadata.json").write_text('{"created_at": "2030-01-01T00:00:00Z"}')


def feedback_on(result, context=OF_TASKS):
    results = msgspec.json.decode(
        render_results_json(class_of([result], context)), type=ResultsFile
    )
    return Feedback(results, results.submissions[0], "", "")


def everything_told(result, context=OF_TASKS):
    feedback = feedback_on(result, context)
    return [
        vpl.graded(feedback),
        gradescope.graded(feedback),
        *all_findings(feedback.submission, feedback.results),
        *leading_mistakes(feedback.submission),
        render_junit(class_of([result], context)).decode(),
    ]


def test_the_summary_has_each_tasks_points_and_first_mistake():
    submission = feedback_on(hand_in()[0]).submission
    assert summary(submission, "en") == [
        *("Score: 7.25 of 10.", "digits: 2 of 2.", "stats: 1.5 of 3.", "words: 3.75 of 5.")
    ]
    assert [each.partition(".")[0] for each in leading_mistakes(submission)] == [
        *("stats: The program crashed", "words: A test fails")
    ]


def test_gradescopes_tests_add_up_and_the_hidden_ones_wait():
    answer = json.loads(gradescope.graded(feedback_on(hand_in()[0])))
    tests = answer["tests"]
    assert sum(test["score"] for test in tests) == pytest.approx(answer["score"], abs=0.01)
    assert sum(test["max_score"] for test in tests) == pytest.approx(10, abs=0.01)
    assert [test["name"] for test in tests if test["visibility"] != "visible"] == [
        *("digits: Hidden tests", "words: Hidden tests")
    ]


def test_no_platform_tells_one_hidden_test_from_another_before_release():
    one, other = (everything_told(with_secrets(variant)[0]) for variant in (0, 1))
    assert one == other
    assert "-words: Hidden tests: 1 of 2 passed." in one[0]
    released = everything_told(with_secrets(0)[0], replace(OF_TASKS, release_hidden=True))
    assert all("secret0 name" in each for each in released[:2])
