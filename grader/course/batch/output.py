"""The output folder: its lock, and the pages in it."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from grader.errors import InputError
from grader.files import PARTIAL_SUFFIX, write_atomically
from grader.reports.file_names import STAFF_FOLDER, STUDENT_FOLDER, page_paths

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


def write_files(out: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(out / name, content)


def checksum(hand_in_id: str, read: Callable[[str], bytes]) -> int:
    value = 0
    for name in page_paths(hand_in_id):
        value = zlib.crc32(read(name), value)
    return value


def pages_are_intact(out: Path, hand_in_id: str, expected: int) -> bool:
    try:
        return checksum(hand_in_id, lambda name: (out / name).read_bytes()) == expected
    except OSError:
        return False


def remove_pages(out: Path, hand_in_ids: Iterable[str]) -> None:
    for hand_in_id in hand_in_ids:
        for name in page_paths(hand_in_id):
            (out / name).unlink(missing_ok=True)
