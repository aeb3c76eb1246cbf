"""What the platforms are told about a sheet of tasks."""

import json
from dataclasses import replace

import msgspec
import pytest

from grader.config.settings import Scoring
from grader.lms.autograder import Feedback
from grader.lms.exports.feedback import all_findings, leading_mistakes, summary
from grader.lms.exports.gradebook import Award
from grader.lms.gradescope import autograder as gradescope
from grader.lms.moodle.comment import new_comment
from grader.lms.vpl import autograder as vpl
from grader.model.result import Result, Status
from grader.model.results_file import ResultsFile
from grader.model.terms import CriterionMark, Terms
from grader.reports.junit import render_junit
from grader.reports.results_json import render_results_json
from grader.scoring.score import with_terms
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
    return Feedback(results, results.submissions[0], "", {})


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


def test_what_is_said_of_a_hidden_failure_stands_with_its_task():
    feedback = replace(feedback_on(hand_in()[0]), hidden_findings={"digits": "Try more."})
    assert "-digits: Hidden tests: 1 of 1 passed.\n>Try more.\n" in vpl.graded(feedback)
    tests = json.loads(gradescope.graded(feedback))["tests"]
    assert [each["name"] for each in tests if "Try" in each["output"]] == ["digits: Hidden tests"]


def test_moodles_comment_has_the_tasks_or_says_that_people_have_marked():
    def comment(result, stored=""):
        submission = feedback_on(result).submission
        return new_comment(stored, Award(None, submission, submission.points), "en")

    assert "Automatic grading: «Score: 7.25 of 10. digits: 2 of 2." in comment(hand_in()[0])
    terms = Terms(criteria=(CriterionMark("essay", 10, 7),))
    marked = with_terms(Result("ada", Status.GRADED, earned=0), terms, Scoring(points=10))
    assert comment(marked) == comment(marked, comment(marked)) == "Marking: «Score: 7 of 10.»"
