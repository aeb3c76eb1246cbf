"""The kinds of exercise that there are, and the sheet that a course makes of them."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from grader.config.load import Config
from grader.errors import InputError
from grader.exercises.base import Kind, Sheet
from grader.exercises.io.staff.kind import ProgramKind
from grader.exercises.maze.staff.kind import MazeKind
from grader.exercises.tests.staff.kind import TestsKind
from grader.intake.wanted import Wanted

if TYPE_CHECKING:
    from grader.student.kit.texts import KitPart

KINDS: dict[str, Kind] = {"maze": MazeKind(), "tests": TestsKind(), "io": ProgramKind()}
BUILT_IN_CASES = "mazes"
"""Their folder, in `fixtures` and in a new course."""


def load_sheet(config: Config, folder: Path | None = None) -> Sheet:
    """`folder` replaces the maze's cases."""
    tables = config.settings.task_tables
    if folder and all(table.kind != "maze" for table in tables):
        raise InputError(f'{config.path}: has no task of kind "maze", so --mazes means nothing')
    sheet = tuple(KINDS[table.kind].load(config, table, folder) for table in tables)
    points = [Fraction(str(table.points)) for table in tables]
    for task, own in zip(sheet, points, strict=True):
        task.weight = own / sum(points) if sheet[1:] else Fraction(1)
    # It introduces the requests to each other, so that no task takes another's files.
    Wanted({task.name: task.request() for task in sheet})
    return sheet


def wanted_by(config: Config) -> Wanted:
    tables = config.settings.task_tables
    return Wanted({table.name: KINDS[table.kind].request(config, table) for table in tables})


def kit_parts(config: Config) -> "list[KitPart]":
    return [KINDS[table.kind].kit_part(config, table) for table in config.settings.task_tables]
