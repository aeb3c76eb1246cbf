"""Canvas: a CSV for the gradebook's import, with one assignment and only the graded students."""

import re
from decimal import Decimal
from pathlib import Path

from grader.errors import InputError
from grader.lms.canvas.sheet import is_points_row
from grader.lms.exports.export import Export, scaled
from grader.lms.exports.gradebook import grades_by_person, read_maximum, write_csv
from grader.lms.sheets.roster import read_roster
from grader.lms.sheets.sheet import Sheet
from grader.lms.sheets.spelling import exact, squashed
from grader.model.hand_in import Lms
from grader.model.result import MAX_SCORE

_POINTS_POSSIBLE = "Points Possible"
_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_ASSIGNMENT = re.compile(r"(.*?) ?\(\d+\)", re.DOTALL)


def fill(export: Export, gradebook: Path | None, assignment: str | None) -> None:
    title = assignment or export.results.title
    rows = _from_gradebook(export, gradebook, title) if gradebook else _from_download(export, title)
    export.files["canvas-gradebook.csv"] = write_csv(rows)


def _from_download(export: Export, title: str) -> list[list[str]]:
    rows = [["Student", "ID", "Section", title], [_POINTS_POSSIBLE, "", "", str(MAX_SCORE)]]
    for grade in export.from_download(Lms.CANVAS, "Name the gradebook: grade export canvas FILE"):
        assert grade.origin
        rows.append([grade.name, grade.origin.number, "", scaled(grade, Decimal(MAX_SCORE))])
    export.remarks.append(f"No gradebook was named, so `{title}` is out of {MAX_SCORE}.")
    return rows


def _from_gradebook(export: Export, path: Path, assignment: str) -> list[list[str]]:
    roster = read_roster(path)
    sheet = roster.sheet
    if roster.lms is not Lms.CANVAS:
        raise InputError(f"{path}: is not a Canvas gradebook, which has Student, ID and Section")
    column = _assignment_column(sheet, assignment)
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
                scaled(grade, maximum),
            ]
            for person, grade in grades_by_person(roster, export)
        ),
    ]


def _assignment_column(sheet: Sheet, title: str) -> int:
    """Canvas heads an assignment's column `<title> (<number>)`."""
    columns = {
        index: match
        for index, heading in enumerate(sheet.header)
        if (match := _ASSIGNMENT.fullmatch(heading))
    }
    wanted = exact(title)
    found = [index for index, match in columns.items() if wanted in map(exact, match.group(0, 1))]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"`{match[0]}`" for match in columns.values()) or "none"
    problem = "several assignments are" if found else "no assignment is"
    raise InputError(
        f"{sheet.path}: {problem} called `{title}`. "
        f"Choose one with --assignment. There are: {choices}"
    )
