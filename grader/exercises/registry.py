"""The kinds of exercise that there are, and the sheet that a course makes of them."""

from pathlib import Path

from grader.config.load import Config
from grader.exercises.base import Kind, Sheet
from grader.exercises.maze.staff.kind import MazeKind
from grader.intake.wanted import Wanted

KINDS: dict[str, Kind] = {"maze": MazeKind()}


def load_sheet(config: Config, folder: Path | None = None) -> Sheet:
    return tuple(kind.load(config, folder) for kind in KINDS.values())


def wanted_by(config: Config) -> Wanted:
    return Wanted({name: kind.request(config) for name, kind in KINDS.items()})
