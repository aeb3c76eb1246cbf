"""Moodle: the TA's own grading worksheet filled in, and the feedback zip."""

import html
import re
from pathlib import Path

from grader.errors import InputError
from grader.lms.exports.export import Export, scaled
from grader.lms.exports.feedback import leading_mistake, summary
from grader.lms.exports.gradebook import grades_by_person, read_maximum, write_csv
from grader.lms.moodle.sheet import CHANGEABLE, FEEDBACK, GRADE, MAXIMUM, SCALE
from grader.lms.sheets.roster import Person, Roster, read_roster
from grader.lms.sheets.sheet import Row, Sheet
from grader.messages import LANGS, translate
from grader.model.hand_in import Lms
from grader.model.results_file import ResultsFile, Submission

_SIGN_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "=+-@"}


def fill(export: Export, worksheet: Path | None) -> None:
    if worksheet:
        roster = _read_worksheet(worksheet)
        pairs = _unlocked(roster.sheet, grades_by_person(roster, export), export)
        export.files["moodle-worksheet.csv"] = _filled_in(roster, pairs, export.results)
        folders = [(_folder(person), grade) for person, grade in pairs]
    else:
        folders = _folders_of_download(export)
    export.add_feedback_zip("moodle-feedback.zip", folders)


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


def _unlocked(
    sheet: Sheet, pairs: list[tuple[Person, Submission]], export: Export
) -> list[tuple[Person, Submission]]:
    """Moodle would skip a locked grade without a word."""
    unlocked = []
    for person, grade in pairs:
        if sheet.cell(person.row, CHANGEABLE).casefold() in ("no", "nein"):
            export.left_out[grade.id] = f"The grade of {person.label} is locked in Moodle."
        else:
            unlocked.append((person, grade))
    return unlocked


def _filled_in(
    roster: Roster, pairs: list[tuple[Person, Submission]], results: ResultsFile
) -> bytes:
    """Other rows go back as they came, since an emptied comment would erase the stored one."""
    sheet = roster.sheet
    filled = {person.row.line: _row(sheet, person.row, grade, results) for person, grade in pairs}
    rows = (filled.get(person.row.line, person.row.cells) for person in roster.people)
    return write_csv([sheet.header, *([cell.strip() for cell in row] for row in rows)])


def _row(sheet: Sheet, row: Row, grade: Submission, results: ResultsFile) -> tuple[str, ...]:
    maximum = read_maximum(sheet, row, sheet.cell(row, MAXIMUM))
    # With a point, since Moodle reads that in every language.
    new = {sheet.index(GRADE): scaled(grade, maximum)}
    if (index := sheet.index(FEEDBACK)) is not None:
        new[index] = _comment(row.cells[index], grade, results)
    return tuple(new.get(index, cell) for index, cell in enumerate(row.cells))


def _comment(stored: str, grade: Submission, results: ResultsFile) -> str:
    """What a TA typed in Moodle stays. The guillemets show which part an earlier export wrote."""
    labels = "|".join(re.escape(translate("export.comment_label", lang)) for lang in LANGS)
    typed = re.sub(rf"\s*(?:{labels})\s*«[^»]*»", "", stored).strip()
    text = " ".join([*summary(grade, results), *leading_mistake(grade)])
    return f"{typed} {translate('export.comment_label', results.lang)} «{_as_html(text)}»".strip()


def _as_html(text: str) -> str:
    markup = html.escape(re.sub("[«»]", '"', text), quote=False).replace("\n", "<br>")
    # After a semicolon, `text_cell` would put an apostrophe before these signs.
    return re.sub(r'(?<=;)[ "=+\-@]+', lambda run: run[0].translate(_SIGN_ENTITIES), markup)


def _folder(person: Person) -> str:
    """Moodle goes by the number, which it looks for after the first underscore."""
    name = " ".join(re.sub(r"[^\w' -]|_", " ", person.name).split())[:80] or "Participant"
    return f"{name}_{person.number}_assignsubmission_file_"


def _folders_of_download(export: Export) -> list[tuple[str, Submission]]:
    export.remarks.append("No worksheet was named, so there is feedback but no grades.")
    folders = []
    for grade in export.from_download(Lms.MOODLE, "Name the worksheet: grade export moodle FILE"):
        if grade.origin and not grade.origin.is_group and len(grade.student_ids) < 2:
            folders += [(folder, grade) for folder in grade.origin.folders]
        else:
            export.left_out[grade.id] = "It takes the worksheet to tell whom this goes to."
    return folders
