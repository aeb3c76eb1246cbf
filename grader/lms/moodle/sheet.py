"""Moodle's grading worksheet: its columns, its identifiers, and the prose in its Status column."""

import re
from dataclasses import replace
from datetime import timedelta

from grader.lms.sheets.columns import ID, Column
from grader.lms.sheets.roster import Marks, Person
from grader.lms.sheets.sheet import Sheet

STATUS = Column("status", "Status")
GRADE = Column("grade", "Grade, Bewertung")
MAXIMUM = Column("maximum grade", "Maximum grade, Bestwertung")
GRADED_AT = Column("time of grading", "Last modified (grade), Zuletzt geändert (Bewertung)")
SCALE = Column("scale", "Scale, Skala")
CHANGEABLE = Column("lock on the grade", "Grade can be changed, Bewertung kann geändert werden")
FEEDBACK = Column("feedback", "Feedback comments, Feedback als Kommentar")

_PARTICIPANT = re.compile(r"(?:participant|teilnehmer\S{0,4}?) ?(\d+)", re.IGNORECASE)
# An umlaut may have been through a wrong code page.
_LATE = re.compile(r"((?:\d+ ?[^\W\d]+\.? )+)(?:late|(?:zu |ver)sp\S{1,2}t)", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:extension|verl\S{1,2}ng)[^:]*(?:until|bis):? (.*)", re.IGNORECASE)
_DRAFT = re.compile(r"draft|entwurf", re.IGNORECASE)
# By the first letter of the English or German unit.
_SECONDS = {"y": 365 * 86_400, "j": 365 * 86_400, "d": 86_400, "t": 86_400, "h": 3600, "m": 60}


def is_own(sheet: Sheet) -> bool:
    return any(_PARTICIPANT.fullmatch(sheet.cell(row, ID)) for row in sheet.rows)


def completed(sheet: Sheet, person: Person) -> Person:
    if not (match := _PARTICIPANT.fullmatch(person.number)):
        raise sheet.error(
            person.row,
            f"`{person.number}` is not an identifier like `Participant 4711`. "
            "Remove the line, or download the worksheet again.",
        )
    return replace(person, number=match[1], marks=_marks(sheet.cell(person.row, STATUS)))


def _marks(text: str) -> Marks:
    late_by, extension = None, ""
    for part in text[:1000].split(" - "):
        if late := _LATE.search(part):
            amounts = re.findall(r"(\d{1,4}) ?([^\W\d]+)", late[1].lower())
            late_by = timedelta(seconds=sum(int(n) * _seconds(unit) for n, unit in amounts))
        elif granted := _EXTENSION.search(part):
            extension = granted[1].strip(" -")
    return Marks(late_by, extension, _DRAFT.match(text) is not None)


def _seconds(unit: str) -> int:
    return 3600 if unit.startswith("st") else _SECONDS.get(unit[0], 1)
