"""Writes a kit to its folder. The folder is handed out, so it ends up holding nothing else."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.errors import InputError
from grader.student.check.manifest import ARCHIVE, REPORT, digest, handed_out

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
    digests = handed_out(folder / ARCHIVE) if is_kit else {}
    for file in _files_in(folder):
        name = file.relative_to(folder).as_posix()
        was_handed_out = name in digests and file.is_file() and not file.is_symlink()
        is_intact = was_handed_out and digest(file.read_bytes()) == digests[name]
        if is_intact or (is_kit and name == ARCHIVE):
            continue
        problem = "has been changed" if was_handed_out else "is no part of a kit"
        raise InputError(
            f"{folder}: nothing was written, because {name} in it {problem}. "
            "Give --out a new or empty folder, or move that file away."
        )


def _files_in(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.is_symlink() or not (entry.is_dir() or entry.name in _LEFTOVERS):
            yield entry
        elif entry.name not in _LEFTOVERS:
            yield from _files_in(entry)
