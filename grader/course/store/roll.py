"""Who is in the class whose history the store keeps, and whether a run is about that class."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from grader.course.store.database import read_state, write_state
from grader.model.hand_in import HandIn

WITHDRAWN = "withdrawn"
_FEW = 4
Grounds = dict[str, str]
"""What a grade rests on, to tell later why it has changed: see publishing/chronicle.py."""


@dataclass(frozen=True)
class Roll:
    path: str | None = None
    """The PATH that the hand-ins came from, if that is known."""
    members: dict[str, Grounds] = field(default_factory=dict)
    """By hand-in id."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The present ids of those whose name has changed in the LMS, by their former ones."""

    def of_run(self, path: str | None, ids: Iterable[str]) -> "Roll":
        return replace(self, path=path, members={self.renamed.get(each, each): {} for each in ids})

    def is_continued_by(self, path: str, ids: Collection[str]) -> bool:
        """Whether it is believable that all who are missing from `ids` have withdrawn."""
        missing = len(self.members.keys() - ids)
        if path == self.path:
            return missing <= max(_FEW, len(self.members) / 2)
        return missing <= len(self.members) / 3

    def is_bypassed_by(self, path: str, ids: Collection[str]) -> bool:
        """Whether a few hand-ins from elsewhere are graded on the side, such as a late one."""
        return path != self.path and len(ids) <= len(self.members) / 2


def read_roll(database: sqlite3.Connection) -> Roll:
    if roll := read_state(database, Roll):
        return roll
    # Format 1 has only the history to go by.
    statuses = dict(database.execute("SELECT id, status FROM history ORDER BY number"))
    return Roll().of_run(None, (each for each, status in statuses.items() if status != WITHDRAWN))


def follow_renames(database: sqlite3.Connection, hand_ins: Sequence[HandIn]) -> None:
    """The past moves along when an id changes its letter case, or the name before its number."""
    known = {row[0] for row in database.execute("SELECT DISTINCT id FROM history")}
    gone = known - {hand_in.id for hand_in in hand_ins}
    by_number: dict[str, list[str]] = {}
    by_letters: dict[str, list[str]] = {}
    for old in gone:
        by_letters.setdefault(old.casefold(), []).append(old)
        if "_" in old:
            by_number.setdefault(old.rpartition("_")[2], []).append(old)
    for hand_in in hand_ins:
        same = by_number.pop(hand_in.origin.number, []) if hand_in.origin else []
        same = same or by_letters.pop(hand_in.id.casefold(), [])
        if len(same) == 1 and hand_in.id not in known:
            with database:
                _rename(database, same[0], hand_in.id)


def _rename(database: sqlite3.Connection, old: str, new: str) -> None:
    roll = read_roll(database)
    members = {new if each == old else each: grounds for each, grounds in roll.members.items()}
    write_state(database, Roll(roll.path, members, roll.renamed | {old: new}))
    for table in ("history", "exported", "accepted"):
        database.execute(f"UPDATE OR REPLACE {table} SET id = ? WHERE id = ?", (new, old))
    for (key,) in database.execute("SELECT key FROM seen").fetchall():
        kind, _, about = key.partition(" ")
        if about == old:
            query = "UPDATE OR REPLACE seen SET key = ? WHERE key = ?"
            database.execute(query, (f"{kind} {new}", key))
