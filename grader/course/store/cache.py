"""Recorded runs, and what the latest grading of each hand-in has found."""

import sqlite3
import zlib
from typing import NamedTuple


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
