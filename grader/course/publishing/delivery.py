"""Puts an export's files in the place of the last one's: all of them, or none."""

import errno
import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from grader.course.store.database import read_state, write_state

DEFAULT_FOLDER = "export"
_EXPORT_NAME = re.compile(r"(moodle|ilias|canvas)-[a-z]+\.(csv|zip)|results\.json")


@dataclass(frozen=True)
class Delivered:
    """What the last export into each folder wrote there."""

    checksums: dict[str, dict[str, int]]
    """By the folder's absolute path, and the file's name in it."""


def older_files(reports: Path, folder: Path, database: sqlite3.Connection) -> set[Path]:
    """What earlier exports left in `folder`. Outside the default one, a name proves nothing."""
    delivered = read_state(database, Delivered) or Delivered({})
    known = delivered.checksums.get(str(folder.resolve()), {})
    is_default = folder.resolve() == (reports / DEFAULT_FOLDER).resolve()
    found = [*folder.glob("*"), *folder.glob("*/results.json")] if known or is_default else []
    return {
        path
        for path in found
        if _EXPORT_NAME.fullmatch(path.name) and path.is_file()
        if is_default or known.get(path.relative_to(folder).as_posix()) == _checksum(path)
    }


def note_delivery(database: sqlite3.Connection, folder: Path, files: Mapping[str, bytes]) -> None:
    delivered = read_state(database, Delivered) or Delivered({})
    own = {name: zlib.crc32(content) for name, content in files.items()}
    write_state(database, Delivered(delivered.checksums | {str(folder.resolve()): own}))


def deliver(
    files: Mapping[Path, bytes], older: Iterable[Path], record: Callable[[ExitStack], None]
) -> None:
    """`record` is called when only renaming is left, and puts its own undoing on the stack.

    So a process that is killed may leave a record without files, but no file without a record.
    """
    with ExitStack() as undo:
        staged = {path: _stage(path, content, undo) for path, content in files.items()}
        gone = {path: _hidden(path) for path in {*older, *files} if os.path.lexists(path)}
        for path, hidden in gone.items():
            _rename(path, hidden, undo)
        record(undo)
        for path, hidden in staged.items():
            _rename(hidden, path, undo)
        undo.pop_all()
    for path, hidden in gone.items():
        hidden.unlink()
        _remove_if_empty(path.parent)


def _stage(path: Path, content: bytes, undo: ExitStack) -> Path:
    hidden = _hidden(path)
    try:
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        for folder in reversed([*takewhile(lambda each: not each.exists(), path.parents)]):
            folder.mkdir()
            undo.callback(_remove_if_empty, folder)
        with hidden.open("wb") as file:
            undo.callback(hidden.unlink)
            file.write(content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    return hidden


def _rename(source: Path, target: Path, undo: ExitStack) -> None:
    source.replace(target)
    undo.callback(target.replace, source)


def _hidden(path: Path) -> Path:
    return path.with_name(f".{os.urandom(8).hex()}.partial")


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
