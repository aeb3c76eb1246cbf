"""Reads the maze task from a course."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grader.config.load import Config
from grader.config.tasks import TaskTable
from grader.errors import InputError
from grader.exercises.base import Kind
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.referee.probe import probe
from grader.exercises.maze.request import ExplorerRequest
from grader.exercises.maze.staff.suite.load import load_suite
from grader.exercises.maze.staff.suite.members import maze_files
from grader.exercises.maze.task import MazeTask
from grader.languages.toolchains import Guests
from grader.runner.probe import Probe

if TYPE_CHECKING:
    from grader.exercises.maze.staff.kit import MazeKit


class MazeKind(Kind):
    role = "maze file"

    def load(self, config: Config, table: TaskTable, folder: Path | None) -> MazeTask:
        return MazeTask(config.settings, load_suite(config, folder), table.name)

    def request(self, config: Config, table: TaskTable) -> ExplorerRequest:
        return ExplorerRequest(config.settings.maze)

    def inputs(self, config: Config, table: TaskTable, folder: Path | None) -> Iterator[Path]:
        """The built-in mazes are no part of a course."""
        if folder:
            yield folder
        if not config.is_built_in:
            groups, examples = config.settings.groups, config.settings.examples
            names = [] if folder else [name for group in groups for name in group.mazes]
            names += filter(None, (examples.example01, examples.example02))
            yield from map(config.resolve, names)

    def files_in(self, folder: Path) -> list[Path]:
        with suppress(InputError):
            return maze_files(folder)[0]
        return []

    def guests(self) -> Guests:
        return MAZE_LANGUAGES

    def kit_part(self, config: Config, table: TaskTable) -> "MazeKit":
        from grader.exercises.maze.staff.kit import MazeKit

        return MazeKit(config)

    def try_cases(self, config: Config, folder: Path | None, sandbox: str) -> bool:
        from grader.exercises.maze.staff.doctor.report import check_suite

        return check_suite(config.settings, load_suite(config, folder))

    def probe(self) -> Probe:
        return probe

    def needs_seed(self, config: Config, folder: Path | None) -> bool:
        return not folder and any(g.hidden and g.generate for g in config.settings.groups)
