"""Records, results and evidence as bytes. Never pickle: a store may come back from a CI cache."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from grader.exercises.base import Sheet
from grader.model.result import Evidence
from grader.runner.records import Records

Record = TypeVar("Record")


def pack(record: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record, enc_hook=str), 1)  # `str` is for Fraction.


def unpack(data: bytes | None, kind: type[Record]) -> Record | None:
    """None for what is missing or damaged, which is then made anew."""
    try:
        return decode(data, kind) if data else None
    except (zlib.error, msgspec.DecodeError):
        return None


def decode(data: bytes, kind: type[Record]) -> Record:
    return _decoded(zlib.decompress(data), kind)


def _decoded(data: bytes | msgspec.Raw, kind: type[Record]) -> Record:
    return msgspec.msgpack.decode(data, type=kind, dec_hook=lambda of, x: of(x))


def pack_evidence(evidence: Mapping[str, Evidence], sheet: Sheet) -> bytes:
    return pack({t.name: t.to_store(evidence[t.name]) for t in sheet if t.name in evidence})


def decode_evidence(data: bytes, sheet: Sheet) -> dict[str, Evidence]:
    parts = decode(data, dict[str, msgspec.Raw])
    tasks = (task for task in sheet if task.name in parts)
    return {t.name: t.from_store(_decoded(parts[t.name], t.evidence_type)) for t in tasks}


def unpack_records(data: bytes | None, sheet: Sheet) -> dict[str, Records[Any]]:
    """Empty ones for what is missing or damaged, which is then made anew."""
    records: dict[str, Records[Any]] = {task.name: Records() for task in sheet}
    with suppress(zlib.error, msgspec.DecodeError):
        parts = decode(data, dict[str, msgspec.Raw]) if data else {}
        for task in (task for task in sheet if task.name in parts):
            kind = Records[task.run_type]  # type: ignore[name-defined]
            records[task.name] = _decoded(parts[task.name], kind)
    return records
