"""Where the kit is, and which folder is the student's project."""

from pathlib import Path

from grader.exercises.maze.kit.starters import STARTERS
from grader.languages.registry import language_named

ARCHIVE = "checker.pyz"
REPORT = "check-report.html"


def find_kit(path: Path) -> Path | None:
    """The kit that `path` is, or lies in."""
    return next((each for each in (path, *path.parents) if (each / ARCHIVE).is_file()), None)


def project_around(folder: Path, kit: Path | None) -> Path:
    """What a student who stands in `folder` is working on."""
    if kit and folder.is_relative_to(kit):
        top = kit.joinpath(*folder.relative_to(kit).parts[:1])
        # Beside the starters there may be a project that the student has set up.
        return kit if top.name in ("mazes", "docs") else top
    for package in (language_named(name).package_folders for name in STARTERS):
        for each in (folder, *folder.parents):
            if each.parts[-len(package) :] == package:
                return each.parents[len(package) - 1]
    # `python Downloads/kit/check.py` does not ask for a search of the whole home folder.
    signs = (name for starter in STARTERS.values() for name in starter.SIGNS_OF_A_PROJECT)
    if kit and not any((folder / name).exists() for name in signs):
        return kit
    return folder
