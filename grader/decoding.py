"""Reads text as people save it: UTF-8, UTF-16 or cp1252, with any line ending."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """Never fails. The text has no byte order mark, and its lines end in `\\n`."""
    encoding = _encoding_of(data)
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


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte that comes with every ASCII character.
    head = data[:4096]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
