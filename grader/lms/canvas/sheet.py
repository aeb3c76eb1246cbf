"""Canvas's gradebook."""

from grader.lms.sheets.columns import LAST_NAME, NAME
from grader.lms.sheets.roster import Person
from grader.lms.sheets.sheet import Row, Sheet
from grader.lms.sheets.spelling import squashed


def is_own(sheet: Sheet) -> bool:
    """Its first titles are `Student, ID`, or by an option `LastName, FirstName, ID`."""
    has_titles = {"student", "id", "section"} <= set(map(squashed, sheet.header))
    return has_titles or any(is_points_row(sheet, row) for row in sheet.rows[:2])


def completed(sheet: Sheet, person: Person) -> Person | None:
    return None if is_points_row(sheet, person.row) else person


def is_points_row(sheet: Sheet, row: Row) -> bool:
    """Canvas keeps each assignment's maximum in a row among the students."""
    label = sheet.cell(row, NAME) or sheet.cell(row, LAST_NAME)
    return squashed(label) in ("pointspossible", "moeglichepunkte")
