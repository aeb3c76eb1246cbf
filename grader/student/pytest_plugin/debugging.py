"""Runs a project's Explorer inside pytest, where its language can."""

from dataclasses import replace
from types import TracebackType

import pytest

from grader.languages.registry import language_named, part
from grader.languages.self_check import PublicAssignment
from grader.model.attempt import Attempt
from grader.model.run import Ending
from grader.model.suite import SuiteMaze
from grader.runner.referee.maze import InstrumentedMaze
from grader.scoring.rules import judge
from grader.student.check.project import Project


class CannotStart(Exception):
    """The engine explains why."""


class Debugging:
    def __init__(self, project: Project, entry: str, assignment: PublicAssignment) -> None:
        self._limits = assignment.settings.limits
        sources = project.choice.files
        held = language_named(project.language).held_to_course(sources, assignment.settings)
        names = (str(project.on_disk(file) or file.path) for file in sources)
        files = dict(zip(held, names, strict=True))
        runner = part(project.language, "in_process").InProcess
        self._runner = runner(files, entry, assignment.suite.examples, self._limits)
        self.frames: TracebackType | None = None
        """The student's own, where the last run ended or was stopped."""

    def run(self, maze: SuiteMaze, stop_after: int | None = None) -> Attempt:
        instrumented = InstrumentedMaze(maze.grid, self._limits.on(maze.grid))
        if not (ended := self._runner.run(instrumented, maze.grid, stop_after)):
            raise CannotStart
        run, error, self.frames = ended
        if isinstance(error, pytest.exit.Exception):
            raise error
        # That is how pytest-timeout interrupts a test.
        timed_out = isinstance(error, pytest.fail.Exception)
        return judge(maze, replace(run, ending=Ending.CPU_TIME) if timed_out else run)
