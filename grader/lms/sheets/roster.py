"""Who takes part: from a list of one's own, or an LMS's sheet."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Protocol

from grader.errors import InputError
from grader.lms.sheets import columns
from grader.lms.sheets.sheet import Row, Sheet, read_sheet
from grader.lms.sheets.spelling import exact
from grader.model.hand_in import Lms

# Spreadsheets turn a whole number into 4711.0, and a long one into 4.7E+11.
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0{1,2}")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Marks:
    """What an LMS's sheet says about a submission."""

    late_by: timedelta | None = None
    extension: str = ""
    """The time as the LMS printed it."""
    is_draft: bool = False


@dataclass(frozen=True)
class Person:
    row: Row = field(compare=False)
    name: str
    number: str
    """The `id` column. In an LMS's own sheet, the number that its download uses too."""
    student_id: str
    login: str
    email: str
    group: str
    tutor: str
    submitted: str
    due: str
    """Their own due date. Like `submitted`, as the sheet has it."""
    marks: Marks | None = None
    """None where the sheet would not show lateness."""
    github: str = ""

    @property
    def shown_id(self) -> str:
        return self.student_id or self.number or self.login or self.email

    @property
    def label(self) -> str:
        both = self.name and self.shown_id
        return f"{self.name} ({self.shown_id})" if both else self.name or self.shown_id


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    lms: Lms | None
    """Whose own sheet it is."""
    people: tuple[Person, ...]
    repeats: dict[int, list[Row]] = field(default_factory=dict)
    """Further rows of the same person, by the line of their first."""

    def rows_of(self, person: Person) -> list[Row]:
        return [person.row, *self.repeats.get(person.row.line, ())]


class OwnSheet(Protocol):
    """An LMS's module `sheet`."""

    def is_own(self, sheet: Sheet) -> bool: ...

    def completed(self, sheet: Sheet, person: Person) -> Person | None:
        """With what only this LMS's sheet says. None for a row that is nobody."""


def read_roster(path: Path) -> Roster:
    from grader.lms.registry import PLATFORMS  # They import this module.

    sheet = read_sheet(path)
    readers = {lms: platform.sheet for lms, platform in PLATFORMS.items() if platform.sheet}
    lms = next((lms for lms, reader in readers.items() if reader.is_own(sheet)), None)
    listed = (_person(sheet, row) for row in sheet.rows)
    people: dict[object, Person] = {}
    repeats: dict[int, list[Row]] = {}
    for person in (readers[lms].completed(sheet, each) if lms else each for each in listed):
        if person and person.label:
            own_id = person.number or person.shown_id
            first = people.setdefault(exact(own_id) or person.row.line, person)
            if first != person:
                raise sheet.error(person.row, f"`{own_id}` is the id of line {first.row.line} too")
            if first is not person:
                repeats.setdefault(first.row.line, []).append(person.row)
    if not people:
        raise InputError(f"{path}: lists nobody")
    return Roster(sheet, lms, tuple(people.values()), repeats)


def _person(sheet: Sheet, row: Row) -> Person:
    github = sheet.cell(row, columns.GITHUB)
    return Person(
        row,
        _name(sheet, row),
        number=_id(sheet, row, columns.ID),
        student_id=_id(sheet, row, columns.STUDENT_ID),
        login=sheet.cell(row, columns.LOGIN),
        email=sheet.cell(row, columns.EMAIL),
        group=sheet.cell(row, columns.GROUP) or (github and sheet.cell(row, columns.GITHUB_TEAM)),
        github=github,
        tutor=sheet.cell(row, columns.TUTOR),
        submitted=sheet.cell(row, columns.SUBMITTED),
        due=sheet.cell(row, columns.DUE),
    )


def _id(sheet: Sheet, row: Row, column: columns.Column) -> str:
    text = sheet.cell(row, column)
    if _ROUNDED_NUMBER.fullmatch(text):
        raise sheet.error(
            row, f"a spreadsheet has rounded the id to `{text}`. Format the column as text."
        )
    return match[1] if (match := _WHOLE_NUMBER.fullmatch(text)) else text


def _name(sheet: Sheet, row: Row) -> str:
    name, first = sheet.cell(row, columns.NAME), sheet.cell(row, columns.FIRST_NAME)
    if name and (not first or (name != first and f" {first} " in f" {name} ")):
        return name
    # Beside `Vorname`, a German list's `Name` is the last name.
    return f"{first} {sheet.cell(row, columns.LAST_NAME) or name}".strip()
