"""Reads text as people save it: UTF-8, UTF-16 or cp1252, with any line ending."""

import codecs
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str


def decode(data: bytes, declared: str | None = None) -> Decoded:
    """Never fails. The text has no byte order mark, and its lines end in `\\n`."""
    encoding = _encoding_of(data, declared)
    text = data.decode(encoding, errors="replace").lstrip("\ufeff").removesuffix("\x1a")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """The content of a user's file, or an InputError that names it and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > max_bytes:
        raise InputError(f"{path}: larger than the limit of {max_bytes:,} bytes")
    return data


def read_text(path: Path, max_bytes: int) -> str:
    return decode(read_bytes(path, max_bytes)).text


def _encoding_of(data: bytes, declared: str | None) -> str:
    # Sound UTF-8 is left to no guess: one rich in accents would be taken for cp1252.
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := data.decode()):
            return "utf-8-sig" if text.startswith("\ufeff") else "utf-8"
    if declared:
        return declared
    from charset_normalizer import from_bytes

    # The usual threshold would reject a maze, which is nothing but signs, as garbled.
    best = from_bytes(
        data, threshold=0.5, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return codecs.lookup(best.encoding if best else "cp1252").name
