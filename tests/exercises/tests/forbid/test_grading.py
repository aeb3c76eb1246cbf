import pytest

from grader.errors import InputError
from grader.exercises.tests.asked import entry_points
from grader.grading.job import Grader
from grader.model.hand_in import SourceFile
from tests.exercises.tests.sheets import Sheet
from tests.support.grading import StartsNothing, sandbox_named

MODEL = "def least(xs): return min(xs)\ndef order(xs): return sorted(xs)\n"
FILES = {
    "tests/order/test_order.py": "import sheet\ndef test_it(): assert sheet.order([2]) == [2]",
    "solution/order/sheet.py": MODEL,
    "tests/least/test_least.py": "import sheet\ndef test_it(): assert sheet.least([2, 1]) == 1",
    "solution/least/sheet.py": MODEL,
}


def grader_of(sheet, sandbox=None):
    return Grader(sheet.config.settings, (*sheet.tasks.values(),), sandbox or sandbox_named("auto"))


def test_a_rule_costs_its_own_task_alone_and_is_kept_in_the_records(tmp_path):
    sheet, records = Sheet(tmp_path, FILES, 'forbid = ["sorted"]\n'), {}
    breaks = sheet.read({"sheet.py": MODEL.replace("min(xs)", "order(xs)[0]")})
    with grader_of(sheet) as grader:
        known = grader.prepare()
        assert grader.grade(sheet.read({"sheet.py": MODEL})).result.score == 100
        result = grader.grade(breaks, records).result
    assert [(task.earned, task.cases[0].verdict) for task in result.tasks] == [
        (100, "passed"),
        (0, "forbidden"),
    ]
    (finding,) = result.findings
    assert (finding.task, finding.location.line, finding.needs_a_look) == ("least", 2, True)
    with grader_of(sheet, StartsNothing(sandbox_named("auto"))) as grader:
        grader.prepare(known)
        assert grader.grade(breaks, records).result == result


def test_a_model_that_breaks_its_rule_stops_the_run(tmp_path):
    with (
        grader_of(Sheet(tmp_path, FILES, 'forbid = ["min"]\n')) as grader,
        pytest.raises(InputError, match=r"task `least`: .* sheet.py, line 1 uses `min`"),
    ):
        grader.prepare()


@pytest.mark.parametrize(
    ("path", "model", "test", "expected"),
    [
        ("a.py", "class A:\n def f(s): len(s)\ndef g(): ...", "A().f(len) # g", "A f"),
        ("a.py", "print(input())", "import a", "main __main__"),
        (
            "A.java",
            "class A { int f(int[] x) throws E { if (y) { new B() { }; } size(); } void g() {} }",
            "new A().f(); if (B) size();",
            "A f",
        ),
    ],
)
def test_a_task_begins_at_what_the_model_declares_and_the_tests_name(path, model, test, expected):
    found = entry_points((SourceFile(path, model),), (SourceFile(path, test),))
    assert found == tuple(expected.split())
