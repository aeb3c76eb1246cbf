"""Hangs one test per public maze on the file of the Explorer, where an IDE shows them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.errors import InputError
from grader.model.suite import SuiteMaze
from grader.student.check.manifest import KitManifest
from grader.student.check.places import ARCHIVE
from grader.student.check.project import read_project
from grader.student.pytest_plugin.project import Failed, PytestProject


class Projects:
    """Those that this pytest run has met."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._projects: dict[Path, PytestProject] = {}
        self._anchors: dict[Path, Path | None] = {}

    def collector(
        self, file: Path, parent: pytest.Collector, folder: Path, kit: Path
    ) -> pytest.Collector | None:
        if folder not in self._projects:
            try:
                assignment = KitManifest.read(kit / ARCHIVE)
                found = read_project(folder, assignment, kit)
                self._projects[folder] = PytestProject(found, assignment, self._config)
            except InputError as error:
                raise pytest.Collector.CollectError(str(error)) from None
            self._anchors[folder] = found.explorer_file
        # A project whose Explorer cannot be found gets red tests too, on its first source file.
        anchor = self._anchors[folder] = self._anchors[folder] or file
        if not anchor.samefile(file):
            return None
        collector: ExplorerFile = ExplorerFile.from_parent(parent, path=file)
        collector.project = self._projects[folder]
        return collector

    def closing_words(self) -> str:
        return "\n".join(filter(None, (each.closing_words() for each in self._projects.values())))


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
