"""Hangs one test per public maze on the file of the Explorer, where an IDE shows them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.exercises.maze.model.suite import SuiteMaze
from grader.student.pytest_plugin.project import Failed, PytestProject


class ExplorerFile(pytest.File):
    project: PytestProject

    def collect(self) -> Iterator[pytest.Item]:
        for maze in self.project.suite.mazes:
            test = MazeTest.from_parent(self, name=maze.name, maze=maze, project=self.project)
            test.add_marker(pytest.mark.timeout(self.project.backstop_seconds(maze)))
            yield test


class MazeTest(pytest.Item):
    def __init__(self, *, maze: SuiteMaze, project: PytestProject, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._maze, self._project = maze, project

    def runtest(self) -> None:
        if failure := self._project.examine(self._maze, self._stop_clock):
            raise failure

    def _stop_clock(self) -> None:
        self.config.hook.pytest_timeout_cancel_timer(item=self)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, Failed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
