"""What filling in an LMS's own sheet takes, whichever LMS it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from grader.errors import InputError
from grader.lms.exports.doubts import LOWER
from grader.lms.exports.export import Export, set_apart
from grader.lms.sheets.formulas import text_cell
from grader.lms.sheets.matching import Directory, Sender, match_senders
from grader.lms.sheets.roster import Person, Roster
from grader.lms.sheets.sheet import Row, Sheet
from grader.model.result import MAX_SCORE
from grader.model.results_file import Submission

# A dash for "none" and a negative grade are no formulas, and must go back as they came.
_HARMLESS = re.compile(r"-|-\d+([.,]\d+)?")
_EITHER_WAY = re.compile(r"\d{1,3}[.,]\d{3}")
_NUMBER = re.compile(r"(\d{1,6}|\d{1,3}([.,' ])\d{3})(?:(?!\2)[.,](\d{1,5}))?")


@dataclass(frozen=True)
class Award:
    person: Person
    submission: Submission
    points: float
    """On the course's scale. A decision about this person alone may set them apart."""
    comment: str = ""
    """For this person alone."""
    is_partner: bool = False

    def scaled(self, maximum: Decimal) -> Decimal:
        return scaled(self.points, self.submission.max_points, maximum)


def scaled(points: float | Decimal, out_of: float | Decimal, maximum: Decimal) -> Decimal:
    """Five decimals are what Moodle stores; fewer could lift a score over the pass mark."""
    exact = Decimal(str(points)) * maximum / Decimal(str(out_of))
    return exact.quantize(Decimal("0.00001"), ROUND_HALF_UP)


def find_awards(roster: Roster, export: Export) -> list[Award]:
    """Who gets which points, in the sheet's order. A hand-in without a grade is still a rival."""
    senders = [Sender(s.id, s.name, s.origin, s.student_ids) for s in export.results.submissions]
    matches, directory = match_senders(roster, senders), Directory(roster)
    present = {person.row.line for match in matches.values() for person in match.people}
    if not present:
        raise InputError(
            f"{roster.sheet.path}: no hand-in matches anybody on it. "
            "Is it the sheet of another course or assignment?"
        )
    awards: list[Award] = []
    for submission in export.graded:
        match = matches[submission.id]
        if match.doubt:
            export.leave_out(submission, match.doubt.text("en"))
        else:
            awards += _of_one(submission, match.people, directory, present, export)
    for award in awards:
        if twins := roster.repeats.get(award.person.row.line):
            lines = ", ".join(str(row.line) for row in (award.person.row, *twins))
            text = f"{award.person.label} stands on the sheet more than once, in lines {lines}."
            export.doubt(award.submission, "listed_twice", text)
    present |= {award.person.row.line for award in awards}
    if absent := len(roster.people) - len(present):
        export.remarks.append(f"Without a hand-in, and given no grade: {absent} on the sheet.")
    return sorted(awards, key=lambda award: award.person.row.line)


def _of_one(
    submission: Submission,
    people: tuple[Person, ...],
    directory: Directory,
    taken: set[int],
    export: Export,
) -> list[Award]:
    assert submission.points is not None
    awards = {each.row.line: Award(each, submission, submission.points) for each in people}
    for member in set_apart(submission):
        person = directory.listed_as(member.student_id, member.name)
        line = person.row.line if person else None
        is_right = line not in taken if member.is_partner else line in awards
        if person and is_right and member.points is not None:
            award = Award(person, submission, member.points, member.comment, member.is_partner)
            awards[person.row.line] = award
            taken.add(person.row.line)
        else:
            who = member.name or member.student_id
            export.leave_out(submission, f"{who} has a decision of their own, but no sure row.")
            if not member.is_partner:
                return []
    return list(awards.values())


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
