"""Finds files that hold decisions under a name that is not read, such as overrides.toml.txt."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.config.toml_file import MAX_BYTES
from grader.decoding import read_text
from grader.errors import InputError

_BACKUP = re.compile(r"^[.#]|~$|\.(bak|backup|old|orig|swp|example)(\.|$)", re.IGNORECASE)
_ENTRY = re.compile(r"^[^#\n]*\[\[\s*(override|deduction|change)\s*\]\]", re.MULTILINE)
_NUMBERED = re.compile(r"\s*\(\d+\)$")


def refuse_misnamed(overrides: Path, in_marking: Iterable[str]) -> None:
    """`in_marking` are the files there that do not end in .toml."""
    for path in meant_as(overrides):
        advice = "Move them into" if overrides.exists() else "Rename it to"
        raise InputError(_unread(path, f"{advice} {overrides.name}"))
    for path in filter(_holds_decisions, map(Path, in_marking)):
        raise InputError(_unread(path, "Let its name end in .toml"))


def meant_as(overrides: Path) -> Iterator[Path]:
    """The files beside the overrides file that have nearly its name, and decisions in them."""
    for path in sorted(overrides.parent.glob("*")):
        is_alike = _stem(path) == _stem(overrides) and _holds_decisions(path)
        # Where letter case does not matter, it may be the file itself.
        if is_alike and not (overrides.exists() and path.samefile(overrides)):
            yield path


def _stem(path: Path) -> str:
    stem = path.name.partition(".")[0]
    return _NUMBERED.sub("", stem).strip().casefold().removesuffix("s")


def _holds_decisions(path: Path) -> bool:
    with suppress(InputError):
        if path.is_file() and not _BACKUP.search(path.name):
            return bool(_ENTRY.search(read_text(path, MAX_BYTES)))
    return False


def _unread(path: Path, advice: str) -> str:
    return (
        f"{path}: holds decisions, but is not read under this name. {advice}. "
        "If it is only a backup, add .bak to its name."
    )
