"""One pytest test per public case, run by the official engine or in this process."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from grader.messages import Lang, translate
from grader.model.result import PASSED
from grader.student.check.checker import Outcome, checker_for
from grader.student.check.console import GAP, MAX_WIDTH, Block, lay_out
from grader.student.check.project import Project
from grader.student.check.public_task import CannotStart, FailedCase
from grader.student.check.summary import not_checked, warnings

_SETUP_SECONDS = 300
_DEBUGGERS = ("pydevd", "debugpy")


class Failed(Exception):
    """A failed test. Its text, and its traceback if it has one, are for the student."""


class PytestProject:
    def __init__(
        self, project: Project, lang: Lang, only: str | None, in_process: bool, post_mortem: bool
    ) -> None:
        self._project, self._lang = project, lang
        self._checker = checker_for(project.manifest, lang, only)
        self._tasks = {task.name: task for task in self._checker.manifest.tasks}
        self._anchors = {name: project.on_disk(project.choices[name].entry) for name in self._tasks}
        self._in_ide_debugger = any(name in sys.modules for name in _DEBUGGERS)
        self._debuggers = {
            name: task.debugger(project, lang, self._check if post_mortem else None)
            for name, task in self._tasks.items()
            if (in_process or post_mortem or self._in_ide_debugger) and project.choices[name].entry
        }
        self._outcome: Outcome | None = None
        self._interruption: BaseException | None = None
        self._has_run = False
        self._first_failure = ""

    def tasks_of(self, file: Path) -> list[str]:
        """Those whose tests hang on it. A task with no file gets red tests too, on the first."""
        self._anchors = {task: anchor or file for task, anchor in self._anchors.items()}
        return [task for task, anchor in self._anchors.items() if anchor and anchor.samefile(file)]

    def backstop_seconds(self, task: str) -> dict[str, float]:
        """By case. The engine has its own clock, and the first test waits for it on all cases."""
        manifest = self._project.manifest
        own = self._tasks[task].seconds(manifest.settings)
        if self._debuggers.get(task):
            # Time at a breakpoint must not count. pytest-timeout itself sees to that for pdb.
            return {case: 0 if self._in_ide_debugger else 2 * each for case, each in own.items()}
        tasks = (*manifest.tasks, *self._tasks.values())
        seconds = sum(sum(each.seconds(manifest.settings).values()) for each in tasks)
        return dict.fromkeys(own, _SETUP_SECONDS + 2 * seconds)

    def examine(self, task: str, case: str, stop_clock: Callable[[], None]) -> Failed | None:
        """`stop_clock` ends the backstop, which is too short for the engine while debugging."""
        self._has_run = True
        if debugger := self._debuggers.get(task):
            with suppress(CannotStart):
                failed = debugger.run(case, stop_clock)
                return failed and self._failure(case, failed)
            stop_clock()
        outcome = self._check()
        if outcome.result.cause:
            return self._failure(case, FailedCase("check.not_checked", not_checked(outcome)))
        (cases,) = (each.cases for each in outcome.result.tasks if each.name == task)
        found = next(each for each in cases if each.name == case)
        if found.verdict != PASSED:
            verdict = f"report.verdict_{found.verdict}"
        elif found.points < found.max_points and not outcome.result.passed:
            verdict = "check.too_few_points"
        else:
            return None
        return self._failure(case, FailedCase(verdict, self._checker.account(outcome)))

    def closing_words(self) -> str:
        """What holds for the whole project."""
        outcome, debugged = self._outcome, self._debuggers if self._has_run else ()
        keys = {self._tasks[name].how_to_debug(self._project) for name in debugged}
        blocks = [each for key in sorted(keys) for each in (Block(translate(key, self._lang)), GAP)]
        if outcome and not (outcome.result.cause or self._project.is_untouched):
            blocks += warnings(outcome) + self._checker.verdict(outcome.result).blocks()
        return _as_text(blocks)

    def _failure(self, case: str, failed: FailedCase) -> Failed:
        """The first test that fails has the whole account, and the others point to it."""
        verdict = translate(failed.verdict, self._lang)
        if failed.blocks and (test := self._first_failure):
            text = _as_text([Block(translate("check.see", self._lang, verdict=verdict, test=test))])
        else:
            text = _as_text(failed.blocks or [Block(verdict)])
        self._first_failure = self._first_failure or case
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


class MainFile(pytest.File):
    """A task's tests hang on its main file, where an IDE shows them."""

    project: PytestProject
    tasks: list[str]

    def collect(self) -> Iterator[pytest.Item]:
        for task in self.tasks:
            for case, seconds in self.project.backstop_seconds(task).items():
                test = CaseTest.from_parent(self, name=case, task=task, project=self.project)
                test.add_marker(pytest.mark.timeout(seconds))
                yield test


class CaseTest(pytest.Item):
    def __init__(self, *, task: str, project: PytestProject, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._task, self._project = task, project

    def runtest(self) -> None:
        if failure := self._project.examine(self._task, self.name, self._stop_clock):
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
