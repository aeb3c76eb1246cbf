"""Measures and empties a folder that a confined process has written to.

Nothing here opens a file or follows a link. It imports little, since the keeper starts with it.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress

_LONG_PATH = 1000


def entries(folder: str) -> Iterator[tuple[str, os.stat_result]]:
    """All that lies below it. Raises OSError at a path that is too long to be looked at."""
    pending = [folder]
    while pending:
        # The process may be removing things meanwhile.
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as found:
            for entry in found:
                with suppress(FileNotFoundError, NotADirectoryError):
                    status = entry.stat(follow_symlinks=False)
                    if stat.S_ISDIR(status.st_mode):
                        pending.append(entry.path)
                    yield entry.path, status


def is_overfull(folder: str, max_bytes: int, max_entries: int, deleted: Iterable[int] = ()) -> bool:
    """`deleted` has the sizes of files that are gone from it, but still take room."""
    sizes = list(deleted)
    try:
        for _, status in entries(folder):
            sizes.append(0 if stat.S_ISDIR(status.st_mode) else status.st_size)
            if len(sizes) > max_entries:
                return True
    except OSError:  # What cannot be measured could be of any size.
        return True
    return sum(sizes) > max_bytes


def has_changed(times: dict[str, int]) -> bool:
    """`times` says when each entry was last modified, which a confined process cannot set."""
    try:
        return any(os.lstat(path).st_mtime_ns != time for path, time in times.items())
    except OSError:
        return True


def empty(folder: str) -> None:
    """To any depth, which `shutil.rmtree` cannot. Whoever wrote there must have ended."""
    folders = [folder]
    for current in folders:
        with os.scandir(current) as listing:
            found = list(listing)
        for entry in found:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
            elif len(entry.path) < len(folder) + _LONG_PATH:
                folders.append(entry.path)
            else:
                folders.append(f"{folder}/{os.urandom(16).hex()}")
                os.rename(entry.path, folders[-1])
    for current in reversed(folders[1:]):
        os.rmdir(current)
