"""The course's side: its files, and the model that is graded first."""

import pytest

from grader.errors import InputError
from grader.exercises.io import cases
from tests.exercises.io.programs import SUMS, grading, program, verdicts


@pytest.mark.parametrize(
    ("model", "public", "cause"),
    [
        (None, SUMS | {"2.out": "5\n"}, r"(?s)does not pass.*2: line 1 is '4', not '5'"),
        ("1 / 0", SUMS, r"1: crashed.*ZeroDivisionError"),
        (None, SUMS | {"3.in": ""}, r"3.in has no answer: add 3.ans or 3.out"),
        (None, SUMS | {"3.ans": ""}, r"3.ans has no 3.in"),
        (None, {"notes.txt": ""}, r"it has no test"),
        (None, SUMS | {"1.in": bytes(cases.MAX_BYTES + 1)}, r"1.in is larger than the limit"),
    ],
)
def test_what_stops_the_run(model, public, cause):
    with (
        pytest.raises(InputError, match=cause),
        grading("python", program("python", model), public, {}),
    ):
        pass


def test_a_result_that_would_count_as_a_prompt_is_refused():
    model, tests = {"main.py": "print('Hello')\ninput()"}, {"1.in": "\n", "1.ans": "Hello"}
    refused = pytest.raises(InputError, match="any program would pass")
    with refused, grading("python", model, tests, {}, ignore_prompts=True):
        pass


def test_files_as_editors_save_them_and_their_order():
    model = {"main.py": "print(input().upper() + open('end.txt').read())"}
    public = {"10.in": "grün\r\n".encode("utf-16"), "10.ans": "GRÜN!\r\n".encode("cp1252")}
    public |= {"2.IN": "a".encode("utf-8-sig"), "2.ans": "A!", "2.out": "stale", "end.txt": "!"}
    with grading("python", model, public, {"2.in": "b", "2.ans": "B?", "end.txt": "?"}) as grade:
        result = grade(model).result
    assert [(case.name, case.hidden) for case in result.cases] == [
        ("2", False),
        ("10", False),
        ("hidden/2", True),
    ]
    assert result.score == 100


def test_tolerance_and_case_are_the_tasks():
    tests = {"1.in": "3", "1.ans": "Third 0.333"}
    model = {"main.py": "print('Third', 1 / int(input()))"}
    with grading("python", model, tests, {}, tolerance=0.001, ignore_case=True) as grade:
        assert verdicts(grade({"main.py": "print('THIRD 0.3339')"})) == ["passed"]
        assert verdicts(grade({"main.py": "print('Third 0.335')"})) == ["failed"]


def test_a_slow_model_gives_more_time():
    body = "import time\nREAD\nwhile total == 4 and time.process_time() < 0.25: pass\nPRINT"
    with grading("python", program("python", body), hidden={}) as grade:
        quick, slow = (test.seconds for test in grade.task.plans["python"].tests)
    assert slow >= 4
    assert quick < slow


def test_a_syntax_error_is_named_though_all_tests_are_hidden():
    with grading("python", public={}) as grade:
        assert grade({"main.py": "print("}).result.findings[0].code == "compile_error"
