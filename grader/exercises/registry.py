"""The kinds of exercise that there are, and the sheet that a course makes of them."""

from pathlib import Path
from typing import TYPE_CHECKING

from grader.config.load import Config
from grader.exercises.base import Kind, Sheet
from grader.exercises.maze.staff.kind import MazeKind
from grader.intake.wanted import Wanted

if TYPE_CHECKING:
    from grader.student.kit.texts import KitPart

KINDS: dict[str, Kind] = {"maze": MazeKind()}
BUILT_IN_CASES = "mazes"
"""Their folder, in `fixtures` and in a new course."""


def load_sheet(config: Config, folder: Path | None = None) -> Sheet:
    return tuple(kind.load(config, folder) for kind in KINDS.values())


def wanted_by(config: Config) -> Wanted:
    return Wanted({name: kind.request(config) for name, kind in KINDS.items()})


def kit_parts(config: Config) -> "list[KitPart]":
    return [kind.kit_part(config) for kind in KINDS.values()]
