"""Writes a kit to its folder. The folder is handed out, so it ends up holding nothing else."""

import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.errors import InputError
from grader.student.check.manifest import KitManifest, digest
from grader.student.check.places import ARCHIVE, REPORT

# A report, and Python's bytecode, may quote a solution that was tried in the kit.
_LEFTOVERS = (REPORT, "__pycache__", ".pytest_cache", ".DS_Store", "Thumbs.db")


def write_kit(files: Mapping[str, bytes], folder: Path) -> None:
    """Replaces an earlier kit only if that loses nobody's work."""
    if folder.exists():
        if not folder.is_dir():
            raise InputError(f"{folder}: is a file; --out takes a folder")
        _refuse_other_files(folder)
        # The archive lists the others, so while it is there the next try can go on from here.
        for entry in sorted(folder.iterdir(), key=lambda path: path.name == ARCHIVE):
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
    for name in sorted(files, key=lambda name: name != ARCHIVE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])


def _refuse_other_files(folder: Path) -> None:
    is_kit = (folder / ARCHIVE).is_file()
    handed_out = KitManifest.read(folder / ARCHIVE).files if is_kit else {}
    for file in _files_in(folder):
        name = file.relative_to(folder).as_posix()
        if name in handed_out and file.is_file() and not file.is_symlink():
            if digest(file.read_bytes()) == handed_out[name]:
                continue
            problem = "has been changed"
        elif name == ARCHIVE and is_kit:
            continue
        else:
            problem = "is no part of a kit"
        raise InputError(
            f"{folder}: nothing was written, because {name} in it {problem}. "
            "Give --out a new or empty folder, or move that file away."
        )


def _files_in(folder: Path) -> Iterator[Path]:
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if entry.name in _LEFTOVERS and not entry.is_symlink():
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(Path(entry))
        else:
            yield Path(entry)
