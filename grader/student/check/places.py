"""Where the kit is, and which folder is the student's project. It imports nothing heavy."""

from pathlib import Path

ARCHIVE = "checker.pyz"
REPORT = "check-report.html"
STARTERS = {
    "java": "java/src/de/uniwue/gdp/labyrinth/Explorer.java",
    "python": "python/explorer.py",
}
"""By the starter's folder, which is named after its language."""

_PACKAGE_FOLDERS = ("de", "uniwue", "gdp", "labyrinth")
_SIGNS_OF_A_PROJECT = ("explorer.py", "Explorer.py", "Explorer.java", "src", "de")


def find_kit(path: Path) -> Path | None:
    """The kit that `path` is, or lies in."""
    return next((each for each in (path, *path.parents) if (each / ARCHIVE).is_file()), None)


def project_around(folder: Path, kit: Path | None) -> Path:
    """What a student who stands in `folder` is working on."""
    if kit and folder.is_relative_to(kit):
        top = kit.joinpath(*folder.relative_to(kit).parts[:1])
        # Beside the starters there may be a project that the student has set up.
        return kit if top.name in ("mazes", "docs") else top
    for each in (folder, *folder.parents):
        if each.parts[-len(_PACKAGE_FOLDERS) :] == _PACKAGE_FOLDERS:
            return each.parents[len(_PACKAGE_FOLDERS) - 1]
    # `python Downloads/kit/check.py` does not ask for a search of the whole home folder.
    if kit and not any((folder / name).exists() for name in _SIGNS_OF_A_PROJECT):
        return kit
    return folder
