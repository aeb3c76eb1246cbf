"""Each student's grades over time."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from grader.course.store.roll import WITHDRAWN
from grader.model.result import Change, ChangeKind, HistoryEntry, Result


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.entries: dict[str, tuple[HistoryEntry, ...]] = {}
        """By id, the oldest first."""
        columns = "id, graded_at, status, score, digest, points, submitted, causes"
        for row in database.execute(f"SELECT {columns} FROM history ORDER BY number"):
            entry = HistoryEntry(row[1], row[2], row[3], row[4], row[5], (*row[7].split(),), row[6])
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
        changes = filter(None, map(self._change_of, results))
        return *changes, *(self._change(each, ChangeKind.WITHDRAWN, None) for each in withdrawn)

    def _change_of(self, result: Result) -> Change | None:
        if result.score is None:
            return self._change(result.id, ChangeKind.NOT_GRADED, None)
        change = self._change(result.id, ChangeKind.NEW, result)
        before, after = change.before, change.after
        if before is None or after is None or self.entries[result.id][-1].status == WITHDRAWN:
            return change
        if after == before:
            return None
        return replace(change, kind=ChangeKind.IMPROVED if after > before else ChangeKind.REGRESSED)

    def _change(self, hand_in_id: str, kind: ChangeKind, result: Result | None) -> Change:
        """In points, unless a criterion is unmarked now or has never been marked before."""
        earlier = (each.points for each in reversed(self.of(hand_in_id)))
        points, score = (
            next((p for p in earlier if p is not None), None),
            self.last_score(hand_in_id),
        )
        if (result and result.points is None) or (points is None and score is not None):
            return Change(hand_in_id, kind, score, result.score if result else None, True)
        return Change(hand_in_id, kind, points, result.points if result else None)


def append_history(database: sqlite3.Connection, entries: Mapping[str, HistoryEntry]) -> None:
    for hand_in_id, each in entries.items():
        grade = each.status, each.score, each.digest, each.points
        database.execute(
            "INSERT INTO history (id, graded_at, status, score, digest, points, causes, submitted) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (hand_in_id, each.graded_at, *grade, " ".join(each.causes), each.submitted),
        )


def update_submitted(database: sqlite3.Connection, times: Mapping[str, str]) -> None:
    """Sets the time of handing in on the last entry of each of these hand-ins."""
    last = dict(database.execute("SELECT id, max(number) FROM history GROUP BY id"))
    rows = ((time, last[hand_in_id]) for hand_in_id, time in times.items())
    database.executemany("UPDATE history SET submitted = ? WHERE number = ?", rows)


def read_seen(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT key, value FROM seen"))


def write_seen(database: sqlite3.Connection, seen: Mapping[str, str]) -> None:
    database.execute("DELETE FROM seen")
    database.executemany("INSERT INTO seen VALUES (?, ?)", seen.items())
