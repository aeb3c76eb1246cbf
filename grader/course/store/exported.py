"""The grades that exports have sent out."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from grader.model.result import Published


class Exported(NamedTuple):
    id: str
    exported_at: str
    score: float
    points: float
    max_points: float
    lms: str
    recipient: str
    """Whom the LMS knows it for. A group's hand-in has a row for each member."""
    grade: str
    """As it stood in the exported file."""


def save_exported(database: sqlite3.Connection, rows: Iterable[Exported]) -> None:
    database.executemany("INSERT INTO exported VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def read_exported(database: sqlite3.Connection) -> list[Exported]:
    """The oldest first."""
    rows = database.execute("SELECT * FROM exported ORDER BY number")
    return [Exported(*row[1:]) for row in rows]


def last_published(database: sqlite3.Connection, max_points: float) -> dict[str, Published]:
    """By hand-in id, on a scale up to `max_points`."""
    return {
        row.id: Published(
            row.score, round(row.points * max_points / row.max_points, 4), row.exported_at
        )
        for row in read_exported(database)
    }
