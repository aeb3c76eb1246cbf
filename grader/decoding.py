"""Reads text as people save it: UTF-8, cp1252 or what a byte order mark names."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.messages import Message, message

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_UNICODE = ("utf-32le", "utf-32be", "utf-16le", "utf-16be", "utf-8")
_MARKS = {"\ufeff".encode(name): name for name in _UNICODE}


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str


def decode(data: bytes, declared: str | None = None) -> Decoded:
    """Never fails. The text has no byte order mark, and its lines end in `\\n`."""
    mark = next(filter(data.startswith, _MARKS), b"")
    # Latin-1 takes the five bytes that cp1252 lacks, so the last one always succeeds.
    for encoding in (_MARKS.get(mark, "utf-8"), "utf-8", declared or "cp1252", "latin-1"):
        with suppress(ValueError, LookupError):
            text = data.removeprefix(mark).decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
            break
    encoding = "utf-8-sig" if _MARKS.get(mark) == "utf-8" else encoding.lower()
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """The content of a user's file, or an InputError that names it and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(unreadable(path, error)) from error
    if len(data) > max_bytes:
        raise InputError(message("errors.too_large", path=str(path), limit=f"{max_bytes:,}"))
    return data


def unreadable(path: Path, error: OSError) -> Message:
    return message("errors.unreadable", path=str(path), cause=error.strerror or "")


def read_text(path: Path, max_bytes: int) -> str:
    return decode(read_bytes(path, max_bytes)).text
