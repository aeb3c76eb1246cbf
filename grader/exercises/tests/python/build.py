"""What loading a hand-in has shown: the sources that it uses, and what was left out of them."""

from collections.abc import Iterable
from contextlib import closing

from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.layout import TESTS_PACKAGE
from grader.exercises.tests.python.pair import Pair, Suite, whole_characters
from grader.exercises.tests.python.part_run import Conduct
from grader.exercises.tests.python.plan import Part, PytestPlan
from grader.exercises.tests.python.programs import GUEST
from grader.exercises.tests.python.relay import Loading
from grader.languages import build_findings
from grader.languages.base import CompileError
from grader.languages.registry import LANGUAGES
from grader.languages.toolchains import short_version
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import DataFile
from grader.model.program import Build
from grader.model.run import Location
from grader.runner.statement import MAX_TEXT
from grader.runner.workbench import Workbench


def build_of(bench: Workbench, work: Work, asked: Iterable[str], conduct: Conduct) -> Build:
    """`asked` has the model's files that the tests import."""
    own, sources = {file.path for file in work.sources}, work.sources
    version = short_version(bench.guest("python", GUEST).version)
    findings, loading = [], conduct.loading
    if conduct.has_copied:
        said, hint = message("tests.copied_object"), message("tests.hint_copied_object")
        findings.append(Finding("copied_object", said, hint, Severity.REMARK, needs_a_look=True))
    if loading.syntax_error and loading.syntax_error[0] in own:
        path, line, column, text = loading.syntax_error
        error = CompileError(Location(path, line), column, whole_characters(text[:MAX_TEXT]))
        findings.append(
            build_findings.compile_errors([error], sources, LANGUAGES["python"], version)
        )
    for place, remark in (
        (loading.unguarded, build_findings.unguarded_code),
        (loading.absent, build_findings.unused_import),
    ):
        if place and place[0] in own:
            findings.append(remark(Location(*place), sources))
    used = dict.fromkeys([*(work.paths.get(path, path) for path in asked), *loading.used])
    return Build(True, tuple(findings), tuple(path for path in used if path in own), version)


def loading_of(bench: Workbench, work: Work, plan: PytestPlan) -> Loading:
    """By a bare import, for a task whose tests are all hidden and so may tell nothing."""
    (part,) = plan.parts
    names = {
        path: name for name, path in plan.modules.items() if not name.startswith(TESTS_PACKAGE)
    }
    text = "".join(f"import {names[path]}\n" for path in part.asked if path in names)
    test = DataFile("test_loading.py", text.encode())
    bare = Part(False, (), part.seconds, part.round_trips)
    with closing(Pair(Suite(bench, (test,), plan.modules), work, [test.path], bare)) as pair:
        pair.collect(bare.seconds, bare.round_trips)
        return pair.relay.loading or Loading()
