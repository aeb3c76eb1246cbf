"""Records and results as bytes. Never pickle: a store may come back from a CI cache."""

import zlib
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


def pack(record: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record), 1)


def unpack(data: bytes | None, kind: type[Record]) -> Record | None:
    """None for what is missing or damaged, which is then made anew."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(data), type=kind) if data else None
    except (zlib.error, msgspec.DecodeError):
        return None
