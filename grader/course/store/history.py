"""Each student's scores over time, and what has changed since the last finished run."""

import sqlite3
from collections.abc import Mapping, Sequence

from grader.model.result import Change, ChangeKind, HistoryEntry, Result, Status

WITHDRAWN = "withdrawn"


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.entries: dict[str, list[HistoryEntry]] = {}
        """By id, the oldest first."""
        query = "SELECT id, graded_at, status, score, digest FROM history ORDER BY number"
        for hand_in_id, *fields in database.execute(query):
            self.entries.setdefault(hand_in_id, []).append(HistoryEntry(*fields))

    def last_score(self, hand_in_id: str) -> float | None:
        scores = [e.score for e in self.entries.get(hand_in_id, []) if e.score is not None]
        return scores[-1] if scores else None

    def changes(self, results: Sequence[Result]) -> tuple[Change, ...] | None:
        """None on the first run."""
        if not self.entries:
            return None
        changes = [
            Change(result.id, kind, self.last_score(result.id), result.score)
            for result in results
            if (kind := self._kind_of_change(result))
        ]
        for hand_in_id in self._withdrawn(results):
            changes.append(
                Change(hand_in_id, ChangeKind.WITHDRAWN, self.last_score(hand_in_id), None)
            )
        return tuple(changes)

    def append(self, results: Sequence[Result], graded_at: str) -> None:
        states = {r.id: (str(r.status), r.score, r.digest) for r in results}
        states |= dict.fromkeys(self._withdrawn(results), (WITHDRAWN, None, ""))
        for hand_in_id, state in states.items():
            entries = self.entries.setdefault(hand_in_id, [])
            if not entries or (entries[-1].status, entries[-1].score, entries[-1].digest) != state:
                entries.append(HistoryEntry(graded_at, *state))
                self._database.execute(
                    "INSERT INTO history (id, graded_at, status, score, digest) "
                    "VALUES (?, ?, ?, ?, ?)",
                    (hand_in_id, graded_at, *state),
                )

    def _kind_of_change(self, result: Result) -> ChangeKind | None:
        if result.status is Status.NOT_GRADED or result.score is None:
            return ChangeKind.NOT_GRADED
        before = self.last_score(result.id)
        if before is None or self.entries[result.id][-1].status == WITHDRAWN:
            return ChangeKind.NEW
        if result.score == before:
            return None
        return ChangeKind.IMPROVED if result.score > before else ChangeKind.REGRESSED

    def _withdrawn(self, results: Sequence[Result]) -> list[str]:
        present = {result.id for result in results}
        return [
            hand_in_id
            for hand_in_id, entries in self.entries.items()
            if hand_in_id not in present and entries[-1].status != WITHDRAWN
        ]


def read_seen(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT key, value FROM seen"))


def write_seen(database: sqlite3.Connection, seen: Mapping[str, str]) -> None:
    database.execute("DELETE FROM seen")
    database.executemany("INSERT INTO seen VALUES (?, ?)", seen.items())
