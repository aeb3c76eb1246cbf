"""Loads and runs the Explorers in fixtures/explorers/."""

import inspect
import pkgutil
import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from itertools import permutations
from types import ModuleType
from typing import Any, Protocol

from grader.exercises.maze.languages.python.in_process.referee import LocalReferee
from grader.exercises.maze.model.limits import RunLimits
from grader.exercises.maze.model.run import Run
from grader.resources import data_path
from reference.direction import Direction
from reference.grid import Grid

Order = tuple[Direction, ...]
ORDERS: tuple[Order, ...] = tuple(permutations((Direction.LEFT, Direction.AHEAD, Direction.RIGHT)))

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=\d)(?=[A-Z])")
_PACKAGE = "_maze_grader_explorers"


class Explorer(Protocol):
    def explore_maze(self, maze: Any) -> object: ...


def run_trusted(explorer: Explorer, grid: Grid, limits: RunLimits) -> Run:
    """In this process. Never use it for a hand-in."""
    return LocalReferee(grid, limits).run(explorer.explore_maze).run


class Specimen:
    """An Explorer of which we know whether it is correct."""

    def __init__(self, explorer: type, correct: bool) -> None:
        self.name = _WORD_BREAK.sub("_", explorer.__name__).lower()
        self.description, self.correct = explorer.__doc__ or "", correct
        self.uses_the_sheets_marks: bool = getattr(explorer, "uses_the_sheets_marks", True)
        self.caught_by: str = getattr(explorer, "caught_by", "a large braided maze")
        """The kind of maze that exposes it."""
        self.make: Callable[[Order], Explorer] = explorer


@cache
def load_specimens() -> tuple[Specimen, ...]:
    specimens = []
    for file in pkgutil.iter_modules(_import_fixtures().__path__):
        if file.name == "correct" or file.name.startswith("faulty_"):
            module = import_module(f"{_PACKAGE}.{file.name}")
            specimens += [
                Specimen(member, correct=file.name == "correct")
                for member in vars(module).values()
                if inspect.isclass(member) and member.__module__ == module.__name__
            ]
    return tuple(specimens)


def _import_fixtures() -> ModuleType:
    # They are package data, so no import statement reaches them.
    spec = spec_from_file_location(_PACKAGE, data_path("fixtures/explorers/__init__.py"))
    assert spec and spec.loader
    package = sys.modules[_PACKAGE] = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package
