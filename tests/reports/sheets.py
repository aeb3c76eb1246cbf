"""Results and evidence on a sheet of tasks with tests, as the engines would leave them."""

from dataclasses import replace

from grader.config.settings import Scoring
from grader.config.tasks import TaskTable
from grader.exercises.tests.engine import Work
from grader.exercises.tests.findings import finding_of, findings_of
from grader.exercises.tests.picking import Picked
from grader.exercises.tests.records import TestResult, TestsEvidence, Verdict
from grader.exercises.tests.task import TestsTask
from grader.model.hand_in import SourceFile
from grader.model.program import Build
from grader.model.result import CaseResult, Result, Status, TaskResult
from grader.model.run import Failure, Location
from grader.model.terms import Terms
from grader.reports.pages import render_pages
from grader.scoring.score import with_terms
from tests.reports.records import CONTEXT, SHEET

POINTS = {"digits": 2, "stats": 3, "words": 5}
OF_TASKS = replace(CONTEXT, title="Sheet 3", pass_mark=50, max_points=10, task_names=(*POINTS,))
FILES = {
    "digits": SourceFile("digits.py", "def digits(n):\n    return [int(c) for c in str(n)]\n"),
    "stats": SourceFile(
        "stats.py",
        "def mean(values):\n    print(values)\n    return sum(values) / len(values)\n\n\n"
        "def spread(values):\n    return max(values) - mean(values)\n",
    ),
    "words": SourceFile("words.py", "def longest(text):\n    return sorted(text.split())\n"),
}
CRASH = TestResult(
    *("test_stats.py::test_empty", Verdict.CRASHED, "spread([])"),
    output="[]\n",
    failure=Failure("ZeroDivisionError", "division by zero"),
    trace=(Location("stats.py", 3, "mean"), Location("stats.py", 7, "spread")),
    place=Location("test_stats.py", 12),
)
WRONG = TestResult(
    *("test_words.py::test_order", Verdict.FAILED, "longest('to be or not')"),
    got="['be', 'not', 'or', 'to']",
    relation="==",
    expected="['not', 'be', 'or', 'to']",
    message="assert ['be', 'not', 'or', 'to'] == ['not', 'be', 'or', 'to']",
    place=Location("test_words.py", 5),
)


def passing(*names):
    return [TestResult(name, Verdict.PASSED) for name in names]


def task_of(name, public, hidden=(), files=None):
    share, file = 100 / (len(public) + len(hidden)), FILES[name]
    cases = tuple(
        CaseResult(
            each.name, "", is_hidden, each.verdict, 0, share * (each.verdict == "passed"), share
        )
        for is_hidden, results in ((False, public), (True, hidden))
        for each in results
    )
    failed = (
        tuple(r for r in rs if r.verdict not in ("passed", "not_run")) for rs in (public, hidden)
    )
    evidence = TestsEvidence(*failed, sources=files or (file,))
    earned = 100 * sum(case.verdict == "passed" for case in cases) / len(cases)
    picked = Picked("python", Work((file,)), file.path)
    findings = findings_of(evidence, picked, Build(True), finding_of, earned_nothing=not earned)
    task = TaskResult(name, "tests", POINTS[name] / 10, earned, cases)
    return task, evidence, [replace(finding, task=name) for finding in findings]


def hand_in(*tasks, name="ada", **terms):
    """Without tasks: one that is right, one that crashes, and one with a wrong result."""
    tasks = tasks or (
        task_of("digits", passing("test_one", "test_many"), passing("test_large")),
        task_of("stats", [*passing("test_stats.py::test_mean"), CRASH]),
        task_of("words", [WRONG, *passing("test_a", "test_b")], passing("test_long")),
    )
    earned = sum(task.weight * task.earned for task, *_ in tasks)
    result = Result(
        *(name, Status.GRADED, "", "python", earned, earned),
        findings=tuple(finding for *_, findings in tasks for finding in findings),
        tasks=tuple(task for task, *_ in tasks),
    )
    evidence = {task.name: evidence for task, evidence, _ in tasks}
    return with_terms(result, Terms(**terms), Scoring(points=10, pass_mark=50)), evidence


def pages_of(result, evidence, context=OF_TASKS):
    """The student's, then the TA's."""
    sheet = [
        SHEET[0]
        if task.kind == "maze"
        else TestsTask(TaskTable(task.name, 1, "tests", "t", (), "s"), {})
        for task in result.tasks
    ]
    return tuple(page.decode() for page in render_pages(sheet, result, evidence, context).values())


def with_secrets(variant):
    """One of two hidden tests fails. Their names, order and all about the failure vary."""
    secret = f"secret{variant}"
    failed = TestResult(
        *(f"{secret} name", (Verdict.FAILED, Verdict.CRASHED)[variant], f"{secret} call"),
        got=f"{secret} got",
        relation="==",
        expected=secret,
        message=secret,
        output=f"{secret} print",
        failure=Failure(secret, secret),
        trace=(Location("words.py", 1 + variant, secret),),
    )
    hidden = [failed, *passing(f"{secret} other")][:: (1, -1)[variant]]
    return hand_in(task_of("stats", [CRASH]), task_of("words", passing("test_a"), hidden))
