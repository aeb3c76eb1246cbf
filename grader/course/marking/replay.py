"""Turns the marks into files of entries, as if a person had written them.

Whatever saves git has merged, the result is valid. What they leave open is named in `unsettled`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from grader.config.toml_file import convert
from grader.course.marking.changes import BOOKKEEPING, DIGEST, REMOVED, as_entry
from grader.course.marking.digests import is_of_upload
from grader.course.marking.marks import Files, Marks, Subject
from grader.course.overrides import DeductionEntry, Override, OverridesFile, Unsettled

DIGITS = range(1, 10)


def replayed(by_hand: Files, marks: Marks, folder: Path) -> tuple[tuple[Path, OverridesFile], ...]:
    """`by_hand` is the overrides file, if any. What saves have changed is filed under `folder`."""
    files = [*by_hand, *_unchanged(marks)]
    entries = list(_entries(marks, [entry for _, file in files for entry in file.override]))
    everybody = [*entries, *(entry for _, file in files for entry in file.override)]
    given = {name for entry in everybody for name in entry.deductions}
    taken = {each.key for _, file in files for each in file.deduction}
    deductions = tuple(_deductions(marks, given, [each for each in DIGITS if each not in taken]))
    if entries or deductions:
        files.append((folder, OverridesFile(override=tuple(entries), deduction=deductions)))
    open_ones = {each.name for each in deductions if unsettled(marks, Subject(deduction=each.name))}
    return tuple(
        (path, replace(file, override=tuple(_flagged(each, open_ones) for each in file.override)))
        for path, file in files
    )


def unsettled(marks: Marks, subject: Subject) -> list[str]:
    """The keys with several values, of which a person has to choose one."""
    return [key for key in marks.rivals(subject) if key not in (*BOOKKEEPING, REMOVED, "key")]


def _unchanged(marks: Marks) -> Iterator[tuple[Path, OverridesFile]]:
    """A second entry for one subject stays too, so that it is reported as ever."""
    left = set(marks.last_changes)

    def is_kept(subject: Subject) -> bool:
        is_changed = subject in left
        left.discard(subject)
        return not is_changed

    for path, file in marks.files:
        entries = [each for each in file.override if is_kept(marks.subject_of_entry(each))]
        # Earlier releases left these behind when a partner was removed.
        entries = [e for e in entries if not e.person or e.reason or e.decided().keys() - {DIGEST}]
        deductions = [each for each in file.deduction if is_kept(Subject(deduction=each.name))]
        yield path, replace(file, override=tuple(entries), deduction=tuple(deductions))


def _entries(marks: Marks, others: list[Override]) -> Iterator[Override]:
    partners = {str(name): str(entry.id) for entry in others for name in entry.partners}
    for subject, change in marks.last_changes.items():
        if subject in marks.entries:
            yield marks.entries[subject]
            continue
        values = {} if subject.deduction else marks.values(subject)
        if not values.keys() - ({DIGEST} if subject.person else set()):
            continue
        open_keys = unsettled(marks, subject)
        for name in marks.values(subject, "partners"):
            first = partners.setdefault(name, subject.hand_in)
            if marks.subject_of_entry(Override(first)) != subject:
                del values[f"partners.{name}"]
                open_keys.append(f"partners.{name}")
        fields = as_entry(values) | _heading(marks, subject, change.id, change.person)
        if fields.keys() & {"score", "extension", "late_penalty"}:
            fields.setdefault("reason", marks.last_known(subject, "reason") or "-")
        entry = convert(fields, Override)
        if not (open_keys or entry.partners):
            marks.entries[subject] = entry
        yield Unsettled(**asdict(entry), keys=tuple(open_keys)) if open_keys else entry


def _heading(marks: Marks, subject: Subject, name: str, person: str) -> dict[str, Any]:
    """Whom the entry is about, and which sources."""
    hand_in = marks.addressees.hand_ins.get(subject.hand_in or name)
    digests = [mark.value for mark in marks.standing(subject, DIGEST) if mark.value]
    # If one clone had other sources, its decisions must not pass for being about these.
    digests.sort(key=lambda each: (bool(hand_in and is_of_upload(each, hand_in)), len(each)))
    digest, first = next(iter(digests), None), marks.first_names[subject]
    # A corrected copy may lie under the id that the hand-in had before its student was renamed.
    if not person and digest and marks.addressees.renamed(first, digest):
        name = first
    elif not person:
        name = subject.hand_in or name
    saved_by = marks.authors.get(subject, "")
    return {"id": name, "person": person or None, DIGEST: digest, "saved_by": saved_by}


def _deductions(marks: Marks, given: set[str], digits: list[int]) -> Iterator[DeductionEntry]:
    """One that somebody still has is kept, even if it was removed or undone on another clone."""
    for subject in marks.last_changes:
        name, values = subject.deduction, marks.values(subject) if subject.deduction else {}
        if name in given or ("points" in values and REMOVED not in values):
            keys = ("points", "key") if "points" in values else ("points", "key", "text")
            values |= {key: marks.last_known(subject, key) for key in keys}
            digit = values["key"]
            if digit and digit not in digits:  # Two clones have each taken the next free one.
                digit = next(iter(digits), None)
            digits = [each for each in digits if each != digit]
            yield DeductionEntry(
                name, float(values["points"] or 0), values.get("text") or "", digit
            )


def _flagged(entry: Override, open_deductions: set[str]) -> Override:
    keys = tuple(f"deductions.{name}" for name in entry.deductions if name in open_deductions)
    if not keys:
        return entry
    fields = asdict(entry)
    fields["keys"] = (*fields.get("keys", ()), *keys)
    return Unsettled(**fields)
