"""Who takes part: from a list of one's own, a Moodle worksheet or a Canvas gradebook."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.lms.sheets.columns import Column
from grader.lms.sheets.sheet import Row, Sheet, read_sheet
from grader.lms.sheets.spelling import exact, squashed
from grader.model.hand_in import Lms

_PARTICIPANT = re.compile(r"(?:participant|teilnehmer\S{0,4}?) ?(\d+)", re.IGNORECASE)
# Spreadsheets turn a whole number into 4711.0, and a long one into 4.7E+11.
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0{1,2}")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)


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
    status: str
    submitted: str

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


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path)
    lms = _lms_of(sheet)
    people: dict[object, Person] = {}
    for row in sheet.rows:
        person = _person(sheet, row, lms)
        if not person.label or is_points_row(sheet, row):
            continue
        first = people.setdefault(exact(person.number or person.shown_id) or row.line, person)
        if first != person:
            raise sheet.error(
                row, f"`{person.number or person.shown_id}` is the id of line {first.row.line} too"
            )
    if not people:
        raise InputError(f"{path}: lists nobody")
    return Roster(sheet, lms, tuple(people.values()))


def is_points_row(sheet: Sheet, row: Row) -> bool:
    """Canvas keeps each assignment's maximum in a row among the students."""
    return squashed(sheet.cell(row, Column.NAME)) in ("pointspossible", "moeglichepunkte")


def _lms_of(sheet: Sheet) -> Lms | None:
    if any(_PARTICIPANT.fullmatch(sheet.cell(row, Column.ID)) for row in sheet.rows):
        return Lms.MOODLE
    is_gradebook = {"student", "id", "section"} <= set(map(squashed, sheet.header))
    return Lms.CANVAS if is_gradebook else None


def _person(sheet: Sheet, row: Row, lms: Lms | None) -> Person:
    number = _id(sheet, row, Column.ID)
    if lms is Lms.MOODLE:
        if not (match := _PARTICIPANT.fullmatch(number)):
            raise sheet.error(
                row,
                f"`{number}` is not an identifier like `Participant 4711`. "
                "Remove the line, or download the worksheet again.",
            )
        number = match[1]
    return Person(
        row,
        _name(sheet, row),
        number,
        _id(sheet, row, Column.STUDENT_ID),
        *(sheet.cell(row, column) for column in (Column.LOGIN, Column.EMAIL, Column.GROUP)),
        *(sheet.cell(row, column) for column in (Column.STATUS, Column.SUBMITTED)),
    )


def _id(sheet: Sheet, row: Row, column: Column) -> str:
    text = sheet.cell(row, column)
    if _ROUNDED_NUMBER.fullmatch(text):
        raise sheet.error(
            row, f"a spreadsheet has rounded the id to `{text}`. Format the column as text."
        )
    return match[1] if (match := _WHOLE_NUMBER.fullmatch(text)) else text


def _name(sheet: Sheet, row: Row) -> str:
    name, first = sheet.cell(row, Column.NAME), sheet.cell(row, Column.FIRST_NAME)
    if name and (not first or (name != first and f" {first} " in f" {name} ")):
        return name
    # Beside `Vorname`, a German list's `Name` is the last name.
    return f"{first} {sheet.cell(row, Column.LAST_NAME) or name}".strip()
