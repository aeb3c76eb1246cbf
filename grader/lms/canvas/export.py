"""Canvas: a CSV for the gradebook's import, with one assignment and only the graded students."""

import re
from decimal import Decimal
from pathlib import Path

from grader.errors import InputError
from grader.lms.canvas.download import ANONYMOUS
from grader.lms.canvas.sheet import is_points_row
from grader.lms.exports.export import Export, set_apart
from grader.lms.exports.gradebook import (
    Award,
    as_text,
    doubt_fall,
    find_awards,
    may_replace,
    read_maximum,
    shows,
    write_csv,
)
from grader.lms.sheets.columns import FIRST_NAME, LAST_NAME, NAME
from grader.lms.sheets.roster import read_roster
from grader.lms.sheets.sheet import Sheet
from grader.lms.sheets.spelling import exact, squashed
from grader.model.hand_in import Lms

_POINTS_POSSIBLE = "Points Possible"
_AFTER_THE_ID = ("SIS User ID", "SIS Login ID", "Section")
_ASSIGNMENT = re.compile(r"(.*?) ?\(\d+\)", re.DOTALL)


def fill(export: Export, gradebook: Path | None, assignment: str | None) -> None:
    if any(each.origin and each.name == ANONYMOUS for each in export.results.submissions):
        raise InputError(
            "This download is anonymous, and Canvas imports no grades while it hides the names. "
            "Enter those of grades.csv in SpeedGrader, or post the assignment and download again."
        )
    title = assignment or export.results.title
    rows = _from_gradebook(export, gradebook, title) if gradebook else _from_download(export, title)
    export.files["canvas-gradebook.csv"] = write_csv(rows)


def _from_download(export: Export, title: str) -> list[list[str]]:
    maximum, advice = f"{export.max_points:g}", "Name the gradebook: grade export canvas FILE"
    rows = [["Student", "ID", "Section", title], [_POINTS_POSSIBLE, "", "", maximum]]
    unchecked = (
        f"No gradebook was named. The grades are out of {maximum}, Canvas does not rescale them, "
        f"and they replace any grade or excuse that `{title}` has there. {advice}"
    )
    for submission in export.graded:
        export.doubt(submission, "no_gradebook", unchecked, lasts=False)
    for submission in export.from_download(Lms.CANVAS, advice):
        assert submission.origin
        if set_apart(submission):
            export.leave_out(submission, f"It has decisions about single people. {advice}")
            continue
        grade = as_text(Decimal(str(submission.points)))
        rows.append([submission.name, submission.origin.number, "", grade])
        export.send(submission, submission.origin.number, grade)
    return rows


def _from_gradebook(export: Export, path: Path, title: str) -> list[list[str]]:
    roster = read_roster(path)
    sheet = roster.sheet
    places = {squashed(heading): index for index, heading in enumerate(sheet.header)}
    if roster.lms is not Lms.CANVAS or not {"id", "section"} <= places.keys():
        raise InputError(f"{path}: is not a Canvas gradebook, which has names, ID and Section")
    column = _assignment_column(sheet, title)
    points_row = next((row for row in sheet.rows if is_points_row(sheet, row)), None)
    if points_row is None:
        raise InputError(f"{path}: has no row `{_POINTS_POSSIBLE}`. Export the gradebook again.")
    maximum = read_maximum(sheet, points_row, points_row.cells[column], export)
    export.remarks.append(f"The grades are for `{sheet.header[column]}`, out of {maximum}.")
    kept = {each: places[squashed(each)] for each in _AFTER_THE_ID if squashed(each) in places}
    rows = [
        ["Student", "ID", *kept, sheet.header[column]],
        [_POINTS_POSSIBLE, "", *[""] * len(kept), as_text(maximum)],
    ]
    awards = find_awards(roster, export)
    for award in awards:
        if award.points != award.submission.points:
            text = (
                f"{award.person.label} has points of their own. In a group assignment, Canvas "
                "gives everybody the same unless it is set to grade each student individually."
            )
            export.doubt(award.submission, "own_points", text)
        last = export.sent_before[award.person.number][-1:]
        if any(shows(award.person.row.cells[column], each.grade) for each in last):
            doubt_fall(award, award.scaled(maximum), [last[0].grade], export)
    for award in awards:
        person, grade = award.person, award.scaled(maximum)
        shown = [row.cells[column].strip() for row in roster.rows_of(person)]
        if not export.doubts.holds(award.submission) and _is_open(shown, award, grade, export):
            cells = (person.row.cells[index].strip() for index in kept.values())
            rows.append([_sortable_name(sheet, award), person.number, *cells, as_text(grade)])
            export.send(award.submission, person.number, as_text(grade))
    return rows


def _is_open(cells: list[str], award: Award, grade: Decimal, export: Export) -> bool:
    if any(cell.casefold() in ("ex", "excused", "entschuldigt") for cell in cells):
        export.leave_out(award.submission, f"{award.person.label} is excused in Canvas.")
        return False
    ours = [each.grade for each in export.sent_before[award.person.number]]
    return may_replace(cells, award, [grade, *ours], export)


def _sortable_name(sheet: Sheet, award: Award) -> str:
    """Every Canvas imports `Student`; `LastName` and `FirstName` only where that is turned on."""
    whole, last, first = (sheet.cell(award.person.row, c) for c in (NAME, LAST_NAME, FIRST_NAME))
    return whole or ", ".join(filter(None, (last, first)))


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
