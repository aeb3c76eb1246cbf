"""Each student's grades over time, and those that exports have sent out."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

from grader.course.store.roll import WITHDRAWN
from grader.model.result import Change, ChangeKind, HistoryEntry, Published, Result


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.entries: dict[str, tuple[HistoryEntry, ...]] = {}
        """By id, the oldest first."""
        columns = "id, graded_at, status, score, digest, points, causes"
        for row in database.execute(f"SELECT {columns} FROM history ORDER BY number"):
            entry = HistoryEntry(row[1], row[2], row[3], row[4], row[5], tuple(row[6].split()))
            self.entries[row[0]] = *self.of(row[0]), entry

    def of(self, hand_in_id: str) -> tuple[HistoryEntry, ...]:
        return self.entries.get(hand_in_id, ())

    def last_score(self, hand_in_id: str) -> float | None:
        return next((e.score for e in reversed(self.of(hand_in_id)) if e.score is not None), None)

    def is_news(self, result: Result) -> bool:
        now = result.status, result.score, result.points, result.digest
        return all((e.status, e.score, e.points, e.digest) != now for e in self.of(result.id)[-1:])

    def changes(
        self, results: Sequence[Result], withdrawn: Collection[str]
    ) -> tuple[Change, ...] | None:
        """None on the first run."""
        if not self.entries:
            return None
        changes = [
            Change(result.id, kind, self.last_score(result.id), result.score)
            for result in results
            if (kind := self._kind_of_change(result))
        ]
        gone = (
            Change(each, ChangeKind.WITHDRAWN, self.last_score(each), None) for each in withdrawn
        )
        return *changes, *gone

    def _kind_of_change(self, result: Result) -> ChangeKind | None:
        if result.score is None:
            return ChangeKind.NOT_GRADED
        before = self.last_score(result.id)
        if before is None or self.entries[result.id][-1].status == WITHDRAWN:
            return ChangeKind.NEW
        if result.score == before:
            return None
        return ChangeKind.IMPROVED if result.score > before else ChangeKind.REGRESSED


def append_history(database: sqlite3.Connection, entries: Mapping[str, HistoryEntry]) -> None:
    for hand_in_id, entry in entries.items():
        database.execute(
            "INSERT INTO history (id, graded_at, status, score, digest, points, causes) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (hand_in_id, *astuple(entry)[:-1], " ".join(entry.causes)),
        )


def read_seen(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT key, value FROM seen"))


def write_seen(database: sqlite3.Connection, seen: Mapping[str, str]) -> None:
    database.execute("DELETE FROM seen")
    database.executemany("INSERT INTO seen VALUES (?, ?)", seen.items())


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
