"""Folders and archives as one kind of tree, which is only read as far as it is needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import IO


class Kind(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()
    SPECIAL = auto()
    """A FIFO, socket or device."""
    ESCAPING = auto()
    """An archive entry whose path is absolute or has `..`."""
    ENCRYPTED = auto()


@dataclass(slots=True, eq=False)
class Node:
    name: str
    kind: Kind
    children: Callable[[], Sequence["Node"]] = tuple
    open: Callable[[], IO[bytes]] | None = None
    packed_size: int | None = None
    """What its archive says it unpacks to. None for what is on disk."""
    upload: int = 0
    """The LMS's running number of the upload, where it has one."""
    raw_name: str = ""
    """The name before cleaning, where that may differ."""
    address: tuple[str, ...] = ()
    """How to find a file again: a path on disk, then its name in each archive on the way."""

    @property
    def is_folder(self) -> bool:
        return self.kind is Kind.FOLDER


def folder_of(name: str, children: Sequence[Node]) -> Node:
    return Node(name, Kind.FOLDER, lambda: children)
