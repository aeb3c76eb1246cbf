"""The output folder: its lock, and the files in it."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from grader.errors import InputError
from grader.files import PARTIAL_SUFFIX, write_atomically
from grader.reports.file_names import STAFF_FOLDER, STUDENT_FOLDER

_LOCK_FILE = ".lock"
# Long enough for the workers of a killed run to notice, and to let go of the lock.
_LOCK_PATIENCE_SECONDS = 3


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
        _remove_partial_files(out)
        yield
    finally:
        with suppress(OSError):
            _remove_partial_files(out)
        lock.release()


def _remove_partial_files(out: Path) -> None:
    """Those of a run that was killed, or of this one if it is interrupted."""
    for folder in (out, out / STUDENT_FOLDER, out / STAFF_FOLDER):
        for leftover in folder.glob(f".[0-9]*{PARTIAL_SUFFIX}"):
            leftover.unlink()


def write_files(out: Path, files: Mapping[str, bytes]) -> dict[str, int]:
    """Returns their checksums."""
    for name, content in files.items():
        write_atomically(out / name, content)
    return {name: zlib.crc32(content) for name, content in files.items()}


def checksum_of(path: Path) -> int | None:
    try:
        return zlib.crc32(path.read_bytes())
    except OSError:
        return None
