"""Recorded runs, and what the latest grading of each hand-in has found.

They are packed with msgpack and never pickled, since a store may come back from a CI cache.
"""

import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import msgspec

from grader.exercises.base import Sheet
from grader.model.result import NO_TASK, Evidence
from grader.runner.records import Records

Record = TypeVar("Record")


def pack(record: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record, enc_hook=str), 1)  # `str` is for Fraction.


def decode(data: bytes, kind: type[Record]) -> Record:
    return _decoded(zlib.decompress(data), kind)


def _decoded(data: bytes | msgspec.Raw, kind: type[Record]) -> Record:
    return msgspec.msgpack.decode(data, type=kind, dec_hook=lambda of, x: of(x))


def pack_evidence(evidence: Mapping[str, Evidence], sheet: Sheet) -> bytes:
    of_tasks = {t.name: t.to_store(evidence[t.name]) for t in sheet if t.name in evidence}
    return pack({**evidence, **of_tasks})


def decode_evidence(data: bytes, sheet: Sheet) -> dict[str, Evidence]:
    parts = decode(data, dict[str, msgspec.Raw])
    if NO_TASK in parts:
        return {NO_TASK: _decoded(parts[NO_TASK], Evidence)}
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


class Latest(NamedTuple):
    id: str
    records_key: str
    runs_key: str
    result_key: str
    is_final: bool
    """False if trying again could give another result."""
    result: bytes
    evidence: bytes

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.evidence, zlib.crc32(self.result))


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def latest(self, hand_in_id: str) -> Latest | None:
        """None if it is missing or damaged."""
        row = self._database.execute("SELECT * FROM latest WHERE id = ?", [hand_in_id]).fetchone()
        return latest if row and (latest := Latest(*row[:-1])).checksum == row[-1] else None

    def require(self, hand_in_id: str) -> Latest:
        if latest := self.latest(hand_in_id):
            return latest
        raise sqlite3.DatabaseError("a result that was just stored is gone")

    def records(self, key: str) -> bytes | None:
        row = self._database.execute("SELECT data FROM records WHERE key = ?", [key]).fetchone()
        return row[0] if row else None

    def save_records(self, key: str, records: bytes | None) -> None:
        if records is not None:
            self._database.execute("REPLACE INTO records VALUES (?, ?)", (key, records))

    def save(self, latest: Latest) -> None:
        row = *latest, latest.checksum
        self._database.execute("REPLACE INTO latest VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def drop_unused_records(self) -> None:
        """Those of sources that have been replaced. A withdrawn hand-in keeps its own."""
        self._database.execute(
            "DELETE FROM records WHERE key NOT IN (SELECT records_key FROM latest)"
        )
