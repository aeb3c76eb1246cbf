"""Writes decisions into marking/ and corrections/. The overrides file is never written."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.config.toml_file import convert
from grader.course.batch.keys import digest
from grader.course.marking.addressees import file_stem
from grader.course.marking.corrections import read_correction
from grader.course.marking.dossiers import Filed
from grader.course.marking.hand_in_terms import SHOWN_DIGITS, Decided
from grader.course.marking.lock import locked, prepare_lock
from grader.course.marking.merging import NOTHING, fixed_values
from grader.course.overrides import DeductionEntry, Override, OverridesFile, is_set
from grader.course.terms import Decider
from grader.errors import InputError
from grader.files import write_atomically
from grader.intake.limits import MAX_SOURCE_BYTES
from grader.lms.sheets.roster import Person

_HEADER = (
    b"# Saved by `grade review`. Edit it freely, but the next save drops comments like this.\n"
)

Fields = dict[str, Any]
"""An entry's keys and values, as TOML has them."""


def version_of(decided: Decided) -> str:
    """Changes with the sources and with every decision, so that a save can say what it saw."""
    entries = [filed.entry for filed in decided.case.dossier.entries]
    return digest(decided.case.upload.digest, decided.to_grade.digest, entries)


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
        self.decider, self.author = decider, author
        self._config = decider.config
        self._files = dict(decider.written.files)
        self._changed: dict[Path, bytes | None] = {}
        self._to_remove: Path | None = None

    def edit(
        self, hand_in_id: str, change: Callable[[Fields], object], person: Person | None = None
    ) -> None:
        """`change` alters the fields of the app's entry for that hand-in, or for one person."""
        case = self.decider.decided[hand_in_id].case
        own = [f for f in case.dossier.entries if f.path != self._config.overrides]
        path = own[0].path if own else self._config.marking / f"{file_stem(hand_in_id)}.toml"
        old = next((f for f in own if f.person == person), Filed(path, NOTHING))
        fields: Fields = msgspec.to_builtins(old.entry) | {
            "id": hand_in_id,
            "person": (person.shown_id or person.name) if person else None,
            # Only a confirmation may lift the flag that the sources have changed.
            "digest": case.stale_digest or case.upload.digest[:SHOWN_DIGITS],
            "saved_by": self.author,
        }
        if not person and not self.decider.is_assigned_by_roster(hand_in_id):
            fields.setdefault("tutor", case.tutor)  # A late hand-in must not deal it out anew.
        change(fields)
        for filed in case.dossier.entries:
            if filed.path == self._config.overrides and filed.person == person:
                _drop_overruled(fields, filed.entry)
        entry = checked(fields, Override)
        file = self._files.get(old.path, OverridesFile())
        entries = list(file.override)
        if old.entry is NOTHING:
            entries.append(entry)
        else:
            entries[entries.index(old.entry)] = entry
        self._put(old.path, replace(file, override=tuple(entries)))

    def define(self, name: str, deduction: DeductionEntry | None) -> None:
        """Adds a deduction, changes it for everybody, or with None removes it."""
        new_path = self._config.marking / "deductions" / f"{file_stem(name)}.toml"
        path, _ = self.decider.dossiers.deductions.get(name, (new_path, None))
        if path == self._config.overrides:
            raise InputError(f"`{name}` is defined in {path.name}. Change it there.")
        file = self._files.get(path, OverridesFile())
        others = [each for each in file.deduction if each.name != name]
        self._put(path, replace(file, deduction=(*others, *([deduction] if deduction else []))))

    def correct(self, hand_in_id: str, texts: Mapping[str, str]) -> None:
        """Puts these files, by path, into the corrected copy."""
        correction = self.decider.decided[hand_in_id].case.dossier.correction
        folder = self._correction_folder(hand_in_id)
        if correction and correction.is_whole:
            raise InputError(f"The corrected copy is an archive. Unpack it in {folder} to edit it.")
        stored = correction.as_saved if correction else {}
        for path, text in texts.items():
            # A file that a person saved under its bare name stays where it is.
            name = path.rpartition("/")[2]
            target = folder / (name if name in stored and path not in stored else path)
            if not target.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"`{path}` cannot be saved in {folder}")
            if len(text.encode()) > MAX_SOURCE_BYTES:
                raise InputError(f"A source file may have {MAX_SOURCE_BYTES:,} bytes at most.")
            self._changed[target] = text.encode()

    def replace_upload(self, hand_in_id: str, name: str, content: bytes) -> None:
        """Makes a mailed source file or archive the corrected copy."""
        if self.decider.decided[hand_in_id].case.dossier.correction:
            raise InputError("It has a corrected copy already. Remove that first.")
        with tempfile.TemporaryDirectory() as trial:
            Path(trial, name).write_bytes(content)
            if problem := read_correction(Path(trial)).problem():
                raise InputError(f"{name}: {problem.text('en')}")
        self._changed[self._correction_folder(hand_in_id) / name] = content

    def remove_correction(self, hand_in_id: str) -> None:
        if correction := self.decider.decided[hand_in_id].case.dossier.correction:
            self._to_remove = correction.folder

    def commit(self) -> None:
        before: dict[Path, bytes | None] = {}
        try:
            for path, content in self._changed.items():
                before[path] = path.read_bytes() if path.exists() else None
                _write(path, content)
            if self._to_remove:  # Last, since it cannot be taken back.
                shutil.rmtree(self._to_remove)
            self.decider.decide()
        except (InputError, OSError):
            for path, content in before.items():
                _write(path, content)
            raise

    def _put(self, path: Path, file: OverridesFile) -> None:
        self._files[path] = file
        table = {key: value for key, value in msgspec.to_builtins(file).items() if value}
        is_empty = not (file.override or file.deduction)
        self._changed[path] = None if is_empty else _HEADER + msgspec.toml.encode(table)

    def _correction_folder(self, hand_in_id: str) -> Path:
        correction = self.decider.decided[hand_in_id].case.dossier.correction
        return correction.folder if correction else self._config.corrections / file_stem(hand_in_id)


def checked(fields: Fields, record: Any) -> Any:
    try:
        return convert({key: value for key, value in fields.items() if is_set(value)}, record)
    except ValueError as error:
        raise InputError(str(error)) from error


def _drop_overruled(fields: Fields, ruling: Override) -> None:
    """The page shows what the overrides file says in their place, so a save accepts that."""
    for key in fixed_values(ruling):
        table, _, name = key.partition(".")
        (fields.get(table, {}) if name else fields).pop(name or key, None)


def _write(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        write_atomically(path, content)
