"""Saves as the screens list them, and the values among which a tutor has to choose."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course.marking.changes import Saved
from grader.course.marking.hand_in_terms import Decided
from grader.course.marking.marks import Mark, Marks, Subject, name_of
from grader.course.marking.replay import unsettled
from grader.course.marking.undoing import still_counts
from grader.course.overrides import Unsettled
from grader.course.review import forms
from grader.lms.sheets.roster import Person


@dataclass(frozen=True)
class Logged:
    name: str
    saved: Saved
    hand_ins: list[str]
    undone_by: str
    counts: bool


@dataclass(frozen=True)
class Choice:
    """One key with several values."""

    label: str
    address: dict[str, str]
    """The hidden fields that say which key it is."""
    marks: list[Mark]


def logged(marks: Marks, hand_in_id: str = "") -> Iterator[Logged]:
    """The newest first. Undoing shows on the save that it undid."""
    for name in reversed(marks.saves_about.get(hand_in_id, ()) if hand_in_id else [*marks.saves]):
        saved = marks.saves[name]
        ids = list(dict.fromkeys(each.id for each in saved.change if each.id))
        if not saved.undoes:
            yield Logged(name, saved, ids, marks.undone.get(name, ""), still_counts(marks, name))


def last_of(marks: Marks, tutor: str, hand_in_id: str = "") -> Logged | None:
    """What the Undo button takes back. On a hand-in's page, that touches no other hand-in."""
    own = (each for each in logged(marks, hand_in_id) if each.saved.by == tutor and each.counts)
    return next((each for each in own if not (hand_in_id and each.saved.for_many)), None)


def choices_on(marks: Marks, decided: Decided) -> Iterator[Choice]:
    case = decided.case
    people = [Subject(person=each) for each in case.people]
    deductions = [Subject(deduction=name) for name in case.dossier.deductions]
    for subject in (Subject(case.upload.id), *people, *deductions):
        yield from choices(marks, subject)


def choices(marks: Marks, subject: Subject) -> Iterator[Choice]:
    person = subject.person if isinstance(subject.person, Person) else None
    for key in unsettled(marks, subject):
        standing, (table, _, item) = marks.standing(subject, key), key.partition(".")
        deduction = subject.deduction or (item if table == "deductions" else "")
        about = deduction and (marks.last_known(Subject(deduction=deduction), "text") or deduction)
        address = {"key": key, "among": " ".join(mark.source for mark in standing)}
        address |= {"deduction": subject.deduction, "person": name_of(person) if person else ""}
        label = ": ".join(filter(None, [person.name if person else "", forms.label(key), about]))
        yield Choice(label, address, standing)


def partners_elsewhere(marks: Marks, decided: Decided) -> list[str]:
    """Those whom another clone has added to another hand-in, where they count for now."""
    entries = (filed.entry for filed in decided.case.dossier.entries)
    keys = {key for entry in entries if isinstance(entry, Unsettled) for key in entry.keys}
    names = marks.values(Subject(decided.case.upload.id), "partners")
    here = set(map(name_of, decided.case.dossier.partners))
    return [name for name in names if f"partners.{name}" in keys and name not in here]
