"""Splits an LMS's download into hand-ins. Each LMS knows its names in a module `download`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.messages import Message
from grader.model.hand_in import Origin
from grader.model.tree import Node


@dataclass(frozen=True)
class Parcel:
    """A hand-in that has been told from the others, but not read yet."""

    label: str
    """Its id, unless a classmate has the same."""
    root: Node
    name: str = ""
    origin: Origin | None = None
    notes: tuple[Message, ...] = ()
    flags: tuple[Message, ...] = ()
    team: str = ""


@dataclass(frozen=True)
class Contents:
    """What only intake can tell about a file or folder."""

    is_never_work: Callable[[str], bool]
    is_housekeeping: Callable[[Node], bool]
    holds_work: Callable[[Node], bool]
    children: Callable[[Node], Sequence[Node]]
    """Empty for a folder that cannot be read."""
    work_label: Callable[[str], str | None]
    """The `label` of a source or archive called `label - name`. None for any other file."""
    have_same_bytes: Callable[[Node, Node], bool]
    are_rivals: Callable[[Sequence[Node]], bool]
    """Whether two of them hold work for the same task."""

    def count_hand_ins(self, nodes: Sequence[Node]) -> int:
        return sum(not self.is_housekeeping(node) for node in nodes)


class Download(NamedTuple):
    parcels: list[Parcel]
    others: list[Node]
    """What lies among the LMS's entries without being one, such as a hand-in sent by mail."""


def inner_name(name: str) -> str:
    """The name after the LMS's prefix, which must not turn into a way out of the folder."""
    return name if name.strip(".") else "_"
