"""Moodle: the rows of the grading worksheet that change, and the feedback zip."""

import re
from pathlib import Path

from grader.lms.exports.awards import Award, find_awards
from grader.lms.exports.export import Export
from grader.lms.moodle.doubts import compare_with_grading
from grader.lms.moodle.worksheet import fill_in, read_worksheet
from grader.model.hand_in import Lms
from grader.model.results_file import Submission


def fill(export: Export, worksheet: Path | None) -> None:
    if worksheet:
        roster = read_worksheet(worksheet)
        awards = find_awards(roster, export)
        compare_with_grading(awards, export)
        in_groups = any(person.group for person in roster.people)
        pages = [(_folder(a, in_groups), a.submission) for a in fill_in(roster, awards, export)]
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
