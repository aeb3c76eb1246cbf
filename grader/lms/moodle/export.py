"""Moodle: the rows of the grading worksheet that change, and the feedback zip.

Moodle leaves a row alone only if it is not in the file.
"""

import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from grader.config.times import read_time
from grader.errors import InputError
from grader.lms.exports.export import Export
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
from grader.lms.moodle import comment
from grader.lms.moodle.doubts import compare_with_grading, time_of
from grader.lms.moodle.sheet import CHANGEABLE, FEEDBACK, GRADE, GRADED_AT, MAXIMUM, SCALE
from grader.lms.sheets.columns import SUBMITTED
from grader.lms.sheets.roster import Roster, read_roster
from grader.lms.sheets.sheet import Sheet
from grader.model.hand_in import Lms
from grader.model.results_file import Submission

Changes = dict[int | None, str]
"""New cells by their column. None stands for a column that the sheet lacks."""


def _read_worksheet(path: Path) -> Roster:
    roster = read_roster(path)
    grade, maximum, scale = map(roster.sheet.index, (GRADE, MAXIMUM, SCALE))
    if roster.lms is not Lms.MOODLE:
        raise InputError(
            f"{path}: is not a Moodle grading worksheet in English or German, "
            "whose rows start like `Participant 4711`"
        )
    if scale is not None and maximum is None:
        raise InputError(f"{path}: the assignment is graded on a scale. Set it to points.")
    if grade is None or maximum is None:
        raise InputError(
            f"{path}: needs the columns `Grade` and `Maximum grade` (`Bewertung`, `Bestwertung`)"
        )
    return roster


def _fill_in(roster: Roster, awards: list[Award], export: Export) -> list[Award]:
    """Adds the file to the export, and returns the awards that Moodle will then have."""
    sheet = roster.sheet
    for award in awards:
        _doubt_fall(sheet, award, export)
    times = (read_time(sheet.cell(r, c)) for r in sheet.rows for c in (SUBMITTED, GRADED_AT))
    downloaded = max(filter(None, times), default=None)
    rows, given = [], []
    for award in awards:
        changes = None if export.doubts.holds(award.submission) else _changes(roster, award, export)
        if changes is not None:
            given.append(award)
        if changes:
            changes |= _readable_time(sheet, award, downloaded)
            cells = enumerate(award.person.row.cells)
            rows.append([changes.get(index, cell).strip() for index, cell in cells])
    if len(rows) < len(given):
        export.remarks.append(f"Already in Moodle, so not in the file: {len(given) - len(rows)}.")
    export.files["moodle-worksheet.csv"] = write_csv([sheet.header, *rows])
    return given


def _doubt_fall(sheet: Sheet, award: Award, export: Export) -> None:
    """Compares with the grade in Moodle, if an export of ours put it there."""
    row = award.person.row
    if shown := sheet.cell(row, GRADE):
        maximum = read_maximum(sheet, row, sheet.cell(row, MAXIMUM), export)
        ours = [each for each in _our_grades(sheet, award, maximum, export) if shows(shown, each)]
        last = [each.grade for each in export.sent_before[award.person.number][-1:]]
        # After an accepted fall, an old sheet still shows the grade from before it.
        if award.scaled(maximum) not in last:
            doubt_fall(award, award.scaled(maximum), ours[-1:], export)


def _our_grades(sheet: Sheet, award: Award, maximum: Decimal, export: Export) -> list[Decimal]:
    commented = comment.grade_in(sheet.cell(award.person.row, FEEDBACK), maximum)
    recorded = [each.grade for each in export.sent_before[award.person.number]]
    return recorded if commented is None else [commented]


def _changes(roster: Roster, award: Award, export: Export) -> Changes | None:
    """None if the row must stay as it is, and empty if it already is as it should be."""
    sheet, person, row = roster.sheet, award.person, award.person.row
    if sheet.cell(row, CHANGEABLE).casefold() in ("no", "nein"):
        # Moodle would skip it without a word.
        export.leave_out(award.submission, f"The grade of {person.label} is locked in Moodle.")
        return None
    maximum = read_maximum(sheet, row, sheet.cell(row, MAXIMUM), export)
    grade, old = min(award.scaled(maximum), maximum), sheet.cell(row, GRADE)
    feedback = sheet.index(FEEDBACK)
    stored = "" if feedback is None else row.cells[feedback]
    ours = _our_grades(sheet, award, maximum, export)
    shown = (sheet.cell(each, GRADE) for each in roster.rows_of(person))
    if not may_replace([c for c in shown if not c.startswith("-")], award, [grade, *ours], export):
        return None
    if grade < award.scaled(maximum):
        export.remarks.append(f"{person.label} gets {as_text(maximum)}: Moodle takes no more.")
    export.send(award.submission, person.number, as_text(grade), time_of(person))
    new = comment.new_comment(stored, award, export.results.lang)
    # The sheet shows a rounded grade, so only what we sent tells whether Moodle has this very one.
    is_there = shows(old, grade) and (grade in ours or grade == round(grade, 2))
    if is_there and (feedback is None or comment.reads_the_same(stored, new)):
        return {}
    return {sheet.index(GRADE): as_text(grade), feedback: new}


def _readable_time(sheet: Sheet, award: Award, downloaded: datetime | None) -> Changes:
    """Moodle skips a row whose record is newer than this cell, or whose cell PHP cannot read.

    PHP reads neither a German date nor the dash of a record without a grade. The dash becomes the
    latest time in the sheet: nothing before that can be news, and anything later is still safe.
    """
    shown = sheet.cell(award.person.row, GRADED_AT)
    moment = read_time(shown) if shown else downloaded
    return {sheet.index(GRADED_AT): f"{moment:%Y-%m-%d %H:%M}"} if moment else {}


def fill(export: Export, worksheet: Path | None) -> None:
    if worksheet:
        roster = _read_worksheet(worksheet)
        awards = find_awards(roster, export)
        compare_with_grading(awards, export)
        in_groups = any(person.group for person in roster.people)
        pages = [(_folder(a, in_groups), a.submission) for a in _fill_in(roster, awards, export)]
    else:
        export.remarks.append("No worksheet was named, so there is feedback but no grades.")
        graded = export.from_download(Lms.MOODLE, "Name the worksheet: grade export moodle FILE")
        pages = [(_own_folder(submission), submission) for submission in graded]
        for submission in graded:
            export.send(submission)
    for hand_in_id in sorted({submission.id for folder, submission in pages if not folder}):
        export.remarks.append(f"Moodle has no address for a page of {hand_in_id}. Send it by hand.")
    export.add_feedback_zip("moodle-feedback.zip", [page for page in pages if page[0]])


def _own_folder(submission: Submission) -> str:
    """Moodle looks a folder's number up among the groups or the participants, as it made it."""
    origin = submission.origin
    return origin.folders[0] if origin and origin.lms is Lms.MOODLE and origin.number else ""


def _folder(award: Award, in_groups: bool) -> str:
    """In a group assignment, a participant's number would be taken for that of another group."""
    if in_groups:
        return "" if award.is_partner else _own_folder(award.submission)
    origin, person = award.submission.origin, award.person
    if origin and origin.number == person.number and (folder := _own_folder(award.submission)):
        return folder
    name = " ".join(re.sub(r"[^\w' -]|_", " ", person.name).split())[:80] or "Participant"
    return f"{name}_{person.number}_assignsubmission_file_"
