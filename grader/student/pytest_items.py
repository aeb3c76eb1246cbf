"""One pytest test per public case, run by the official engine or in this process."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from grader.messages import Lang, translate
from grader.model.result import PASSED
from grader.reports.wording import mistakes
from grader.student.check.checker import Outcome, checker_for
from grader.student.check.console import GAP, MAX_WIDTH, Block, lay_out
from grader.student.check.project import Project
from grader.student.check.public_task import CannotStart, FailedCase
from grader.student.check.summary import not_checked, warnings

_SETUP_SECONDS = 300


class Debugging(NamedTuple):
    """The ways in which a student can ask for it."""

    in_process: bool
    post_mortem: bool
    in_ide: bool


class Failed(Exception):
    """A failed test. Its text, and its traceback if it has one, are for the student."""


class PytestProject:
    def __init__(self, project: Project, lang: Lang, only: str | None, how: Debugging) -> None:
        self._project, self._lang, self._how = project, lang, how
        self._checker = checker_for(project.manifest, lang, only)
        self._tasks = {task.name: task for task in self._checker.manifest.tasks}
        self._debuggers = {
            name: task.debugger(project, lang, self._check if how.post_mortem else None)
            for name, task in self._tasks.items()
            if any(how) and project.choices[name].entry
        }
        self._anchors = {
            name: project.on_disk(project.choices[name].entry)
            for name, task in self._tasks.items()
            if not (any(how) and task.runs_plainly(project))
        }
        self._outcome: Outcome | None = None
        self._interruption: BaseException | None = None
        self._first_failures: dict[str, str] = {}

    def tasks_of(self, file: Path) -> list[str]:
        """Those whose tests hang on it. A task with no file gets red tests too, on the first."""
        self._anchors = {task: anchor or file for task, anchor in self._anchors.items()}
        return [task for task, anchor in self._anchors.items() if anchor and anchor.samefile(file)]

    def backstop_seconds(self, task: str) -> dict[str, float]:
        """By case. The engine has its own clock, and the first test waits for it on all cases."""
        manifest = self._project.manifest
        own = self._tasks[task].seconds(manifest.settings, self._project.language_of(task))
        if self._debuggers.get(task):
            # Time at a breakpoint must not count. pytest-timeout itself sees to that for pdb.
            return {case: 0 if self._how.in_ide else 2 * each for case, each in own.items()}
        tasks = (*manifest.tasks, *self._tasks.values())
        seconds = sum(sum(each.seconds(manifest.settings).values()) for each in tasks)
        return dict.fromkeys(own, _SETUP_SECONDS + 2 * seconds)

    def examine(self, task: str, case: str, stop_clock: Callable[[], None]) -> Failed | None:
        """`stop_clock` ends the backstop, which is too short for the engine while debugging."""
        if debugger := self._debuggers.get(task):
            with suppress(CannotStart):
                failed = debugger.run(case, stop_clock)
                return failed and self._failure(task, case, failed)
            stop_clock()
        outcome = self._check()
        if outcome.result.cause:
            return self._failure(task, case, FailedCase("check.not_checked", not_checked(outcome)))
        (cases,) = (each.cases for each in outcome.result.tasks if each.name == task)
        found = next(each for each in cases if each.name == case)
        if found.verdict != PASSED:
            verdict = f"report.verdict_{found.verdict}"
        elif found.points < found.max_points and not (found.points and outcome.result.passed):
            verdict = "check.too_few_points"
        else:
            return None
        own = self._tasks[task].tell_case(case, outcome.evidence[task], self._lang)
        if own and task in self._first_failures:
            return Failed(_as_text([Block(translate(verdict, self._lang)), *own]))
        account = self._checker.account(outcome, task)
        leading = next((f.case for f in mistakes(outcome.result) if f.task == task), None)
        is_told = leading == case or self._project.is_untouched
        return self._failure(task, case, FailedCase(verdict, account + own * (not is_told)))

    def closing_words(self) -> str:
        """What holds for the whole project."""
        outcome, debugged = self._outcome, self._debuggers
        keys = {self._tasks[name].how_to_debug(self._project) for name in debugged}
        blocks = [each for key in sorted(keys) for each in (Block(translate(key, self._lang)), GAP)]
        if outcome and not (outcome.result.cause or self._project.is_untouched):
            blocks += warnings(outcome) + self._checker.verdict(outcome.result).blocks()
        return _as_text(blocks)

    def _failure(self, task: str, case: str, failed: FailedCase) -> Failed:
        """A task's first test that fails has the whole account, and the others point to it."""
        verdict = translate(failed.verdict, self._lang)
        if failed.blocks and (test := self._first_failures.get(task)):
            text = _as_text([Block(translate("check.see", self._lang, verdict=verdict, test=test))])
        else:
            text = _as_text(failed.blocks or [Block(verdict)])
        self._first_failures.setdefault(task, case)
        return Failed(text).with_traceback(failed.frames)

    def _check(self) -> Outcome:
        """Runs the engine once, on all cases whichever tests are selected, for one diagnosis."""
        if self._interruption:
            raise self._interruption
        if self._outcome is None:
            try:
                with self._checker:
                    self._outcome = self._checker.examine(self._project)
            except pytest.fail.Exception as backstop:
                self._interruption = backstop
                raise
        return self._outcome


class CaseFile(pytest.File):
    """A task's tests hang on its main file, where an IDE shows them, or on their own file."""

    project: PytestProject
    tasks: list[str]
    prefix = ""
    """What the names of this file's own tests begin with."""

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        for task in self.tasks:
            yield from _nodes(self, self.project, task, self.prefix)


class CaseGroup(pytest.Collector):
    """A file or a class among the tests, so that their names select them as in plain pytest."""

    contents: tuple[PytestProject, str, str]

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        return _nodes(self, *self.contents)


def _nodes(
    parent: pytest.Collector, project: PytestProject, task: str, prefix: str
) -> Iterator[pytest.Item | pytest.Collector]:
    groups = set()
    for case, seconds in project.backstop_seconds(task).items():
        name = case.removeprefix(prefix)
        group, is_inside, _ = name.partition("[")[0].partition("::")
        if case.startswith(prefix) and not is_inside:
            test = CaseTest.from_parent(parent, name=name, task=task, case=case, project=project)
            test.add_marker(pytest.mark.timeout(seconds))
            yield test
        elif case.startswith(prefix) and group not in groups:
            groups.add(group)
            node = CaseGroup.from_parent(parent, name=group)
            node.contents = project, task, f"{prefix}{group}::"
            yield node


class CaseTest(pytest.Item):
    def __init__(self, *, task: str, case: str, project: PytestProject, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._task, self._case, self._project = task, case, project

    def runtest(self) -> None:
        if failure := self._project.examine(self._task, self._case, self._stop_clock):
            raise failure

    def _stop_clock(self) -> None:
        self.config.hook.pytest_timeout_cancel_timer(item=self)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, Failed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _as_text(blocks: Iterable[Block]) -> str:
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    return lay_out(blocks, MAX_WIDTH, encoding).strip("\n")
