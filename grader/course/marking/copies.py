"""Writes and removes corrected copies and mailed versions, as part of a save."""

import re
import tempfile
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from grader.course.marking.addressees import file_stem
from grader.course.marking.corrections import DEDUCTION, path_meant
from grader.course.marking.digests import SHOWN_DIGITS
from grader.course.marking.mailed import Mail, next_name, read_mail
from grader.course.marking.saving import Save
from grader.errors import InputError
from grader.intake.alternatives import entries_of
from grader.intake.limits import MAX_SOURCE_BYTES

_UNSAFE = re.compile(r"[^\w.()@' -]")
_MAX_NAME = 60


def correct(save: Save, hand_in_id: str, texts: Mapping[str, str]) -> None:
    """Puts these files, by path, into the corrected copy. One that changes nothing is removed."""
    decided = save.decider.decided[hand_in_id]
    own, correction = decided.case.sources.own, decided.case.dossier.correction
    graded = {file.path: file.text for file in decided.to_grade.files} | dict(texts)
    if graded == {file.path: file.text for file in own.files}:
        return remove_correction(save, hand_in_id)
    new_folder = save.decider.config.corrections / file_stem(hand_in_id)
    folder, stored = (correction.folder, correction.as_saved) if correction else (new_folder, {})
    for path, text in texts.items():
        if len(text.encode()) > MAX_SOURCE_BYTES:
            raise InputError(f"A source file may have {MAX_SOURCE_BYTES:,} bytes at most.")
        # A file that a person saved under its bare name stays where it is.
        name = path.rpartition("/")[2]
        is_bare = name in stored and path not in stored and name not in graded
        save.write(folder / (name if is_bare else path), text.encode())
    if not decided.terms.correction:
        save.set(hand_in_id, f"deductions.{DEDUCTION}", True)
        save.set(hand_in_id, "corrected_sources", own.digest[:SHOWN_DIGITS])
    return save.note_sources(hand_in_id)


def remove_correction(save: Save, hand_in_id: str, tasks: Collection[str] | None = None) -> None:
    """All of it, or with `tasks` all but the other tasks' main files.

    Its deduction goes with its last file. A mailed archive in its folder stays.
    """
    decided, wanted = save.decider.decided[hand_in_id], save.decider.wanted
    correction, graded = decided.case.dossier.correction, decided.to_grade
    if not (correction and correction.has_sources):
        return
    others = [] if tasks is None else [task for task in wanted.requests if task not in tasks]
    spared = {*entries_of(graded, wanted, others)} - {*entries_of(graded, wanted, tasks or ())}
    kept = {path for path in correction.as_saved if path_meant(path, graded, wanted) in spared}
    sources = [correction.folder / path for path in correction.as_saved if path not in kept]
    for path in sources if correction.archive or kept else _files_in(correction.folder):
        save.write(path, None)
    if not kept:
        save.set(hand_in_id, f"deductions.{DEDUCTION}", False)
    save.set(hand_in_id, "corrected_sources", None)
    save.note_sources(hand_in_id)


def add_mail(
    save: Save,
    folder: Path,
    earlier: Sequence[Mail],
    files: Mapping[str, bytes],
    time: datetime | None,
) -> Mail:
    """Puts `files`, by name, into the student's `folder` in mailed/ as the latest version."""
    named = {safe_name(name): content for name, content in files.items()}
    if len(named) < len(files):
        raise InputError("Two of these files would get the same name. Rename one.")
    with tempfile.TemporaryDirectory() as trial:
        for name, content in named.items():
            Path(trial, name).write_bytes(content)
        mail = read_mail("", Path(trial), save.decider.wanted)
    if mail.problem:
        raise InputError(f"{', '.join(named)}: {mail.problem.text('en')}")
    version = folder / next_name(earlier, time, mail.digest)
    for name, content in named.items():
        save.write(version / name, content)
    return mail


def remove_mail(save: Save, mail: Mail) -> None:
    """Only its own files, since other versions or a corrected copy may lie in its folder."""
    for path in _files_in(mail.folder):
        if not any(path.is_relative_to(each) for each in mail.beside):
            save.write(path, None)


def safe_name(name: str) -> str:
    """For a file or folder on any system. The end is kept, as it says what the file is."""
    return _UNSAFE.sub("_", name)[-_MAX_NAME:].strip(". ") or "file"


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]
