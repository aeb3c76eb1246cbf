"""A hand-in's files that are no sources: all are listed, and those it may read are kept."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from grader.errors import InputError
from grader.intake import limits
from grader.intake.archives import open_member, read_file
from grader.intake.limits import Refusal
from grader.intake.second_look import may_be_work
from grader.intake.tree import disk_tree
from grader.model.hand_in import DataFile, Files, OtherFile
from grader.model.tree import Node


def list_others(nodes: Mapping[str, Node]) -> tuple[OtherFile, ...]:
    return tuple(OtherFile(path, _size(nodes[path]), nodes[path].address) for path in sorted(nodes))


def read_other_file(file: OtherFile) -> bytes:
    """Reads it from where intake found it, through any archives. Raises InputError."""
    on_disk, *members = file.address
    try:
        if os.path.realpath(on_disk) != on_disk:
            raise Refusal("intake.link", path=file.path)
        node = disk_tree(Path(on_disk))
        with ExitStack() as open_files:
            for member in members:
                node = open_member(node, member, file.path, open_files)
            if not node.open:
                raise Refusal("intake.unreadable", path=file.path, cause="it is gone")
            return read_file(node, file.path, limits.MAX_OTHER_FILE_BYTES)
    except Refusal as refusal:
        raise InputError(refusal.message.text("en")) from refusal


def read_data(
    sources: Files,
    others: Mapping[str, Node],
    concealed: Mapping[str, Node],
    folders: Sequence[str],
) -> tuple[DataFile, ...]:
    """What the sources name comes first, then small files, whose names they may put together.

    `concealed` files, whose names begin with a dot, and `folders` count only if they are named.
    """
    text = "\n".join(file.text for file in sources)
    nodes = {**others, **concealed}
    sizes = {path: _size(node) for path, node in nodes.items()}
    by_size = sorted(nodes, key=lambda path: (sizes[path], path))[: limits.MAX_SOURCES]
    by_name = [path for path in by_size if PurePosixPath(path).name in text]
    by_type = [p for p in by_size if p in others and _is_quoted(PurePosixPath(p).suffix, text)]
    small = [p for p in by_size if p in others and not may_be_work(p, has_solution=False)]
    room = _Room([file.path for file in sources])
    kept: dict[str, bytes] = {}
    for paths, budget in (
        (by_name + by_type, limits.MAX_DATA_BYTES),
        (small, limits.MAX_UNNAMED_DATA_BYTES),
    ):
        for path in paths:
            if path not in kept and sizes[path] <= budget and room.take(path):
                with suppress(Refusal):  # A damaged file that no run needs must cost nothing.
                    if len(content := read_file(nodes[path], path, budget)) == sizes[path]:
                        kept[path] = content
                        budget -= len(content)
    for folder in sorted(folders)[: limits.MAX_SOURCES]:
        name = PurePosixPath(folder).name
        if (_is_quoted(name, text) or f"{name}/" in text) and room.take(folder):
            kept[folder] = b""
    return tuple(DataFile(path, kept[path]) for path in sorted(kept))


def named_but_left_out(
    sources: Files, others: Iterable[str], data: Iterable[DataFile]
) -> list[str]:
    left_out = sorted({*others} - {file.path for file in data})[: limits.MAX_SOURCES]
    return [p for p in left_out if any(_is_quoted(PurePosixPath(p).name, f.text) for f in sources)]


def _is_quoted(ending: str, text: str) -> bool:
    return bool(ending) and (f'{ending}"' in text or f"{ending}'" in text)


class _Room:
    """Admits paths that a file system can hold side by side, up to a number of entries."""

    def __init__(self, sources: Collection[str]) -> None:
        self._files = set(sources)
        self._folders = {folder for path in sources for folder in _parents(path)}
        self._left = limits.MAX_DATA_ENTRIES

    def take(self, path: str) -> bool:
        parents, encoded = _parents(path), path.encode()
        needed = len(parents - self._folders) + (not path.endswith("/"))
        if (
            not 0 < needed <= self._left
            or len(encoded) > limits.MAX_PATH_BYTES
            or max(map(len, encoded.split(b"/"))) > limits.MAX_NAME_BYTES
            or path in self._folders
            or not self._files.isdisjoint([path, *parents])
        ):
            return False
        self._left -= needed
        self._folders |= parents
        self._files.add(path)
        return True


def _parents(path: str) -> set[str]:
    return {path[:end] for end, character in enumerate(path) if character == "/"}


def _size(node: Node) -> int:
    if node.packed_size is not None:
        return node.packed_size
    with suppress(OSError, IndexError):
        return os.lstat(node.address[0]).st_size
    return 0
