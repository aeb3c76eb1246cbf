"""The output folder: its lock, and how a whole publication takes the place of the last one."""

import os
import re
import shutil
import sqlite3
import stat
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from grader.course.publishing.basis import Basis
from grader.errors import InputError
from grader.files import write_atomically

_LOCK_FILE = ".lock"
_STAGE = ".unpublished"
# A store may come back from a CI cache, and must not name a file outside the folder.
_REPORT = re.compile(r"([\w-]+/)?\w[\w~.-]*")
# Long enough for the workers of a killed run to notice, and to let go of the lock.
_LOCK_PATIENCE_SECONDS = 3


@dataclass(frozen=True)
class Publication:
    """What the store knows of the reports beside it."""

    basis: Basis | None
    """None for those of a release that did not record it."""
    is_whole: bool = True
    """False while new files are taking the place of old ones."""
    in_english: dict[str, str] = field(default_factory=dict)
    """As in `ClassResults`."""


@dataclass(frozen=True)
class Stamps:
    """Saves reading the pages of a large class: as in git, an equal stamp means equal content."""

    pages: dict[str, tuple[str, int]]
    """Stamp and checksum, by name."""


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file, but --out has to be a folder")
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / _LOCK_FILE)
    try:
        lock.acquire(timeout=_LOCK_PATIENCE_SECONDS)
    except Timeout as error:
        raise InputError(
            f"{out}: another `grade` is writing here. Wait for it, or choose another --out."
        ) from error
    try:
        shutil.rmtree(out / _STAGE, ignore_errors=True)  # A killed run's.
        yield
    finally:
        shutil.rmtree(out / _STAGE, ignore_errors=True)
        lock.release()


def stage(out: Path, files: Mapping[str, bytes]) -> dict[str, int]:
    """Writes files where nobody reads them yet. Returns their checksums."""
    for name, content in files.items():
        write_atomically(out / _STAGE / name, content)
    return {name: zlib.crc32(content) for name, content in files.items()}


def release(out: Path, names: Iterable[str]) -> None:
    """Moves those that are staged into place, which takes little time and no room on the disk."""
    staged = out / _STAGE
    move([name for name in names if stamp_of(staged, name)], staged, out)


def move(names: Iterable[str], source: Path, target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            (source / name).replace(target / name)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(target / name)) from error


def free_path(folder: Path, suffix: str = "") -> Path:
    """Named after the present time."""
    time = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{time}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def checksums_on_disk(
    out: Path, names: Iterable[str], known: Stamps | None = None
) -> dict[str, int]:
    """Of those that are there."""
    checksums = {}
    for name in names:
        if stamp := stamp_of(out, name):
            then, checksum = known.pages.get(name, ("", 0)) if known else ("", 0)
            checksums[name] = checksum if stamp == then else zlib.crc32((out / name).read_bytes())
    return checksums


def stamp_of(out: Path, name: str) -> str:
    """Empty if there is no such file."""
    try:
        status = os.stat(f"{out}/{name}")  # noqa: PTH116 (thousands, and pathlib is slow)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns}" if stat.S_ISREG(status.st_mode) else ""


def written_files(database: sqlite3.Connection) -> dict[tuple[str, int], str]:
    """By name and checksum, the key of each file that publishing has put there."""
    rows = database.execute("SELECT * FROM files")
    return {(name, checksum): key for name, checksum, key in rows if _REPORT.fullmatch(name)}


def note_files(database: sqlite3.Connection, files: Mapping[tuple[str, int], str]) -> None:
    rows = ((name, checksum, key) for (name, checksum), key in files.items())
    database.executemany("REPLACE INTO files VALUES (?, ?, ?)", rows)
