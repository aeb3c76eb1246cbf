"""Each student's grades over time, and what has changed since the last finished run."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple

from grader.course.store.roll import WITHDRAWN
from grader.model.result import Change, ChangeKind, HistoryEntry, Result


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
