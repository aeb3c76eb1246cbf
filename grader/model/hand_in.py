"""What one student or group handed in."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from grader.messages import Message


class Lms(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    OPENOLAT = "openolat"
    ILIAS = "ilias"


@dataclass(frozen=True)
class SourceFile:
    path: str
    """Relative to the hand-in, with forward slashes."""
    text: str


Files = tuple[SourceFile, ...]


@dataclass(frozen=True)
class OtherFile:
    """A file that is no source. `intake.other_files.read_other_file` gets its bytes."""

    path: str
    size: int
    address: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """See `Node.address`."""


@dataclass(frozen=True)
class DataFile:
    """A file that the program finds when it runs."""

    path: str
    """One that ends in a slash stands for an empty folder."""
    content: bytes


@dataclass(frozen=True)
class OlderUpload:
    """A file or archive that was passed over, with what the hand-in would hold if it counted."""

    path: str
    files: Files
    data: tuple[DataFile, ...]


@dataclass(frozen=True)
class Origin:
    """Who a hand-in belongs to in the LMS it was downloaded from."""

    lms: Lms
    number: str
    folders: tuple[str, ...] = ()
    """The LMS's own names for it, which a feedback upload has to repeat."""
    is_group: bool = False
    marked_late: bool = False


@dataclass(frozen=True)
class HandIn:
    id: str
    """Unique in its class even when letter case is ignored."""
    files: tuple[SourceFile, ...]
    """Sorted by path."""
    name: str = ""
    origin: Origin | None = None
    notes: tuple[Message, ...] = ()
    """Every repair that intake made, for the report."""
    refusal: Message | None = None
    """Why it could not be read. A refused hand-in is `not_graded`."""
    flags: tuple[Message, ...] = ()
    """What intake had to guess, and a TA should check."""
    team: str = ""
    """Equal for the copies of one team's work, where a download has one for each member."""
    versions: tuple[OlderUpload, ...] = ()
    others: tuple[OtherFile, ...] = ()
    """Every file that is no source, no archive and no clutter, sorted by path."""
    data: tuple[DataFile, ...] = ()
    """Those that the program may read, within intake's limits. They are no part of `digest`."""
    fingerprint: str = ""
    """Where there are no sources to take a digest of, a digest of what came instead."""
    chosen: tuple[tuple[str, str], ...] = ()
    """A task and the path of a file that counts for it, whatever rivals that has."""

    def laid_over(self, files: Iterable[SourceFile], data: Iterable[DataFile]) -> Self:
        """With these files replaced or added."""
        sources = {file.path: file for file in (*self.files, *files)}
        others = {file.path: file for file in (*self.data, *data)}
        return replace(
            self,
            files=tuple(sources[path] for path in sorted(sources)),
            data=tuple(others[path] for path in sorted(others)),
            refusal=None,
            fingerprint="",
        )

    @cached_property
    def digest(self) -> str:
        """Changes exactly when the sources do, or the choice among them."""
        digest = hashlib.sha256()
        for parts in (*((file.path, file.text) for file in self.files), *self.chosen):
            for part in parts:
                data = part.encode("utf-8", "surrogatepass")
                digest.update(b"%d:%b" % (len(data), data))
        return digest.hexdigest()
