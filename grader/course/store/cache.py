"""Recorded runs, and each hand-in's latest result."""

import sqlite3
from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Latest:
    id: str
    records_key: str
    pages_key: str
    """Empty if the result cannot be reused."""
    checksum: int
    """Of its pages, as they were written."""
    result: bytes


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def ids(self) -> set[str]:
        return {row[0] for row in self._database.execute("SELECT id FROM latest")}

    def latest(self, hand_in_id: str) -> Latest | None:
        query = "SELECT id, records_key, pages_key, checksum, result FROM latest WHERE id = ?"
        row = self._database.execute(query, [hand_in_id]).fetchone()
        return Latest(*row) if row else None

    def records(self, key: str) -> bytes | None:
        row = self._database.execute("SELECT data FROM records WHERE key = ?", [key]).fetchone()
        return row[0] if row else None

    def save(self, latest: Latest, records: bytes | None) -> None:
        """It is safe from a crash once the connection has committed."""
        if records is not None:
            row = latest.records_key, records
            self._database.execute("REPLACE INTO records VALUES (?, ?)", row)
        self._database.execute("REPLACE INTO latest VALUES (?, ?, ?, ?, ?)", astuple(latest))

    def drop_unused_records(self) -> None:
        """Those of sources that have been replaced. A withdrawn hand-in keeps its own."""
        self._database.execute(
            "DELETE FROM records WHERE key NOT IN (SELECT records_key FROM latest)"
        )
