"""What the worksheet says about a hand-in that grading did not know."""

from collections.abc import Iterator
from datetime import datetime

from grader.config.times import read_time
from grader.lms.exports.export import Export
from grader.lms.exports.gradebook import Award
from grader.lms.sheets.matching import Match
from grader.lms.sheets.roster import Person
from grader.model.hand_in import Lms
from grader.model.results_file import Submission

_Found = Iterator[tuple[str, str]]
"""Each doubt's code and text."""
_AS_ROSTER = "Grade with this worksheet as course.roster."


def compare_with_grading(awards: list[Award], export: Export) -> None:
    # The download is no newer than the last time that grading met new sources in it.
    seen = (export.first_seen.get(s.id) for s in export.results.submissions if _is_downloaded(s))
    downloaded = max(filter(None, (read_time(t or "", export.zone) for t in seen)), default=None)
    senders: dict[str, list[Person]] = {}
    for award in awards:
        if not award.is_partner:
            senders.setdefault(award.submission.id, []).append(award.person)
    for submission in export.graded:
        if people := senders.get(submission.id):
            found = [*_marks(submission, Match(tuple(people)))]
            for person in people:
                found += _times(submission, person, downloaded, export)
            for code, text in found:
                export.doubt(submission, code, text)


def time_of(person: Person) -> str:
    """Their time of handing in, the same in each of the sheet's languages. Empty without one."""
    shown = read_time(person.submitted)
    return f"{shown:%Y-%m-%d %H:%M}" if shown else ""


def _is_downloaded(submission: Submission) -> bool:
    origin = submission.origin
    return bool(origin and origin.lms is Lms.MOODLE and origin.number)


def _marks(submission: Submission, match: Match) -> _Found:
    if "draft" in match.marks and "draft" not in submission.lms_marks:
        yield "draft", "The worksheet shows a draft that was never submitted."
    if submission.override is not None or submission.is_penalty_decided:
        return
    is_late, was_late = "late" in match.marks, "late" in submission.lms_marks
    if is_late and not (was_late or submission.late_note or submission.concessions):
        yield "late", f"The worksheet shows it as late, which grading did not know. {_AS_ROSTER}"
    elif was_late and submission.late_penalty and not is_late:
        yield "not_late", f"It has a late penalty, but the worksheet shows it on time. {_AS_ROSTER}"


def _times(
    submission: Submission, person: Person, downloaded: datetime | None, export: Export
) -> _Found:
    if not (shown := read_time(person.submitted)):
        return
    graded = [read_time(submission.submitted or "")]
    # The sheet's clock is the downloader's. One that runs ahead of ours proves nothing.
    if _is_downloaded(submission) and shown < datetime.now(export.zone).replace(tzinfo=None):
        graded.append(downloaded)
    if any(shown > each for each in graded if each):
        text = (
            f"The worksheet shows a later submission ({time_of(person)}) than the one that was "
            "graded. Download and grade it again."
        )
        if not export.zone:
            text += " If grading ran in another time zone than the sheet's, set course.timezone."
        yield "later_submission", text
    # With a time on the roster, grading has looked for this already.
    for last in () if submission.submitted else export.sent_before[person.number][-1:]:
        if last.submitted == time_of(person) and last.digest != submission.digest:
            yield (
                "same_time",
                "The sources are new since the last export, but the worksheet's time of handing "
                "in is the same. Download the worksheet again.",
            )
