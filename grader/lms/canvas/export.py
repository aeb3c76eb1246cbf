"""Canvas: a CSV for the gradebook's import, with one assignment and only the graded students."""

import re
from decimal import Decimal
from pathlib import Path

from grader.errors import InputError
from grader.lms.canvas.sheet import is_points_row
from grader.lms.exports.gradebook import grades_by_person, read_maximum, write_csv
from grader.lms.exports.grades import Export, Grades
from grader.lms.sheets.roster import read_roster
from grader.lms.sheets.sheet import Sheet
from grader.lms.sheets.spelling import exact, squashed
from grader.model.hand_in import Lms
from grader.model.result import MAX_SCORE

FILE_NAME = "canvas-gradebook.csv"
_POINTS_POSSIBLE = "Points Possible"
_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_ASSIGNMENT = re.compile(r"(.*?) ?\(\d+\)", re.DOTALL)


def export_canvas(grades: Grades, gradebook: Path | None, assignment: str | None) -> Export:
    export = Export()
    if gradebook:
        rows = _from_gradebook(grades, gradebook, assignment, export)
    else:
        rows = _from_download(grades, assignment or grades.title, export)
    export.files[FILE_NAME] = write_csv(rows)
    return export


def _from_download(grades: Grades, title: str, export: Export) -> list[list[str]]:
    if not any(each.origin and each.origin.lms is Lms.CANVAS for each in grades.submissions):
        raise InputError(
            "These hand-ins are not a Canvas download, so it takes the exported gradebook to "
            "address them: grade export canvas GRADEBOOK"
        )
    rows = [["Student", "ID", "Section", title], [_POINTS_POSSIBLE, "", "", str(MAX_SCORE)]]
    for grade in export.graded(grades):
        if grade.origin and grade.origin.lms is Lms.CANVAS:
            rows.append([grade.name, grade.origin.number, "", grade.points(Decimal(MAX_SCORE))])
        else:
            export.left_out[grade.id] = "It takes the gradebook to tell whom this goes to."
    export.remarks.append(f"No gradebook was named, so `{title}` is out of {MAX_SCORE}.")
    return rows


def _from_gradebook(
    grades: Grades, path: Path, assignment: str | None, export: Export
) -> list[list[str]]:
    roster = read_roster(path)
    sheet = roster.sheet
    if roster.lms is not Lms.CANVAS:
        raise InputError(f"{path}: is not a Canvas gradebook, which has Student, ID and Section")
    column = _assignment_column(sheet, assignment, grades.title)
    points_row = next((row for row in sheet.rows if is_points_row(sheet, row)), None)
    if points_row is None:
        raise InputError(f"{path}: has no row `{_POINTS_POSSIBLE}`. Export the gradebook again.")
    maximum = read_maximum(sheet, points_row, points_row.cells[column])
    places = {squashed(title): index for index, title in enumerate(sheet.header)}
    identity = {title: places[squashed(title)] for title in _IDENTITY if squashed(title) in places}
    export.remarks.append(f"The grades are for `{sheet.header[column]}`, out of {maximum}.")
    return [
        [*identity, sheet.header[column]],
        [_POINTS_POSSIBLE, *[""] * (len(identity) - 1), f"{maximum.normalize():f}"],
        *(
            [
                *(
                    person.number if title == "ID" else person.row.cells[index].strip()
                    for title, index in identity.items()
                ),
                grade.points(maximum),
            ]
            for person, grade in grades_by_person(roster, grades, export)
        ),
    ]


def _assignment_column(sheet: Sheet, assignment: str | None, title: str) -> int:
    """Canvas heads an assignment's column `<title> (<number>)`."""
    columns = {
        index: match
        for index, heading in enumerate(sheet.header)
        if (match := _ASSIGNMENT.fullmatch(heading))
    }
    wanted = exact(assignment or title)
    found = [index for index, match in columns.items() if wanted in map(exact, match.group(0, 1))]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"`{match[0]}`" for match in columns.values()) or "none"
    problem = "several assignments are" if found else "no assignment is"
    raise InputError(
        f"{sheet.path}: {problem} called `{assignment or title}`. "
        f"Choose one with --assignment. There are: {choices}"
    )
