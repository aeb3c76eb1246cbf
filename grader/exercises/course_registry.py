"""What the commands `kit`, `doctor` and `init` need of the kinds of exercise."""

from pathlib import Path

from grader.config.load import Config
from grader.student.kit.part import KitPart

BUILT_IN_CASES = "mazes"


def kit_parts(config: Config) -> list[KitPart]:
    from grader.exercises.maze.staff.kit import MazeKit

    return [MazeKit(config)]


def try_cases(config: Config, folder: Path | None) -> bool:
    from grader.exercises.maze.staff.doctor.report import check_suite
    from grader.exercises.maze.staff.suite.load import load_suite

    return check_suite(config.settings, load_suite(config, folder))
