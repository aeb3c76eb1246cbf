"""The guest that screens variants, with programs that misbehave. Each ends by itself."""

from contextlib import closing

import pytest

from grader.config.settings import Settings
from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import STOPPED, Answer, Input
from grader.exercises.tests.python.lab.running import PythonLab
from grader.model.hand_in import SourceFile
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.workbench import Workbench

BODIES = {
    "return sorted(x)": Answer("[1, 2]"),
    "x.sort()": Answer(changed="[1, 2]"),
    "print(x[0])": Answer(printed="'2\\n'"),
    "return x[2]": Answer(error="IndexError"),
    "for _ in range(10**6): pass": Answer(error=STOPPED),
    "for _ in range(22): x += x": Answer(error=STOPPED),
    "return (": Answer(error=STOPPED),
    "import os; os._exit(0)": Answer(error=STOPPED),
    "return iter(x)": Answer("…"),
}


def program(body):
    return (SourceFile("task.py", f"def f(x):\n    {body}\n\nf(missing)\n"),)


@pytest.fixture(scope="module")
def lab():
    with closing(Workbench(Settings(), choose_sandbox("auto", ["python"]))) as bench:
        yield PythonLab(bench, Work(program("pass")), ["task.py"], ())


def test_each_variant_is_told_apart_whatever_the_one_before_it_did(lab):
    with closing(lab):
        runs = lab.run([*map(program, BODIES)], [Input("f([2, 1])")], 200)
    assert [run[0].answers for run in runs] == [(each,) for each in BODIES.values()]


def test_in_detail_it_has_the_lines_and_the_place_of_the_error(lab):
    with closing(lab):
        ((seen,),) = lab.run([program("return x[2]")], [Input("f([])")], 200, in_detail=True)
    ((text, stack),) = seen.errors
    assert ([at.line for at in seen.lines], stack[0].line) == ([1, 2], 2)
    assert text == "list index out of range"
