"""Keeps saves of the review app apart from each other, and from whoever reads decisions."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from grader.config.load import MARKING
from grader.files import write_atomically

_PATIENCE_SECONDS = 30


def prepare_lock(course_folder: Path) -> None:
    """Called before any save. Until then, readers leave no lock file in the course folder."""
    if not (marker := course_folder / MARKING / ".gitignore").exists():
        write_atomically(marker, b".lock\n")


@contextmanager
def locked(course_folder: Path, *, to_save: bool = False) -> Iterator[None]:
    """No other thread or process saves meanwhile. It can be nested."""
    folder = course_folder / MARKING
    with ExitStack() as stack:
        try:
            if to_save or (folder / ".gitignore").exists():
                lock = FileLock(folder / ".lock", _PATIENCE_SECONDS, is_singleton=True)
                stack.enter_context(lock)
        except OSError as error:
            # A course folder that is read-only can still be read.
            if to_save or isinstance(error, Timeout):
                raise
        yield
