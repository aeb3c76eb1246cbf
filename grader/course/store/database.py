"""Opens and migrates the SQLite file, and keeps small records about the last run in it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.errors import InputError

FILE_NAME = "store.sqlite"
FORMAT = 3
_APPLICATION_ID = int.from_bytes(b"maze")
# The errors that say nothing against the file's content.
_PASSING_TROUBLES = tuple(
    f"SQLITE_{name}"
    for name in ("FULL", "IOERR", "BUSY", "LOCKED", "CANTOPEN", "READONLY", "PERM", "NOLFS")
)
_COLUMNS = """
    SELECT tables.name, columns.name, columns.type, columns."notnull" OR columns.pk
    FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table'
"""
Record = TypeVar("Record")


@contextmanager
def open_database(
    out: Path, *, read_only: bool = False, is_checked: bool = False
) -> Iterator[sqlite3.Connection]:
    """Creates the store, or brings it to the newest format, in one transaction.

    With `read_only`, that happens to a copy in memory. `is_checked` saves reading the whole file.
    """
    path = out / FILE_NAME
    try:
        with ExitStack() as stack:
            database = _connect(":memory:" if read_only and not path.exists() else path, stack)
            # No write-ahead log: one file is all that CI has to cache, on any file system.
            try:
                database.execute("PRAGMA synchronous = NORMAL")
                version = _format_of(database, path)
                if not is_checked:
                    _require_soundness(database, version)
            except UnicodeDecodeError as error:  # SQLite's own message quotes the damage.
                raise sqlite3.DatabaseError("malformed database schema") from error
            if version < FORMAT:
                if read_only:
                    database.backup(copy := _connect(":memory:", stack))
                    database = copy
                database.executescript(_migration(version, FORMAT))
            yield database
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: {_explanation(error)}") from error


def _connect(path: Path | str, stack: ExitStack) -> sqlite3.Connection:
    return stack.enter_context(closing(sqlite3.connect(path, timeout=30)))


def _migration(start: int, end: int) -> str:
    """Format 0 is an empty file."""
    steps = (Path(__file__).with_name(f"format-{n + 1}.sql") for n in range(start, end))
    stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {end};"
    return f"BEGIN; {''.join(step.read_text('utf-8') for step in steps)} {stamp} COMMIT;"


def _format_of(database: sqlite3.Connection, path: Path) -> int:
    application = database.execute("PRAGMA application_id").fetchone()[0]
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    is_empty = not (application or version or _definitions(database))
    if not is_empty and (application != _APPLICATION_ID or version < 1):
        raise InputError(
            f"{path}: is not a store of maze-grader. Move it, or choose another --out."
        )
    if version > FORMAT:
        raise InputError(
            f"{path}: has format {version}, but this maze-grader reads formats up to {FORMAT}. "
            "Upgrade maze-grader."
        )
    return version


def _require_soundness(database: sqlite3.Connection, version: int) -> None:
    """Before anything is written: writing to a damaged file spreads the damage."""
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("malformed database file")
    with closing(sqlite3.connect(":memory:")) as fresh:
        columns = fresh.executescript(_migration(0, version)).execute(_COLUMNS).fetchall()
        if not _definitions(fresh) <= _definitions(database):
            raise sqlite3.DatabaseError("malformed database schema")
    for table, column, kind, is_required in columns:
        kinds = kind.lower(), kind.lower() if is_required else "null"
        query = f"SELECT 1 FROM {table} WHERE typeof({column}) NOT IN (?, ?)"
        if database.execute(query, kinds).fetchone():
            raise sqlite3.DatabaseError(f"{table}.{column} holds a value of the wrong type")


def _definitions(database: sqlite3.Connection) -> set[str]:
    rows = database.execute("SELECT CAST(sql AS TEXT) FROM sqlite_master WHERE sql IS NOT NULL")
    return {"".join(sql.split()) for (sql,) in rows}


def _explanation(error: sqlite3.DatabaseError) -> str:
    if getattr(error, "sqlite_errorname", "").startswith(_PASSING_TROUBLES):
        return (
            f"{error}. What was stored before is safe. "
            "Make room or mend the cause, and run again to resume."
        )
    return (
        f"is damaged ({ascii(str(error)[:80])[1:-1]}). "
        "Restore it from a backup, or move it away to grade afresh without the history."
    )


def read_state(database: sqlite3.Connection, kind: type[Record]) -> Record | None:
    """The store has one record per kind, under the name of its class. None if it is damaged."""
    row = database.execute("SELECT value FROM state WHERE name = ?", [kind.__name__]).fetchone()
    try:
        return msgspec.convert(json.loads(row[0]), kind) if row else None
    except (ValueError, msgspec.ValidationError):
        return None


def write_state(database: sqlite3.Connection, record: object) -> None:
    row = type(record).__name__, json.dumps(msgspec.to_builtins(record))
    database.execute("REPLACE INTO state VALUES (?, ?)", row)
