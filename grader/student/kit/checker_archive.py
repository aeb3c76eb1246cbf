"""Packs the part of this project that a self-check needs, and nothing that can solve a maze.

It is one archive with a suffix that intake does not open, so that none of it counts as a
student's code when the whole kit is handed in.
"""

from pathlib import Path

import msgspec

from grader.files import zipped
from grader.languages.registry import SUFFIXES
from grader.resources import PACKAGE
from grader.student.check.manifest import ENTRY, KitManifest

# Whatever is not listed here stays with the course.
ALLOWED = {
    ".": "maze_grader_pytest.py",
    "reference": "__init__.py direction.py grid.py",
    "grader": "__init__.py decoding.py errors.py files.py resources.py",
    "grader/cli": "__init__.py check.py",
    "grader/config": "__init__.py course.py groups.py limits.py section.py settings.py times.py",
    "grader/diagnosis": "**/*.py",
    "grader/exercises": "__init__.py base.py",
    "grader/exercises/maze": "*.py diagnosis/**/*.py diagnosis/*.txt kit/*.py mazes/*.py "
    "messages/??/*.toml model/*.py pages/*.py referee/*.py",
    "grader/grading": "*.py",
    "grader/intake": "**/*.py",
    "grader/languages": " ".join(f"**/*{suffix}" for suffix in (".py", *SUFFIXES.values())),
    "grader/lms": "__init__.py download.py loose_files.py registry.py */__init__.py */download.py "
    "*/renaming.py sheets/formulas.py",
    "grader/messages": "__init__.py ??/*.toml",
    "grader/model": "*.py",
    "grader/reports": "**/*.py **/*.css **/*.js **/*.html",
    "grader/runner": "*.py scratch/*.py sandboxes/*.py sandboxes/embedded/*.py",
    "grader/scoring": "*.py",
    "grader/student": "__init__.py check/*.py pytest_plugin/*.py",
}
LAUNCHER = "maze_kit"


def allowed_files() -> dict[str, Path]:
    """The files that the checker consists of, by their paths in the archive."""
    root = PACKAGE.parent
    files: dict[str, Path] = {}
    for folder, patterns in ALLOWED.items():
        for pattern in patterns.split():
            if not (found := list((root / folder).glob(pattern))):
                raise FileNotFoundError(f"the kit's list names {folder}/{pattern}, which is gone")
            files |= {file.relative_to(root).as_posix(): file for file in found}
    launcher = Path(__file__).with_name("launcher").glob("*.py")
    return files | {f"{LAUNCHER}/{file.name}": file for file in launcher}


def checker_archive(assignment: KitManifest) -> bytes:
    code = {name: file.read_bytes() for name, file in allowed_files().items()}
    return zipped({**code, ENTRY: msgspec.json.encode(assignment)})
