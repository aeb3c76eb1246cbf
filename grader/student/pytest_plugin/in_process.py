"""Runs a Python Explorer inside pytest, on the guest's stand-in and the referee's maze."""

import random
import sys
from bdb import BdbQuit
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, TracebackType
from typing import Self

import pytest

from grader.config.limits import Limits
from grader.languages.python.guest import labyrinth, runtime
from grader.languages.python.guest.entry import Entry, Missing
from grader.languages.python.guest.modules import Modules
from grader.model.attempt import Attempt
from grader.model.run import Ending, Failure, Run
from grader.model.suite import Suite, SuiteMaze
from grader.runner.referee.statement import MAX_TEXT
from grader.scoring.rules import judge
from grader.student.check.project import Project
from grader.student.pytest_plugin.frames import OwnFrames
from grader.student.pytest_plugin.local_referee import LocalReferee

_tame_random = cache(runtime.tame_random)


class _DebuggableModules(Modules):
    """Imports as the guest does, but under the files' real names, which breakpoints go by."""

    def __init__(self, sources: dict[str, str], entry: str, files: dict[str, str]) -> None:
        super().__init__(sources, entry)
        self._files = files

    def _compiled(self, path: str) -> CodeType:
        return compile(self._sources[path], self._files[path], "exec", dont_inherit=True)

    def close(self) -> None:
        sys.meta_path.remove(self)
        for name in self._loaded:
            sys.modules.pop(name, None)


class InProcess:
    def __init__(self, project: Project, entry: str, suite: Suite, limits: Limits) -> None:
        self._sources = {file.path: file.text for file in project.choice.files}
        self._files = {f.path: str(project.on_disk(f) or f.path) for f in project.choice.files}
        self._frames = OwnFrames(self._files)
        self._entry, self._examples, self._limits = entry, suite.examples, limits

    @classmethod
    def of(cls, project: Project, suite: Suite, limits: Limits) -> Self | None:
        """None unless there is a Python Explorer to debug."""
        language, entry = project.choice.language, project.choice.entry
        if not (language and language.name == "python" and entry):
            return None
        return cls(project, entry.path, suite, limits)

    def run(
        self, maze: SuiteMaze, stop_after: int | None = None
    ) -> tuple[Attempt, TracebackType | None]:
        """With the student's frames where it ended, or was stopped after that many walks."""
        referee = LocalReferee(maze.grid, self._limits.on(maze.grid), self._frames, stop_after)
        returned, failure, trace = None, None, None
        with self._as_in_the_guest(maze) as modules:
            try:
                entry = Entry(modules.load_afresh())
                labyrinth.ExampleMaze._walked = False
                result = entry.call(referee.stand_in)
            except (KeyboardInterrupt, BdbQuit, pytest.exit.Exception, Missing, SyntaxError):
                raise
            except BaseException as error:
                ending, trace = _ending(error, referee), self._frames.of_error(error)
                failure = Failure(type(error).__name__, str(error)[:MAX_TEXT])
            else:
                ending, trace = Ending.RETURNED, referee.outermost()
                if isinstance(result, str):
                    returned = result
                else:
                    kind = "None" if result is None else type(result).__name__
                    ending, failure = Ending.NOT_A_STRING, Failure(kind)
        events = referee.finish()
        if referee.ruling:
            ending, returned, failure = referee.ruling, None, None
            trace = referee.halted_at or trace
        run = Run(
            ending,
            events,
            returned,
            failure=failure,
            trace=() if ending is Ending.RETURNED else self._frames.locations(trace),
            first_wall_hit=referee.first_wall_hit,
            walked_example=labyrinth.ExampleMaze._walked,
        )
        return judge(maze, run), trace

    @contextmanager
    def _as_in_the_guest(self, maze: SuiteMaze) -> Iterator[Modules]:
        """Afterwards pytest, and the student's own tests, find everything as it was."""
        depth, set_depth, dice = sys.getrecursionlimit(), sys.setrecursionlimit, random.getstate()
        # The student's own tests may have imported these already, with their state.
        names = {"labyrinth", *(path.rpartition("/")[2][:-3] for path in self._sources)}
        names -= {*sys.stdlib_module_names, "conftest"}
        set_aside = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.modules["labyrinth"] = labyrinth
        first, second = self._examples
        labyrinth._example_texts.update(example01=first.text, example02=second.text)
        modules = _DebuggableModules(self._sources, self._entry, self._files)
        # pytest's finder comes first and pushes the others along.
        sys.meta_path.insert(0, sys.meta_path.pop(sys.meta_path.index(modules)))
        _tame_random()
        runtime.prepare_for_maze(maze.grid.width, maze.grid.height)
        try:
            yield modules
        finally:
            modules.close()
            del sys.modules["labyrinth"]
            sys.modules.update(set_aside)
            sys.setrecursionlimit = set_depth
            set_depth(depth)
            random.setstate(dice)


def _ending(error: BaseException, referee: LocalReferee) -> Ending:
    if error is referee.stand_in._wall_error:
        return Ending.HIT_WALL
    # That is how pytest-timeout interrupts a test.
    if isinstance(error, pytest.fail.Exception):
        return Ending.CPU_TIME
    if isinstance(error, MemoryError):
        return Ending.MEMORY
    return Ending.EXITED if isinstance(error, SystemExit) else Ending.RAISED
