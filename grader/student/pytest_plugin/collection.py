"""Hangs one test per public case on the task's main file, where an IDE shows them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.student.pytest_plugin.project import Failed, PytestProject


class MainFile(pytest.File):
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
