"""What filling in an LMS's own sheet takes, whichever LMS it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from grader.errors import InputError
from grader.lms.exports.export import Export
from grader.lms.sheets.formulas import text_cell
from grader.lms.sheets.matching import Sender, match_senders
from grader.lms.sheets.roster import Person, Roster
from grader.lms.sheets.sheet import Row, Sheet
from grader.model.results_file import Submission

# Moodle's dash for "none" and a negative grade are no formulas, and must go back as they came.
_HARMLESS = re.compile(r"-|-\d+([.,]\d+)?")
_EITHER_WAY = re.compile(r"\d{1,3}[.,]\d{3}")
_MAXIMUM = re.compile(r"(\d{1,6}|\d{1,3}([.,' ])\d{3})(?:(?!\2)[.,](\d{1,5}))?")


def grades_by_person(roster: Roster, export: Export) -> list[tuple[Person, Submission]]:
    """Only sure matches. A hand-in without a score still counts as a rival for its person."""
    senders = [Sender(s.id, s.name, s.origin, s.student_ids) for s in export.results.submissions]
    matches = match_senders(roster, senders)
    if not any(match.people for match in matches.values()):
        raise InputError(
            f"{roster.sheet.path}: no hand-in matches anybody on it. "
            "Is it the sheet of another course or assignment?"
        )
    pairs = []
    for grade in export.graded:
        match = matches[grade.id]
        if match.doubt:
            export.left_out[grade.id] = match.doubt.text("en")
        else:
            pairs += [(person, grade) for person in match.people]
    present = {person.row.line for match in matches.values() for person in match.people}
    if absent := len(roster.people) - len(present):
        export.remarks.append(f"Without a hand-in, and given no grade: {absent} on the sheet.")
    return pairs


def read_maximum(sheet: Sheet, row: Row, text: str) -> Decimal:
    match = _MAXIMUM.fullmatch(" ".join(text.split()))
    if _EITHER_WAY.fullmatch(text.strip()):
        raise sheet.error(
            row, f"the maximum `{text}` could have decimals or thousands. Write it without either."
        )
    maximum = match and Decimal(re.sub(r"\D", "", match[1]) + "." + (match[3] or "0"))
    if not maximum:
        raise sheet.error(row, f"the maximum `{text}` is not a number above 0")
    return maximum


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """UTF-8 with a byte order mark and commas: what both an LMS and Excel read by default."""
    table = io.StringIO()
    csv.writer(table).writerows(
        [cell if _HARMLESS.fullmatch(cell) else text_cell(cell) for cell in row] for row in rows
    )
    return table.getvalue().encode("utf-8-sig")
