"""Reads what a tutor typed, and compares what they saw with what is saved now."""

import math
import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from grader.course.marking.marks import Subject
from grader.course.marking.saving import Save
from grader.course.overrides import tidied
from grader.errors import InputError
from grader.reports.text import visible

MAX_TEXT = 10_000
PERCENTS = ("score", "late_penalty")
NUMBERS = (*PERCENTS, "adjust", "at_least", "points")
TEXTS = ("comment", "reason", "extension", "tutor")
_LABELS = {
    "score": "Score instead",
    "late_penalty": "Late penalty instead",
    "extension": "Extension until",
    "comment": "To the student",
    "comments": "A comment for many",
    "line_comments": "Comment on a line",
    "deductions": "Deduction",
    "partners": "Partner",
    "version": "Which version counts",
    "explorer": "Which one counts",
    "files": "Which file counts",
}

Form = Mapping[str, str]
"""Beside each field NAME, `seen.NAME` is what it held before the tutor typed."""


@dataclass(frozen=True)
class Rival:
    """A field that somebody else has saved while the tutor typed in it."""

    name: str
    label: str
    theirs: str
    by: str
    can_join: bool = False
    shown: str = ""
    """What to show in place of both values, if they are long."""


class Conflict(Exception):
    """Nothing is saved until the tutor has chosen. Without rivals, the sources have changed."""

    def __init__(self, *rivals: Rival) -> None:
        self.rivals = rivals


def label(key: str) -> str:
    """What the screen calls a key of the files."""
    table, _, item = key.partition(".")
    return item if table == "criteria" else _LABELS.get(table, table.replace("_", " ").capitalize())


def shown(value: Any) -> str:
    """A value as its field shows it."""
    if isinstance(value, dict):
        return shown(value["text"])
    if isinstance(value, bool):
        return "yes" * value
    if isinstance(value, int | float):
        return f"{value:.10g}".replace("-", "\u2212")
    return "" if value is None else visible(tidied(str(value)))


def typed_values(
    form: Form, names: Iterable[str], read: Callable[[Form, str], Any] | None = None
) -> dict[str, tuple[Any, Any]]:
    """Of the fields that the tutor has changed, the value before and the new one."""
    read = read or value_in
    before = {name: form.get(f"seen.{name}", "") for name in form}
    changed = (name for name in names if name in form and form[name] != before[name])
    return {name: (read(before, name), read(form, name)) for name in changed}


def rival(save: Save, subject: Subject, key: str, typed: tuple[Any, Any], name: str) -> list[Rival]:
    """None, if the saved value is the one that the tutor saw or the one that they typed."""
    theirs = shown(save.marks.value(subject, key))
    if theirs in map(shown, typed):
        return []
    by = next((mark.by for mark in reversed(save.marks.standing(subject, key))), "")
    is_prose = key.partition(".")[0] in ("comment", "reason", "line_comments")
    return [Rival(name, label(key), theirs, by, bool(is_prose and theirs and typed[1]))]


def value_in(form: Form, key: str) -> Any:
    return number(form, key) if key in NUMBERS or key.startswith("criteria.") else text(form, key)


def number(form: Form, key: str) -> float | None:
    typed = form.get(key, "").strip()
    digits = typed.removesuffix("%") if key in PERCENTS else typed
    try:
        value = float(digits.replace(",", ".").replace("\u2212", "-")) if typed else None
    except ValueError:
        value = math.nan
    if value is not None and not math.isfinite(value):
        raise InputError(f"{label(key)}: `{typed[:40]}` is not a number.")
    return int(value) if value is not None and value.is_integer() and abs(value) < 1e9 else value


def text(form: Form, key: str) -> str:
    typed = tidied(form.get(key, ""))
    if len(typed) > MAX_TEXT:
        raise InputError(f"A text may have {MAX_TEXT:,} characters at most.")
    return typed


def new_id(form: Form) -> str:
    """The page makes it, so that a save which is sent again adds nothing."""
    sent = form.get("new_id", "")
    return sent if re.fullmatch("[0-9a-f]{8}", sent) else secrets.token_hex(4)
