"""Writes one save: a new file in marking/changes/, and the files that go with it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from grader.course.marking import changes
from grader.course.marking.changes import DEALT_TO, DIGEST, Change, FileChange, Saved
from grader.course.marking.lock import locked, prepare_lock
from grader.course.marking.marks import Subject, name_of
from grader.course.overrides import is_set
from grader.course.terms import Decider
from grader.errors import InputError
from grader.files import write_together
from grader.lms.sheets.roster import Person


@contextmanager
def saving(decider: Decider, author: str) -> Iterator["Save"]:
    """Holds off other processes from reading the files until writing them."""
    prepare_lock(decider.config.folder)
    with locked(decider.config.folder, to_save=True):
        decider.decide()
        save = Save(decider, author)
        yield save
        save.commit()


class Save:
    """Collects changes. They are written together, and taken back if they cannot be applied."""

    def __init__(self, decider: Decider, author: str) -> None:
        self.decider, self.author, self.marks = decider, author, decider.written.marks
        self.undoes: tuple[str, ...] = ()
        self.what, self.for_many = "", False
        """As in `Saved`."""
        self.changes: dict[tuple[Subject, str], Change] = {}
        self._config = decider.config
        self._files: dict[Path, bytes | None] = {}

    def set(self, hand_in_id: str, key: str, value: Any, person: Person | None = None) -> None:
        """Gives one key of a hand-in, or of one of its people, a value. A blank takes it back."""
        if self._add(subject_of(hand_in_id, person), key, value, hand_in_id):
            self.note_sources(hand_in_id, person)

    def define(self, name: str, key: str, value: Any) -> None:
        """Gives one key of a deduction a value, for everybody."""
        path, _ = self.decider.dossiers.deductions.get(name, (None, None))
        if path == self._config.overrides:
            raise InputError(f"`{name}` is defined in {path.name}. Change it there.")
        self._add(Subject(deduction=name), key, value)

    def note_sources(self, hand_in_id: str, person: Person | None = None) -> None:
        """Says which sources the save is about, and keeps the hand-in with its tutor."""
        subject, case = subject_of(hand_in_id, person), self.decider.decided[hand_in_id].case
        if (subject, DIGEST) not in self.changes:
            # Only a confirmation may lift the flag that the sources have changed.
            digest = case.stale_digest or case.digest
            self._record(subject, DIGEST, digest, hand_in_id)
        is_dealt = not (person or self.decider.is_assigned_by_roster(hand_in_id))
        if is_dealt and case.tutor and not self.marks.value(subject, DEALT_TO):
            self._record(subject, DEALT_TO, case.tutor, hand_in_id)

    def value(self, subject: Subject, key: str) -> Any:
        """As it will be after this save."""
        change = self.changes.get((subject, key))
        return change.value if change else self.marks.value(subject, key)

    def write(self, path: Path, content: bytes | None) -> None:
        """Writes a file of the course folder, or with None removes it."""
        folder = self._config.folder
        top = folder / path.relative_to(folder).parts[0]
        if path.resolve() != top.resolve() / path.relative_to(top) or ".." in path.parts[-1:]:
            raise InputError(
                f"{path} lies behind a link, or outside its folder. Change it by hand."
            )
        self._files[path] = content

    def commit(self) -> None:
        before = {path: path.read_bytes() if path.exists() else None for path in self._files}
        files = {path: new for path, new in self._files.items() if new != before[path]}
        if not (self.changes or files or self.undoes):
            return
        saved = Saved(
            format=changes.FORMAT,
            by=self.author,
            at=datetime.now(UTC).astimezone().replace(microsecond=0),
            what=self.what,
            for_many=self.for_many,
            undoes=self.undoes,
            change=tuple(self.changes.values()),
            file=tuple(
                FileChange(self._named(path), checksum(before[path]), checksum(new))
                for path, new in files.items()
            ),
        )
        if len(text := changes.encoded(saved)) > changes.MAX_BYTES:
            raise InputError("This is too much for one save. Tick fewer hand-ins.")
        record = (
            self._config.marking / changes.FOLDER / f"{changes.next_name(self.marks.saves)}.toml"
        )
        kept = {
            self.earlier(checksum(old)): old for old in map(before.get, files) if old is not None
        }
        write_together({**kept, record: text, **files}, durable=True)
        try:
            self.decider.decide()
        except InputError:
            write_together({**before, record: None})
            raise

    def earlier(self, of_content: str) -> Path:
        """Where the content with this checksum is kept."""
        return self._config.marking / changes.EARLIER / of_content

    def _named(self, path: Path) -> str:
        return path.relative_to(self._config.folder).as_posix()

    def _add(self, subject: Subject, key: str, value: Any, hand_in_id: str = "") -> bool:
        """A tutor who repeats their own save, as by a double click, adds nothing."""
        value, standing = value if is_set(value) else None, self.marks.standing(subject, key)
        saves = [self.marks.saves.get(mark.source) for mark in standing]
        is_own = all(each and each.by == self.author and not each.for_many for each in saves)
        is_same = all(mark.value == value for mark in standing)
        if is_same and (value is None or (standing and is_own)):
            return False
        self._record(subject, key, value, hand_in_id)
        return True

    def _record(self, subject: Subject, key: str, value: Any, hand_in_id: str) -> None:
        change = Change(
            id=hand_in_id,
            person=name_of(subject.person) if isinstance(subject.person, Person) else "",
            deduction=subject.deduction,
            key=key,
            value=value,
            replaces=tuple(mark.source for mark in self.marks.unreplaced(subject, key)),
        )
        try:
            changes.check(change)
        except ValueError as error:
            raise BadValue(key, str(error)) from error
        self.changes[subject, key] = change


class BadValue(InputError):
    """The message starts with the key, for which the app puts the field's label."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key


def subject_of(hand_in_id: str, person: Person | None = None) -> Subject:
    return Subject(person=person) if person else Subject(hand_in_id)


def checksum(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()
