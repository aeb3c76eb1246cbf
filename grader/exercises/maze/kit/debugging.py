"""Runs a project's Explorer inside pytest, where its language can."""

import os
from contextlib import chdir
from dataclasses import replace
from tempfile import TemporaryDirectory
from types import TracebackType

import pytest

from grader.exercises.maze.kit.codes import PublicAssignment
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.run import Ending
from grader.exercises.maze.model.suite import SuiteMaze
from grader.exercises.maze.referee.maze import InstrumentedMaze
from grader.exercises.maze.rules import judge
from grader.languages.registry import language_named
from grader.runner.own_files import scratch_for
from grader.runner.scratch.folder import ScratchFolder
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
        runner = MAZE_LANGUAGES[project.language].in_process()
        assert runner
        self._runner = runner(files, entry, assignment.suite.examples, self._limits)
        self._scratch = scratch_for(entry, sources, project.choice.data)
        self.frames: TracebackType | None = None
        """The student's own, where the last run ended or was stopped."""

    def run(self, maze: SuiteMaze, stop_after: int | None = None) -> Attempt:
        instrumented = InstrumentedMaze(maze.grid, limits_on(self._limits, maze.grid))
        with TemporaryDirectory(ignore_cleanup_errors=True) as path:
            folder = ScratchFolder(os.path.realpath(path), self._scratch)
            with chdir(folder.working_folder):
                ended = self._runner.run(instrumented, maze.grid, stop_after, folder.files_root)
        if not ended:
            raise CannotStart
        run, error, self.frames = ended
        if isinstance(error, pytest.exit.Exception):
            raise error
        # That is how pytest-timeout interrupts a test.
        timed_out = isinstance(error, pytest.fail.Exception)
        return judge(maze, replace(run, ending=Ending.CPU_TIME) if timed_out else run)
