"""Moodle: the rows of the grading worksheet that change, and the feedback zip."""

import re
from datetime import datetime
from pathlib import Path

from grader.config.times import read_time
from grader.errors import InputError
from grader.lms.exports.awards import Award, find_awards
from grader.lms.exports.export import Export
from grader.lms.moodle.worksheet import fill_in, read_worksheet
from grader.model.hand_in import Lms
from grader.model.results_file import Submission


def fill(export: Export, worksheet: Path | None) -> None:
    if worksheet:
        roster = read_worksheet(worksheet)
        awards = find_awards(roster, export)
        _check_for_later_submissions(worksheet, awards, export)
        in_groups = any(person.group for person in roster.people)
        pages = [
            (_folder(a, in_groups), a.submission) for a in fill_in(roster.sheet, awards, export)
        ]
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


def _check_for_later_submissions(worksheet: Path, awards: list[Award], export: Export) -> None:
    """The download is no newer than the last time that grading met new sources in it."""
    seen = (export.first_seen.get(s.id) for s in export.results.submissions if _own_folder(s))
    downloaded = max(filter(None, (read_time(t or "", export.zone) for t in seen)), default=None)
    now, later = datetime.now(export.zone).replace(tzinfo=None), {}
    for award in awards:
        shown = read_time(award.person.submitted)
        if shown is None or award.is_partner:
            continue
        graded = [read_time(award.submission.submitted or "")]
        # The sheet's clock is the downloader's. One that runs ahead of ours proves nothing.
        if _own_folder(award.submission) and shown < now:
            graded.append(downloaded)
        if any(shown > each for each in graded if each):
            later[award.submission.id] = f"{award.submission.id} ({shown:%Y-%m-%d %H:%M})"
    if later:
        more = f" and {len(later) - 10} more" if len(later) > 10 else ""
        listed = ", ".join([*later.values()][:10]) + more
        problem = f"{worksheet}: shows a later submission than the one that was graded: {listed}."
        if not export.zone:
            problem += " If grading ran in another time zone than the sheet's, set course.timezone."
        if not export.anyway:
            raise InputError(f"{problem} Download and grade them again, or add --anyway.")
        export.warnings.append(problem)
