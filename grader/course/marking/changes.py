"""The files in marking/changes/. Each save of the review app adds one, and none is rewritten."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from grader.config.section import Section
from grader.config.toml_file import convert, read_toml
from grader.course.overrides import DIGEST_KEYS, TABLES, DeductionEntry, Override
from grader.errors import InputError

FOLDER = "changes"
EARLIER = "earlier"
"""The folder in marking/ that keeps, for undo, what saves have overwritten or removed."""
FORMAT = 2
"""Above that of the other files in marking/, so that a release without changes asks to upgrade."""
MAX_BYTES = 50_000_000

DIGEST, DEALT_TO, REMOVED = "digest", "dealt_to", "removed"
BOOKKEEPING = (*DIGEST_KEYS, DEALT_TO)
"""Keys that the app adds to a save by itself."""
_Checksum = Annotated[str, Meta(pattern="^([0-9a-f]{64})?$")]


class Change(Section, frozen=True, omit_defaults=True, kw_only=True):
    """A new value for one key of a hand-in, of one of its people, or of a deduction."""

    id: str = ""
    person: str = ""
    deduction: str = ""
    key: str
    """A key of an entry. One item of a list or table has its own, such as `criteria.style`."""
    value: Any = None
    """None takes the decision back."""
    replaces: tuple[str, ...] = ()
    """The saves whose value for this key the tutor had before them."""


class FileChange(Section, frozen=True):
    path: str
    """Relative to the course folder."""
    before: _Checksum
    after: _Checksum
    """SHA-256 of the content, or empty where there was no file."""


class Saved(Section, frozen=True, omit_defaults=True, kw_only=True):
    format: int
    by: str = ""
    at: datetime
    what: str = ""
    """For the list of changes."""
    for_many: bool = False
    undoes: tuple[str, ...] = ()
    change: tuple[Change, ...] = ()
    file: tuple[FileChange, ...] = ()


def next_name(names: Iterable[str]) -> str:
    """Sorts after every save that this clone has, and differs from those of other clones."""
    numbers = (name.partition("-")[0] for name in names)
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return f"{last + 1:06}-{secrets.token_hex(5)}"


def encoded(saved: Saved) -> bytes:
    return msgspec.toml.encode(saved)


def read_saved(path: Path) -> tuple[str, Saved]:
    saved = read_toml(path, Saved, FORMAT, MAX_BYTES)
    for change in saved.change:
        try:
            check(change)
        except ValueError as error:
            raise InputError(f"{path}: {error}") from error
    return path.stem, saved


def check(change: Change) -> None:
    """Raises a ValueError if no entry could have this value."""
    if change.value is None or change.key == REMOVED:
        return
    if change.deduction:
        convert({"name": change.deduction, "points": 0, change.key: change.value}, DeductionEntry)
    else:
        convert({"id": change.id, "reason": "-"} | as_entry({change.key: change.value}), Override)


def as_entry(values: dict[str, Any]) -> dict[str, Any]:
    """The keys of an `[[override]]`, from values by the keys that changes have."""
    entry: dict[str, Any] = {}
    shared = []
    for key, value in values.items():
        table, _, item = key.partition(".")
        if table in TABLES:
            entry.setdefault(table, {})[item] = value
        elif table in ("deductions", "partners", "line_comments"):
            entry.setdefault(table, []).append(value if table == "line_comments" else item)
        elif table == "comments":
            shared.append(str(value))
        elif key == DEALT_TO:
            entry.setdefault("tutor", value)
        else:
            entry[key] = value
    if shared:
        texts = dict.fromkeys([entry.get("comment", ""), *shared])
        entry["comment"] = "\n\n".join(filter(None, texts))
    return entry
