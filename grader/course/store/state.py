"""Small records about the last run, of which the store keeps one per kind."""

import json
import sqlite3
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


def read_state(database: sqlite3.Connection, kind: type[Record]) -> Record | None:
    """None if it is missing or damaged. The name of `kind` is part of the store's format."""
    row = database.execute("SELECT value FROM state WHERE name = ?", [kind.__name__]).fetchone()
    try:
        return msgspec.convert(json.loads(row[0]), kind) if row else None
    except (ValueError, msgspec.ValidationError):
        return None


def write_state(database: sqlite3.Connection, record: object) -> None:
    row = type(record).__name__, json.dumps(msgspec.to_builtins(record))
    database.execute("REPLACE INTO state VALUES (?, ?)", row)
