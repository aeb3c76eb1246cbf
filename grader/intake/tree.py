"""Reads a folder on disk as a tree, following no link."""

import os
import re
import unicodedata
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import IO

from grader.intake.limits import Refusal
from grader.model.tree import Kind, Node

# Should a file be swapped after it was listed, it still is neither followed nor waited for.
_CAREFUL = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\\\ud800-\udfff]")


def disk_tree(path: Path, ignore: Collection[Path] = ()) -> Node:
    """`path` itself may be a link, since the user named it. No link below it is followed."""
    real = path.resolve()
    kind = Kind.FOLDER if real.is_dir() else Kind.FILE if real.is_file() else Kind.SPECIAL
    ignored = frozenset(os.path.realpath(each) for each in ignore)
    name = real.name if path.name in ("", "..") else path.name
    return _disk_node(name or "hand-in", str(real), kind, ignored)


def clean_name(name: str) -> str:
    """Printable, in composed form, and with bytes that are not UTF-8 read as cp1252."""
    if not name.isascii():
        try:
            name.encode()
        except UnicodeEncodeError:
            name = re.sub(r"[\udc80-\udcff]", _as_cp1252, name)
        name = unicodedata.normalize("NFC", name)
    return _UNPRINTABLE.sub("_", name)


def _as_cp1252(escaped: re.Match[str]) -> str:
    return bytes([ord(escaped[0]) - 0xDC00]).decode("cp1252", "replace")


def _disk_node(name: str, path: str, kind: Kind, ignored: frozenset[str]) -> Node:
    node = Node(clean_name(name), kind, raw_name=name)
    if kind is Kind.FOLDER:
        node.children = partial(_children, node.name, path, ignored)
    elif kind is Kind.FILE:
        node.open, node.address = partial(_open_file, path), (path,)
    return node


def _children(name: str, path: str, ignored: frozenset[str]) -> list[Node]:
    """They are listed anew each time, so that no tree stays in memory."""
    try:
        with os.scandir(path) as entries:
            return [
                _disk_node(entry.name, entry.path, _kind_of(entry), ignored)
                for entry in sorted(entries, key=lambda entry: entry.name)
                if entry.path not in ignored
            ]
    except OSError as error:
        raise Refusal("intake.unreadable", path=name, cause=error.strerror or "") from error


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink() or (os.name == "nt" and _is_mount_point(entry)):
        return Kind.LINK
    if entry.is_dir(follow_symlinks=False):
        return Kind.FOLDER
    return Kind.FILE if entry.is_file(follow_symlinks=False) else Kind.SPECIAL


def _is_mount_point(entry: os.DirEntry[str]) -> bool:
    mount_point_tag = 0xA0000003
    return getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == mount_point_tag


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | _CAREFUL))
