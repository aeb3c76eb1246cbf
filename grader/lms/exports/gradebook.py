"""What filling in an LMS's own sheet takes, whichever LMS it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from grader.lms.exports.awards import Award
from grader.lms.exports.doubts import LOWER
from grader.lms.exports.export import Export
from grader.lms.sheets.formulas import text_cell
from grader.lms.sheets.sheet import Row, Sheet
from grader.model.result import MAX_SCORE

# A dash for "none" and a negative grade are no formulas, and must go back as they came.
_HARMLESS = re.compile(r"-|-\d+([.,]\d+)?")
_EITHER_WAY = re.compile(r"\d{1,3}[.,]\d{3}")
_NUMBER = re.compile(r"(\d{1,6}|\d{1,3}([.,' ])\d{3})(?:(?!\2)[.,](\d{1,5}))?")


def read_number(text: str) -> Decimal | None:
    """With a decimal point or comma, and as many decimals as it is written with."""
    match = _NUMBER.fullmatch(" ".join(text.split()))
    return Decimal(re.sub(r"\D", "", match[1]) + "." + (match[3] or "0")) if match else None


def read_maximum(sheet: Sheet, row: Row, text: str, export: Export) -> Decimal:
    if _EITHER_WAY.fullmatch(text.strip()):
        raise sheet.error(
            row, f"the maximum `{text}` could have decimals or thousands. Write it without either."
        )
    if not (maximum := read_number(text)):
        raise sheet.error(row, f"the maximum `{text}` is not a number above 0")
    if export.max_points not in (MAX_SCORE, float(maximum)):
        remark = f"The course's {export.max_points:g} points were scaled to {as_text(maximum)}."
        export.remarks += [] if remark in export.remarks else [remark]
    return maximum


def as_text(number: Decimal) -> str:
    """With a point, since the LMSs read that in every language."""
    return f"{number.normalize():f}"


def shows(cell: str, grade: Decimal) -> bool:
    """An LMS shows a grade with two decimals, unless it is set to more."""
    shown = read_number(cell)
    if shown is None:
        return False
    step = min(Decimal("0.01"), Decimal(1).scaleb(int(shown.as_tuple().exponent)))
    return grade.quantize(step, ROUND_HALF_UP) == shown


def doubt_fall(award: Award, grade: Decimal, earlier: Iterable[Decimal], export: Export) -> None:
    """Finds a fall that the hand-in's record lacks, as when another clone made the last export."""
    highest = max(earlier, default=grade)
    if grade < highest and LOWER not in export.doubts.codes[award.submission.id]:
        text = f"would get the grade {as_text(grade)}, but {as_text(highest)} was published."
        export.doubt(award.submission, LOWER, f"{award.person.label} {text}")


def may_replace(
    cells: Iterable[str], award: Award, ours: Sequence[Decimal], export: Export
) -> bool:
    """A grade that no export of ours accounts for is a person's, and stays."""
    typed = next((c for c in cells if c and not any(shows(c, grade) for grade in ours)), None)
    if typed is None:
        return True
    found = f"{award.person.label} has the grade {typed}, which no export from here gave"
    if export.replace_grades:
        export.remarks.append(f"{found}. It is replaced.")
    else:
        export.leave_out(award.submission, f"{found}. It is kept; --replace-grades replaces it.")
    return export.replace_grades


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """UTF-8 with a byte order mark and commas: what both an LMS and Excel read by default."""
    table = io.StringIO()
    csv.writer(table).writerows(
        [cell if _HARMLESS.fullmatch(cell) else text_cell(cell) for cell in row] for row in rows
    )
    return table.getvalue().encode("utf-8-sig")
