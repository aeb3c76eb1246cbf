"""The grades that exports have sent out, and the doubts that people accepted for them."""

import json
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
    digest: str = ""
    submitted: str = ""
    """The time of handing in on the LMS's sheet."""
    members: str = "{}"
    """Each member's own points, as JSON."""
    is_open_fall: int = 0
    """1 if `--anyway` sent less than was published. The earlier points can then still be kept."""


def save_exported(database: sqlite3.Connection, rows: Iterable[Exported]) -> None:
    marks = ", ".join("?" * len(Exported._fields))
    database.executemany(f"INSERT INTO exported VALUES (NULL, {marks})", rows)


def drop_last_exported(database: sqlite3.Connection, count: int) -> None:
    last = "SELECT number FROM exported ORDER BY number DESC LIMIT ?"
    database.execute(f"DELETE FROM exported WHERE number IN ({last})", [count])


def read_exported(database: sqlite3.Connection) -> list[Exported]:
    """The oldest first."""
    rows = database.execute("SELECT * FROM exported ORDER BY number")
    return [Exported(*row[1:]) for row in rows]


def last_published(database: sqlite3.Connection, max_points: float) -> dict[str, Published]:
    """By hand-in id, on a scale up to `max_points`."""
    published = {}
    for row in {r.id: r for r in read_exported(database) if not r.is_open_fall}.values():
        scale = max_points / row.max_points
        members = {key: round(own * scale, 4) for key, own in json.loads(row.members).items()}
        points = round(row.points * scale, 4)
        published[row.id] = Published(row.score, points, row.exported_at, members)
    return published


def read_accepted(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Pairs of a hand-in's id and a doubt's fingerprint."""
    return set(database.execute("SELECT id, doubt FROM accepted"))


def save_accepted(database: sqlite3.Connection, accepted: Iterable[tuple[str, str]]) -> None:
    database.executemany("REPLACE INTO accepted VALUES (?, ?)", accepted)
