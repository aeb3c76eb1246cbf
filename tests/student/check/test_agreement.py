"""On the public mazes, the self-check and official grading say the same about the sample class."""

from functools import cache

import pytest

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.model.result import ReportContext
from grader.reports.audience import for_student
from grader.runner.sandbox_choice import make_sandbox
from grader.student.check import checker
from grader.student.check.project import read_project
from tests.student.kit.kits import SAMPLES, kit_with, manifest_of
from tests.support.grading import maze_grader, sandbox_named
from tests.support.intake import collect_hand_ins
from tests.support.sheet import needs_jdk

pytestmark = needs_jdk


MAZES = "closet tee knot start-on-loop wide"


def essence(result):
    return result.status, result.score, result.passed, result.cases, result.findings, result.entry


@cache
def official():
    suite = manifest_of(kit_with("", MAZES)).tasks[0].suite
    with maze_grader(Settings(), suite, sandbox_named("auto")) as grader:
        graded = {each.id: grader.grade(each) for each in collect_hand_ins(SAMPLES)}
    context = ReportContext("", "en", 80, "")
    return {
        name: essence(for_student(each.result, each.evidence, context)[0])
        for name, each in graded.items()
    }


def only_bare(name, *more):
    if name != "none":
        raise GraderFailure("as on Windows and macOS")
    return make_sandbox(name, *more)


@pytest.mark.parametrize("sandboxed", [True, False])
@pytest.mark.sampled
def test_every_sample_hand_in(sandboxed, monkeypatch, few_edits):
    if not sandboxed:
        monkeypatch.setattr(checker, "make_sandbox", only_bare)
    assignment = manifest_of(kit_with("", MAZES))
    paths = [path for path in SAMPLES.iterdir() if path.stem in official()]
    with checker.Checker(assignment) as own:
        outcomes = {path.stem: own.grade(read_project(path, assignment, None)) for path in paths}
    assert {name: essence(outcome.result) for name, outcome in outcomes.items()} == official()
    assert {outcome.result.passed for outcome in outcomes.values()} == {True, False}
    assert sandboxed or {outcome.context.sandbox for outcome in outcomes.values()} == {"none"}
