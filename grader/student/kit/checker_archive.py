"""Packs this project for the self-check, without what is for staff only.

It is one archive with a suffix that intake does not open, so that none of it counts as a
student's code when the whole kit is handed in.
"""

from pathlib import Path

import msgspec

from grader.files import zipped
from grader.resources import OWN_CODE, PACKAGE, files_under
from grader.student.check.manifest import ENTRY, KitManifest

STAFF_ONLY = ("/staff/", "/grader/course/", "/grader/_data/", "/reference/explorer.py")
"""A file with one of these in its path stays with the course. A kit gets all the others."""
LAUNCHER = "maze_kit"


def checker_files() -> dict[str, Path]:
    """By their paths in the archive."""
    own = {
        name: file
        for top in OWN_CODE
        for name, file in files_under(PACKAGE.with_name(top), top).items()
        if not any(part in f"/{name}" for part in STAFF_ONLY)
    }
    return own | files_under(Path(__file__).with_name("launcher"), LAUNCHER)


def checker_archive(manifest: KitManifest) -> bytes:
    code = {name: file.read_bytes() for name, file in checker_files().items()}
    return zipped({**code, ENTRY: msgspec.json.encode(manifest)})
