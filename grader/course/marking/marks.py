"""The value that each key has after all saves, or its values where tutors saved different ones."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader.course.marking.addressees import Addressees, among
from grader.course.marking.changes import DIGEST, Change, Saved
from grader.course.overrides import TABLES, DeductionEntry, Override, OverridesFile, is_set
from grader.lms.sheets.roster import Person

Files = Sequence[tuple[Path, OverridesFile]]


class Subject(NamedTuple):
    """What a key belongs to. One of the three is set, unless a name fits nobody."""

    hand_in: str = ""
    person: Person | str | None = None
    deduction: str = ""


class Mark(NamedTuple):
    """One value that a key was given."""

    source: str
    """The name of the save. For a value in a file of entries, a checksum of the value."""
    value: Any
    by: str
    replaces: tuple[str, ...] = ()


class Marks:
    """The entries in marking/ are the start, and each save replaces the values that it names.

    So the result does not depend on the order in which git brought the saves.
    """

    def __init__(
        self, files: Files, saves: Sequence[tuple[str, Saved]], addressees: Addressees
    ) -> None:
        self.files, self.saves, self.addressees = files, dict(saves), addressees
        self.undone: dict[str, str] = {}
        """For each save that is undone, the save that undid it."""
        for name, saved in reversed(saves):
            if name not in self.undone:
                self.undone |= dict.fromkeys(saved.undoes, name)
        self.history: dict[Subject, dict[str, list[Mark]]] = defaultdict(dict)
        self.first_names: dict[Subject, str] = {}
        self.last_changes: dict[Subject, Change] = {}
        self.authors: dict[Subject, str] = {}
        self._ids: dict[str, str] = {}
        self.entries: dict[Subject, Override] = {}
        """Those that the replay has made of a subject's marks alone, for the next one."""
        self.saves_about: dict[str, tuple[str, ...]] = {}
        """By the id that their changes have, the oldest first."""
        self._listed = saves
        self._take_entries()
        self._take_saves(saves)

    def extended(
        self, files: Files, saves: Sequence[tuple[str, Saved]], addressees: Addressees
    ) -> "Marks | None":
        """Quickly, the marks after some further saves. None if anything else has changed."""
        old, new = saves[: len(self._listed)], saves[len(self._listed) :]
        if (files, old, addressees) != (self.files, self._listed, self.addressees) or any(
            saved.undoes or name in self.undone for name, saved in new
        ):
            return None
        after = copy(self)
        after._listed, after.saves = saves, self.saves | dict(new)
        after.history, after.entries = copy(self.history), copy(self.entries)
        after.first_names, after.last_changes = copy(self.first_names), copy(self.last_changes)
        after.authors, after.saves_about = copy(self.authors), copy(self.saves_about)
        for subject in {self.subject_of(change) for _, saved in new for change in saved.change}:
            earlier = self.history.get(subject, {})
            after.history[subject] = {key: [*marks] for key, marks in earlier.items()}
            after.entries.pop(subject, None)
        ids = {change.id for _, saved in new for change in saved.change if change.id}
        # A save under an unknown id may show that a hand-in was renamed, which refiles older ones.
        if not all(addressees.find(name, "marking") for name in ids):
            return None
        after._take_saves(new)
        return after

    def standing(self, subject: Subject, key: str) -> list[Mark]:
        """The marks that nothing has replaced, oldest first."""
        return [mark for mark in self.unreplaced(subject, key) if mark.source not in self.undone]

    def unreplaced(self, subject: Subject, key: str) -> list[Mark]:
        """Also those that are undone, and could come back."""
        replaced: set[str] = set()
        left = []
        for mark in reversed(self.history.get(subject, {}).get(key, ())):
            if mark.source not in replaced:
                left.append(mark)
            if mark.source in replaced or mark.source not in self.undone:
                replaced.update(mark.replaces)
        return left[::-1]

    def value(self, subject: Subject, key: str) -> Any:
        """Of several, the last counts until somebody has chosen."""
        for mark in reversed(self.standing(subject, key)):
            if mark.value is not None:
                return mark.value
        return None

    def last_known(self, subject: Subject, key: str) -> Any:
        """The value, or else the last that the key ever had."""
        marks = reversed(self.history.get(subject, {}).get(key, ()))
        values = (self.value(subject, key), *(mark.value for mark in marks))
        return next((value for value in values if value is not None), None)

    def values(self, subject: Subject, table: str = "") -> dict[str, Any]:
        """By key, or with `table` by the names of that list's items."""
        prefix = table and f"{table}."
        keys = (key for key in self.history.get(subject, ()) if key.startswith(prefix))
        found = ((key.removeprefix(prefix), self.value(subject, key)) for key in keys)
        return {key: value for key, value in found if value is not None}

    def rivals(self, subject: Subject) -> dict[str, list[Mark]]:
        """The keys that were given different values by people who did not see each other's."""
        several = (key for key, marks in self.history.get(subject, {}).items() if marks[1:])
        standing = {key: self.standing(subject, key) for key in several}
        return {
            key: marks
            for key, marks in standing.items()
            if any(mark.value != marks[0].value for mark in marks)
        }

    def subject_of(self, change: Change) -> Subject:
        if change.deduction:
            return Subject(deduction=change.deduction)
        return self._subject(self._ids.get(change.id, change.id), change.person)

    def subject_of_entry(self, entry: Override) -> Subject:
        name = str(entry.id)
        return self._subject(self._ids.get(name, name), str(entry.person or ""))

    def _subject(self, name: str, person: str) -> Subject:
        addressees = self.addressees
        meant = addressees.find(name, "marking")
        hand_in_id = (meant and meant.hand_in_id) or name
        if not person:
            return Subject(person=meant.person) if meant and meant.person else Subject(hand_in_id)
        member = among([*addressees.match(hand_in_id).people, *addressees.absent], person)
        return Subject(person=member) if member else Subject(hand_in_id, person)

    def _note_former_id(self, name: str, digest: str | None, source: object) -> None:
        is_unknown = not self.addressees.find(name, source)
        if is_unknown and digest and (meant := self.addressees.renamed(name, digest)):
            self._ids[name] = meant.hand_in_id or name

    def _take_entries(self) -> None:
        for path, file in self.files:
            for entry in file.override:
                self._note_former_id(str(entry.id), entry.digest, path)
                subject = self.subject_of_entry(entry)
                self.first_names.setdefault(subject, str(entry.id))
                self.authors[subject] = entry.saved_by
                for key, value in self._keys_of(entry):
                    self._add(subject, key, Mark(_checksum(value), value, entry.saved_by))
            for deduction in file.deduction:
                for key, value in _definition(deduction):
                    mark = Mark(_checksum(value), value, "")
                    self._add(Subject(deduction=deduction.name), key, mark)

    def _take_saves(self, saves: Sequence[tuple[str, Saved]]) -> None:
        changes = [(name, s, change) for name, s in dict(saves).items() for change in s.change]
        digests = {(each.id, each.value): name for name, _, each in changes if each.key == DIGEST}
        for (hand_in_id, digest), name in digests.items():
            self._note_former_id(hand_in_id, digest, name)
        named = {(each.id, each.person, each.deduction): each for _, _, each in changes}
        subjects = {names: self.subject_of(each) for names, each in named.items()}
        for name, saved, change in changes:
            subject = subjects[change.id, change.person, change.deduction]
            self._add(subject, change.key, Mark(name, change.value, saved.by, change.replaces))
            self.first_names.setdefault(subject, change.id)
            self.last_changes[subject] = change
            if name not in (about := self.saves_about.get(change.id, ()))[-1:]:
                self.saves_about[change.id] = (*about, name)
            if name not in self.undone:
                self.authors[subject] = saved.by

    def _add(self, subject: Subject, key: str, mark: Mark) -> None:
        self.history[subject].setdefault(key, []).append(mark)

    def _keys_of(self, entry: Override) -> Iterator[tuple[str, Any]]:
        for key, value in (entry.decided() | {"reason": entry.reason}).items():
            if is_set(value) and key not in (*TABLES, "deductions", "partners", "line_comments"):
                yield key, value
        yield from entry.table_items().items()
        yield from ((f"deductions.{name}", True) for name in entry.deductions)
        for name in map(str, entry.partners):
            person = among(self.addressees.absent, name)
            yield f"partners.{name_of(person) if person else name}", True
        comments = msgspec.to_builtins(entry.line_comments)
        for at, comment in enumerate(comments):
            yield f"line_comments.{_checksum((comment, comments[:at].count(comment)))}", comment


def name_of(person: Person) -> str:
    """As the app writes it into changes."""
    return person.shown_id or person.name


def _definition(deduction: DeductionEntry) -> Iterator[tuple[str, Any]]:
    values = {"points": deduction.points, "text": deduction.text, "key": deduction.key}
    return ((key, value) for key, value in values.items() if is_set(value))


def _checksum(value: object) -> str:
    """Saves name it, so it must stay the same in later releases."""
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:12]
