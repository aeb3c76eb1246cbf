"""Reads the prose in the Status column of a Moodle worksheet."""

import re
from dataclasses import dataclass
from datetime import timedelta

# An umlaut may have been through a wrong code page.
_LATE = re.compile(r"((?:\d+ ?[^\W\d]+\.? )+)(?:late|(?:zu |ver)sp\S{1,2}t)", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:extension|verl\S{1,2}ng)[^:]*(?:until|bis):? (.*)", re.IGNORECASE)
_DRAFT = re.compile(r"draft|entwurf", re.IGNORECASE)
# By the first letter of the English or German unit.
_SECONDS = {"y": 365 * 86_400, "j": 365 * 86_400, "d": 86_400, "t": 86_400, "h": 3600, "m": 60}


@dataclass(frozen=True)
class Status:
    late_by: timedelta | None = None
    extension: str = ""
    """The time as Moodle printed it."""
    is_draft: bool = False


def read_status(text: str) -> Status:
    late_by, extension = None, ""
    for part in text[:1000].split(" - "):
        if late := _LATE.search(part):
            amounts = re.findall(r"(\d{1,4}) ?([^\W\d]+)", late[1].lower())
            late_by = timedelta(seconds=sum(int(n) * _seconds(unit) for n, unit in amounts))
        elif granted := _EXTENSION.search(part):
            extension = granted[1].strip(" -")
    return Status(late_by, extension, _DRAFT.match(text) is not None)


def _seconds(unit: str) -> int:
    return 3600 if unit.startswith("st") else _SECONDS.get(unit[0], 1)
