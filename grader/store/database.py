"""Opens the SQLite file, and turns its errors into messages."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.errors import InputError

FILE_NAME = "store.sqlite"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"maze")


@contextmanager
def open_database(out: Path) -> Iterator[sqlite3.Connection]:
    path = out / FILE_NAME
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            # No write-ahead log: one file is all that CI has to cache, on any file system.
            database.execute("PRAGMA synchronous = NORMAL")
            _require_format(database, path)
            yield database
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: {error}. {_advice(error)}") from error


def _require_format(database: sqlite3.Connection, path: Path) -> None:
    application, version, tables = (
        database.execute(query).fetchone()[0]
        for query in (
            "PRAGMA application_id",
            "PRAGMA user_version",
            "SELECT count(*) FROM sqlite_master",
        )
    )
    if not tables:
        schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
        stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
        database.executescript(f"BEGIN; {schema} {stamp} COMMIT;")
    elif application != _APPLICATION_ID:
        raise InputError(
            f"{path}: is not a store of maze-grader. Move it, or choose another --out."
        )
    elif version > FORMAT:
        raise InputError(
            f"{path}: has format {version}, but this maze-grader reads formats up to {FORMAT}. "
            "Upgrade maze-grader."
        )


def _advice(error: sqlite3.DatabaseError) -> str:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "Restore it from a backup, or move it away to grade afresh without the history."
    return "What was stored before is safe. Make room or mend the cause, and run again to resume."
