"""junit.xml, as a JUnit parser reads it."""

from dataclasses import replace

from hypothesis import example, given
from hypothesis import strategies as st
from junitparser import Error, Failure, JUnitXml

from grader.exercises.maze.model.attempt import Verdict
from grader.messages import message
from grader.model.finding import Finding
from grader.model.result import CaseResult, Result, Status, TaskResult
from grader.model.terms import Ledger
from grader.reports.junit import render_junit
from tests.reports.records import CONTEXT, class_of, eventful_class, marked_class


def suite_of(class_results):
    (suite,) = JUnitXml.fromstring(render_junit(class_results))
    return suite


def failing(name, text, **fields):
    finding = Finding("compile_error", message("grading.failure", cause=text), detail=text)
    return Result(name, Status.GRADED, score=0, passed=False, findings=(finding,), **fields)


def test_a_failure_states_the_points_that_it_rests_on():
    result = Result("ada", Status.GRADED, score=100, passed=False, ledger=Ledger(6.5, 12))
    (case,) = suite_of(class_of([result]))
    assert case.result[0].message == "6.5/12"


def test_each_hand_in_is_a_case_that_passes_fails_or_is_an_error():
    suite = suite_of(eventful_class())
    outcomes = {case.classname: [type(each) for each in case.result] for case in suite}
    assert outcomes == {
        result.id: [] if result.passed else [Error if result.score is None else Failure]
        for result in eventful_class().results
    }
    assert outcomes["ada"] == []
    assert outcomes["chiara"] == [Failure]
    assert outcomes["deniz"] == [Error]
    failures = list(outcomes.values()).count([Failure])
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (4, failures, 1, 0)


def test_a_failure_gives_score_mistake_and_public_mazes_only():
    mazes = [
        CaseResult(name, "group", name == "secret", Verdict.WRONG_MAP, 1, 0, 50)
        for name in ("tee", "secret")
    ]
    result = failing("ada", "';' expected", tasks=(TaskResult("maze", "maze", 1, 0, tuple(mazes)),))
    revealed = replace(result.findings[0], message=message("grading.failure", cause="secret"))
    finding = replace(result.findings[0], revealed=revealed)
    class_results = class_of([replace(result, findings=(finding,))])
    ((failure,),) = (case.result for case in suite_of(class_results))
    assert (failure.type, failure.message[:7]) == ("compile_error", "0/100: ")
    assert "';' expected" in failure.text
    assert "wrong_map: tee" in failure.text
    assert b"secret" not in render_junit(class_results)


@given(st.text(st.characters(exclude_categories=())))
@example("]]><a b='\"'>&amp;\0\x0b\x1b[0m\ud800\ufffe\uffff")
def test_any_text_gives_valid_xml(text):
    cause = message("grading.failure", cause=text)
    results = [failing(text, text), Result(f"{text}!", Status.NOT_GRADED, cause=cause)]
    assert len(list(suite_of(class_of(results, replace(CONTEXT, title=text))))) == 2


def test_names_that_look_alike_stay_apart():
    names = ["a" * 300 + "1", "a" * 300 + "2", "b\udc80", "b\udc81", "b\ufffd", "<&>"]
    cases = list(suite_of(class_of([failing(name, "") for name in names])))
    assert len({case.classname for case in cases}) == len(names)
    assert cases[-1].classname == "<&>"


def test_a_huge_class_with_long_messages_stays_under_gitlabs_limit():
    results = [failing(f"{number}" + "&" * 300, "&" * 4000) for number in range(10_000)]
    assert len(render_junit(class_of(results))) < 30_000_000


def test_a_hand_in_that_is_not_fully_marked_neither_passes_nor_fails():
    suite = suite_of(marked_class())
    assert [case.name for case in suite if case.is_skipped] == ["zoe"]
    assert (suite.failures, suite.skipped) == (0, 1)
