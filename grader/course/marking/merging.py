"""Makes one entry of what the overrides file and the review app say about the same people."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from grader.course.marking.dossiers import Filed
from grader.course.overrides import DIGEST_KEYS, TABLES, Override, Unsettled, tidied
from grader.messages import Message, message

NOTHING = Override("")
_TEXTS = ("comment", "reason")
_NEVER_DISPUTED = (*DIGEST_KEYS, "tutor")


def merged(entries: Sequence[Filed]) -> tuple[Override, Message | None]:
    """Lists and texts add up. Of two values the first counts, and the flag says so."""
    open_keys = [key for f in entries if isinstance(f.entry, Unsettled) for key in f.entry.keys]
    named = ", ".join(dict.fromkeys(key.partition(".")[0] for key in open_keys))
    unsettled = message("saving.unsettled", keys=named) if open_keys else None
    if len(entries) < 2:
        return entries[0].entry if entries else NOTHING, unsettled
    first, second = (filed.entry for filed in entries)
    values: dict[str, Any] = second.decided() | first.decided()
    values |= {key: getattr(second, key) | getattr(first, key) for key in TABLES}
    for key in ("partners", "deductions", "line_comments"):
        values[key] = tuple(dict.fromkeys(getattr(first, key) + getattr(second, key)))
    for key in _TEXTS:
        texts = dict.fromkeys(tidied(getattr(entry, key)) for entry in (first, second))
        values[key] = "\n\n".join(filter(None, texts))
    ruling = fixed_values(first)
    keys = [key for key, value in fixed_values(second).items() if ruling.get(key, value) != value]
    names = {"overrides": entries[0].path.name, "file": entries[1].path.name}
    flag = message("marking.two_values", keys=", ".join(keys), **names) if keys else None
    return replace(first, **values), unsettled or flag


def fixed_values(entry: Override) -> dict[str, object]:
    """What a second entry cannot add to, by key. A criterion's key is `criteria.NAME`."""
    single = {
        key: entry.due() if key == "extension" else value
        for key, value in entry.decided().items()
        if key not in (*_TEXTS, *_NEVER_DISPUTED) and not isinstance(value, tuple | dict)
    }
    return single | entry.table_items()
