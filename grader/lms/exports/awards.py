"""Who on an LMS's sheet gets which points. In doubt nobody does, and the hand-in is named."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from grader.errors import InputError
from grader.lms.exports.export import Export, set_apart
from grader.lms.sheets.matching import Directory, Sender, match_senders
from grader.lms.sheets.roster import Person, Roster
from grader.model.results_file import Submission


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
    """In the sheet's order, doubted or not. A hand-in without a grade still counts as a rival."""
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
