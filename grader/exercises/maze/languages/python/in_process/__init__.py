"""Runs a Python hand-in in this process, so that a debugger can follow it."""

import sys
from bdb import BdbQuit
from functools import cache

from grader.config.limits import Limits
from grader.exercises.maze.languages.python.guest import labyrinth
from grader.exercises.maze.languages.python.guest.entry import EXPLORER, Entry, Missing
from grader.exercises.maze.languages.python.guest.main import furnish_library
from grader.exercises.maze.languages.python.in_process.referee import Ended, LocalReferee, OwnFrames
from grader.exercises.maze.model.limits import limits_on
from grader.languages.python.guest import files as own_files
from grader.languages.python.guest import runtime
from grader.languages.python.guest.clock import CLOCK
from grader.languages.python.guest.modules import Modules
from grader.model.hand_in import SourceFile
from reference.grid import Grid

_tame_random = cache(runtime.tame_random)


class _DebuggableModules(Modules):
    """Imports as the guest does, but under the files' real names, which breakpoints go by."""

    files: dict[str, str]

    def _file_name(self, path: str) -> str:
        return self.files[path]


class InProcess:
    def __init__(
        self, files: dict[SourceFile, str], entry: str, examples: list[str], limits: Limits
    ) -> None:
        """`files` has each source's name on disk."""
        self._sources = {source.path: source.text for source in files}
        self._files = {source.path: name for source, name in files.items()}
        self._entry, self._examples, self._limits = entry, examples, limits

    def run(self, grid: Grid, stop_after: int | None, files_root: str = "/hand-in") -> Ended | None:
        """None if the Explorer cannot be started. Afterwards all modules are as they were."""
        own_files.settle(files_root)
        # The student's own tests may have imported these already, with their state.
        names = {"labyrinth", *(path.rpartition("/")[2][:-3] for path in self._sources)}
        names -= {*sys.stdlib_module_names, "conftest"}
        set_aside = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.modules["labyrinth"] = labyrinth
        furnish_library(self._examples)
        modules = _DebuggableModules(self._sources, self._entry, EXPLORER)
        modules.files = self._files
        # pytest's finder comes first and pushes the others along.
        sys.meta_path.insert(0, sys.meta_path.pop(sys.meta_path.index(modules)))
        _tame_random()

        def explore(stand_in: object) -> object:
            entry = Entry(modules.load_afresh())
            labyrinth.ExampleMaze._walked = False
            return entry.call(stand_in)

        try:
            CLOCK.install(self._sources.values())
            CLOCK.begin_run()
            referee = LocalReferee(grid, limits_on(self._limits, grid), OwnFrames(self._files))
            ended = referee.run(explore, stop_after)
        finally:
            CLOCK.remove()
            sys.meta_path.remove(modules)
            modules.unload()
            del sys.modules["labyrinth"]
            sys.modules.update(set_aside)
        if isinstance(ended.error, BdbQuit):
            raise ended.error
        return None if isinstance(ended.error, Missing | SyntaxError) else ended
