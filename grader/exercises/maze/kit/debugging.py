"""Runs a Python Explorer inside pytest, where breakpoints work."""

import os
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from tempfile import TemporaryDirectory
from types import TracebackType

import pytest

from grader.exercises.maze.kit.one_maze import bare_fact
from grader.exercises.maze.kit.sketches import sketch
from grader.exercises.maze.languages.python.in_process import InProcess
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.evidence import maze_evidence
from grader.exercises.maze.model.run import Ending
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.pages.exhibit import Exhibit
from grader.exercises.maze.rules import judge
from grader.exercises.maze.time_outs import TimeOuts
from grader.languages.registry import LANGUAGES
from grader.messages import Lang, translate
from grader.runner.own_files import scratch_for
from grader.runner.scratch.folder import ScratchFolder
from grader.student.check.checker import Outcome
from grader.student.check.console import Block
from grader.student.check.explanation import explain
from grader.student.check.project import Project
from grader.student.check.public_task import CannotStart, FailedCase


class MazeDebugger:
    def __init__(
        self,
        project: Project,
        task: str,
        suite: Suite,
        lang: Lang,
        engine: Callable[[], Outcome] | None,
    ) -> None:
        settings, choice = project.manifest.settings, project.choices[task]
        assert choice.entry
        held = LANGUAGES["python"].held_to_course(choice.files, settings)
        names = (str(project.on_disk(file) or file.path) for file in choice.files)
        files = dict(zip(held, names, strict=True))
        self._runner = InProcess(files, choice.entry.path, suite.example_texts, settings.limits)
        self._scratch = scratch_for(choice.entry.path, choice.files, choice.data)
        self._mazes = {maze.name: maze for maze in suite.mazes}
        self._sources = project.hand_in.files
        self._lang, self._engine, self._time_outs = lang, engine, TimeOuts()
        self._frames: TracebackType | None = None
        """The student's own, where the last run ended or was stopped."""

    def run(self, case: str, stop_clock: Callable[[], None]) -> FailedCase | None:
        attempt, lang = self._time_outs.attempt(self._mazes[case], self._attempt), self._lang
        stop_clock()
        if attempt.verdict is Verdict.PASSED:
            return None
        if attempt.verdict is Verdict.NOT_RUN:
            return FailedCase("check.skipped_after_time_outs", [])
        fact = bare_fact(attempt)
        blocks = explain(fact, self._sources, lang) + sketch(Exhibit(fact, attempt), lang)
        if self._engine and (step := _first_wrong_step(attempt, self._engine)) < attempt.walks:
            self._attempt(attempt.maze, stop_after=step)
            blocks.append(Block(translate("check.stopped_at", lang, step=step)))
        return FailedCase(f"report.verdict_{attempt.verdict}", blocks, self._frames)

    def _attempt(self, maze: SuiteMaze, stop_after: int | None = None) -> Attempt:
        with TemporaryDirectory(ignore_cleanup_errors=True) as path:
            folder = ScratchFolder(os.path.realpath(path), self._scratch)
            with chdir(folder.working_folder):
                ended = self._runner.run(maze.grid, stop_after, folder.files_root)
        if not ended:
            raise CannotStart
        run, error, self._frames = ended
        if isinstance(error, pytest.exit.Exception):
            raise error
        # That is how pytest-timeout interrupts a test.
        timed_out = isinstance(error, pytest.fail.Exception)
        return judge(maze, replace(run, ending=Ending.CPU_TIME) if timed_out else run)


def _first_wrong_step(attempt: Attempt, engine: Callable[[], Outcome]) -> int:
    """Where to stop the debugger: the diagnosed step, if the engine saw the same walk."""
    step = attempt.first_excess_walk or attempt.walks
    if attempt.verdict is not Verdict.TIME_LIMIT:
        evidence, maze = maze_evidence(engine().evidence), attempt.maze
        if any((a.maze, a.run.moves) == (maze, attempt.run.moves) for a in evidence.attempts):
            step = evidence.wrong_steps.get(maze.name, step)
    # Stop at the very call of walk() that is one too many.
    return step - (step == attempt.first_excess_walk)
