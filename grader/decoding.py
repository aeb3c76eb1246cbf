"""Reads text as people save it: UTF-8, cp1252 or what a byte order mark names."""

import logging
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.messages import Message, message

# It takes an empty file for one that it could not read, and would say so.
logging.getLogger("bs4.dammit").disabled = True


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str


def decode(data: bytes, declared: str | None = None) -> Decoded:
    """Never fails. The text has no byte order mark, and its lines end in `\\n`."""
    from bs4 import UnicodeDammit

    # Latin-1 takes the five bytes that cp1252 lacks, so that it never comes to guessing.
    read = UnicodeDammit(data, user_encodings=["utf-8", declared or "cp1252", "latin-1"])
    text = (read.unicode_markup or "").lstrip("\ufeff").removesuffix("\x1a")
    encoding = "utf-8-sig" if data.startswith(BOM_UTF8) else read.original_encoding or "utf-8"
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
