"""Takes from a course's config what its students may know."""

from msgspec.structs import asdict

from grader.config.load import Config
from grader.config.settings import Settings
from grader.errors import InputError
from grader.exercises.maze.staff.suite.load import load_public_suite
from grader.languages.registry import SUFFIXES
from grader.student.check.manifest import FORMAT, KitManifest, PublicMaze, public_settings


def public_part(config: Config) -> KitManifest:
    """Reads neither the seed nor any hidden maze."""
    if unknown := [name for name in config.settings.languages if name not in SUFFIXES]:
        known = " and ".join(f'"{name}"' for name in SUFFIXES)
        raise InputError(f"{config.path}: languages has `{unknown[0]}`; there are {known}")
    settings, suite = config.settings, load_public_suite(config)
    hidden = sum(group.weight for group in settings.groups if group.hidden)
    return KitManifest(
        FORMAT,
        Settings(**public_settings(asdict(settings))),
        hidden and 100 * hidden / sum(group.weight for group in settings.groups),
        tuple(
            PublicMaze(maze.name, maze.group, maze.points.as_integer_ratio(), maze.expected)
            for maze in suite.mazes
        ),
        (suite.examples[0].text, suite.examples[1].text),
    )
