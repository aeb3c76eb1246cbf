"""Keeps the working folder and the temporary folder alike on both sides.

The two processes share no folder. What one of them has changed rides along with its next message.
"""

from __future__ import annotations

import os
from binascii import a2b_base64, b2a_base64, crc32
from contextlib import suppress
from io import FileIO
from os import mkdir, rmdir, scandir, unlink
from time import time_ns

from .unpatched import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    Change = tuple[str, str | None]
    """A name and the content in base64, or None if it is gone. A folder's name ends in a slash."""

WORK, TEMP = "work/", "temp/"
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_CHANGING = frozenset(["os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate"])
_COARSE_CLOCK_NS = 50_000_000
"""So soon after a write, another may leave a file's time as it is."""


def own_folders() -> tuple[str, str]:
    """The working folder, and the temporary one that it lies in."""
    return os.getcwd(), os.environ["TMPDIR"]


def is_writing(event: str, arguments: tuple[Any, ...]) -> bool:
    """Whether an audit event may change a folder."""
    return event in _CHANGING or (event == "open" and bool(arguments[2] & _WRITING))


class Folders:
    def __init__(self, work: str, temp: str) -> None:
        self.roots = {WORK: work, TEMP: temp}
        self._files = os.environ["FILES_ROOT"]
        """Where the process's own files lie, which is no part of the temporary folder."""
        self.is_watching = False
        """To be set before this side first writes. Until then, looking would be a waste."""
        self.looked_at = 0
        self._stamps = dict(self._scan())
        self._checksums: dict[str, int] = {}
        """Of the files that were written just before the last look."""

    def names(self) -> list[str]:
        return list(self._stamps)

    def name_of(self, path: Any) -> str:
        """Empty for a path that leads elsewhere."""
        if isinstance(path, int):
            return ""
        whole = os.path.abspath(os.fsdecode(path)) + os.sep
        for prefix, root in self.roots.items():
            if whole.startswith(root + os.sep):
                return prefix + whole[len(root) + 1 : -1].replace(os.sep, "/")
        return ""

    def path_of(self, name: str) -> str:
        prefix, *parts = name.removesuffix("/").split("/")
        if any(part in ("", ".", "..") or os.path.basename(part) != part for part in parts):
            raise ValueError(name)
        if os.sep.join([root := self.roots[f"{prefix}/"], *parts[:1]]) == self._files != root:
            raise ValueError(name)
        return os.sep.join([root, *parts])

    def content_of(self, name: str) -> str:
        if name.endswith("/"):
            return ""
        with FileIO(self.path_of(name)) as file:
            return b2a_base64(file.readall(), newline=False).decode()

    def changes(self) -> list[Change]:
        if not self.is_watching:
            return []
        before, self._stamps = self._stamps, dict(self._scan())
        checksums, self._checksums = self._checksums, {}
        self.looked_at += len(self._stamps) + len(self.roots)
        found: list[Change] = [(n, None) for n in reversed(before) if n not in self._stamps]
        for name, stamp in self._stamps.items():
            if (is_new := stamp != before.get(name)) or name in checksums:
                with suppress(OSError):
                    checksum = self._note(name, content := self.content_of(name))
                    if is_new or checksum != checksums[name]:
                        found.append((name, content))
        return found

    def apply(self, changes: Iterable[Change]) -> None:
        written = {}
        for name, content in changes:
            path, is_folder = self.path_of(name), name.endswith("/")
            # What is gone already, or holds files that the other side does not know, stays so.
            with suppress(FileExistsError, FileNotFoundError, IsADirectoryError):
                if content is None:
                    with suppress(OSError):
                        (rmdir if is_folder else unlink)(path)
                elif is_folder:
                    mkdir(path)
                else:
                    with FileIO(path, "w") as file:
                        file.write(a2b_base64(content))
                    written[name] = content
        self._stamps = dict(self._scan())
        self._checksums = {n: each for n, each in self._checksums.items() if n in self._stamps}
        for name in written.keys() & self._stamps.keys():
            self._note(name, written[name])

    def _note(self, name: str, content: str) -> int:
        checksum = crc32(content.encode())
        if self._stamps[name][1] > time_ns() - _COARSE_CLOCK_NS:
            self._checksums[name] = checksum
        return checksum

    def _scan(self) -> Iterator[tuple[str, tuple[int, int]]]:
        """Each name with its size and time. A folder comes before what it holds."""
        pending = list(self.roots.items())
        for prefix, folder in pending:
            with suppress(OSError), scandir(folder) as entries:
                for entry in entries:
                    if entry.name == "__pycache__" or entry.path == self._files:
                        continue
                    if entry.is_file(follow_symlinks=False):
                        status = entry.stat()
                        yield prefix + entry.name, (status.st_size, status.st_mtime_ns)
                    elif entry.is_dir(follow_symlinks=False):
                        pending.append((f"{prefix}{entry.name}/", entry.path))
                        yield pending[-1][0], (0, 0)
