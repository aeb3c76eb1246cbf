"""What a file of decisions can say: overrides.toml, and each file that the review app saves."""

from datetime import datetime
from textwrap import dedent
from typing import Annotated, Any

from msgspec import Meta

from grader.config.course import Name, Penalty, check_percent, optional_time
from grader.config.section import Section
from grader.model.result import MAX_SCORE

FORMAT = 1
PERSONAL_KEYS = ("score", "adjust", "at_least", "comment", "reason")
DIGEST_KEYS = ("digest", "reviewed_sources", "corrected_sources")
"""They say which sources an entry is about, and decide nothing."""
_ABOUT_THE_ENTRY = {"id", "person", "reason", "saved_by", "keys"}

_Digest = Annotated[str, Meta(pattern="^[0-9a-f]{8,64}$")]
TABLES = ("criteria", "files")
"""The keys of an entry whose items are decided one by one, such as `criteria.style`."""
Points = Annotated[float, Meta(ge=0, le=10_000)]


class DeductionEntry(Section, frozen=True, omit_defaults=True):
    name: Name
    points: Points
    text: str = ""
    """What students read. Without it, the name."""
    key: Annotated[int, Meta(ge=1, le=9)] | None = None
    """The digit that gives it in the review app."""


class CommentEntry(Section, frozen=True, omit_defaults=True):
    path: str
    line: Annotated[int, Meta(ge=1)]
    text: Annotated[str, Meta(min_length=1)]
    author: str = ""
    code: str = ""
    """What the line said, so that the comment can follow it when lines are added above."""


class Override(Section, frozen=True, omit_defaults=True):
    id: str | int
    person: str | int | None = None
    """Makes it a decision about one of the hand-in's people."""
    digest: Annotated[str, Meta(pattern="^[0-9a-f]{8,64}(-[0-9a-f]{12})?$")] | None = None
    """The start of the digest of the sources that it is about."""
    saved_by: str = ""
    tutor: str = ""
    reviewed: bool = False
    reviewed_sources: _Digest | None = None
    corrected_sources: _Digest | None = None
    """The start of the digest of the version that its corrected copy was made for."""
    reason: str = ""
    score: Annotated[float, Meta(ge=0, le=MAX_SCORE)] | None = None
    adjust: Annotated[float, Meta(ge=-10_000, le=10_000)] | None = None
    at_least: Points | None = None
    comment: str = ""
    extension: Any = None
    late_penalty: Penalty | None = None
    files: dict[str, str] = {}  # noqa: RUF012
    """By task, the path of the file or upload that counts."""
    explorer: str = ""
    """Such a path for whichever task offers it."""
    version: str = ""
    partners: tuple[str | int, ...] = ()
    deductions: tuple[str, ...] = ()
    criteria: dict[str, Points] = {}  # noqa: RUF012
    line_comments: tuple[CommentEntry, ...] = ()

    def __post_init__(self) -> None:
        check_percent("late_penalty", self.late_penalty)
        decides = (self.score, self.late_penalty, self.due()) != (None, None, None)
        if decides and not self.reason.strip():
            raise ValueError(f"the entry for `{self.id}` needs a `reason`")

    def due(self) -> datetime | None:
        return optional_time("extension", self.extension)

    def table_items(self) -> dict[str, object]:
        return {f"{t}.{name}": value for t in TABLES for name, value in getattr(self, t).items()}

    def decided(self) -> dict[str, Any]:
        """The keys that say something about the hand-in, with their values."""
        values = ((key, getattr(self, key)) for key in self.__struct_fields__)
        return {k: v for k, v in values if k not in _ABOUT_THE_ENTRY and is_set(v)}


class Unsettled(Override, frozen=True):
    """An entry made of merged saves, which give some keys more than one value."""

    keys: tuple[str, ...] = ()


class OverridesFile(Section, frozen=True):
    format: int = FORMAT
    override: tuple[Override, ...] = ()
    deduction: tuple[DeductionEntry, ...] = ()


def tidied(text: str) -> str:
    """Without blank space around it. Its lines keep their indentation among each other."""
    return dedent(text.replace("\r\n", "\n")).lstrip("\n").rstrip()


def is_set(value: object) -> bool:
    """A 0 is a decision, but blank text and an empty list are none."""
    if isinstance(value, str):
        return bool(value.strip())
    return bool(value) or (isinstance(value, int | float) and not isinstance(value, bool))
