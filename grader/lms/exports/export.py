"""One export in the making: the results that it reads, its files, and what is not in them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.decoding import read_bytes
from grader.errors import InputError
from grader.files import zipped
from grader.lms.exports.doubts import Doubt, Doubts, doubts_of
from grader.model.hand_in import Lms
from grader.model.result import MAX_SCORE, Published
from grader.model.results_file import FILE_NAME, FORMAT, MemberEntry, ResultsFile, Submission

_STUDENT_PAGE = re.compile(r"students/[\w~.-]+\.html")
_MAX_BYTES, _MAX_PAGE_BYTES = 500_000_000, 20_000_000


class _Versioned(msgspec.Struct):
    format: int


class Sent(NamedTuple):
    """What one person's row on an LMS's sheet was filled in with, and for which upload."""

    grade: Decimal
    digest: str = ""
    submitted: str = ""


@dataclass
class Export:
    """Nothing is sent of a hand-in with an open doubt, so all doubts are raised first."""

    reports: Path
    results: ResultsFile
    first_seen: Mapping[str, str]
    """By hand-in id, when its sources were first graded."""
    doubts: Doubts = field(default_factory=Doubts)
    published: Mapping[str, Published] = field(default_factory=dict)
    replace_grades: bool = False
    zone: tzinfo | None = None
    """The course's, which is that of the times on an LMS's sheet."""
    files: dict[str, bytes] = field(default_factory=dict)
    sent_before: dict[str, list[Sent]] = field(default_factory=lambda: defaultdict(list))
    """By recipient, from earlier exports to this LMS. The oldest first."""
    sent: list[tuple[Submission, str, str, str]] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """By hand-in id, the causes that no acceptance can mend."""
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    translations: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        submissions = self.results.submissions
        self.graded = [each for each in submissions if each.points is not None]
        self.max_points = scale_of(self.results)
        for each in submissions:
            if each.score is None:
                self.leave_out(each, f"Not graded. {self.in_english(each.cause or '')}")
            elif each.points is None:
                unmarked = ", ".join(entry.label for entry in each.ledger if entry.points is None)
                self.leave_out(each, f"Incomplete. A criterion is not marked: {unmarked}.")
            else:
                for doubt in doubts_of(each, self.published.get(each.id)):
                    self.doubts.add(each, doubt)

    def in_english(self, text: str) -> str:
        """What `results` tells TAs in the course's language, for the terminal."""
        return self.translations.get(text, text)

    def leave_out(self, submission: Submission, cause: str) -> None:
        self.left_out[submission.id] = f"{self.left_out.get(submission.id, '')} {cause}".strip()

    def doubt(self, submission: Submission, code: str, text: str, *, lasts: bool = True) -> None:
        assert not self.sent
        self.doubts.add(submission, Doubt(code, text, lasts))

    def send(
        self, submission: Submission, recipient: str = "", grade: str = "", submitted: str = ""
    ) -> None:
        """Where a sheet is filled in, `recipient` is the person's number on it."""
        assert not self.doubts.holds(submission)
        self.sent.append((submission, recipient, grade, submitted))

    def name_people_set_apart(self, submission: Submission) -> None:
        """For an export that addresses a hand-in, and not its people."""
        for member in set_apart(submission):
            points = "no points" if member.points is None else f"{member.points:g} points"
            self.warnings.append(
                f"Enter by hand: {member.name or member.student_id} has {points} for "
                f"{submission.id}, by a decision of their own. {member.comment}".strip()
            )

    def from_download(self, lms: Lms, otherwise: str) -> list[Submission]:
        """The hand-ins from `lms` that may go out. `otherwise` says what others would take."""
        own = {s.id for s in self.results.submissions if s.origin and s.origin.lms is lms}
        if not own:
            raise InputError(f"These hand-ins are not a download from this LMS. {otherwise}")
        for each in self.graded:
            if each.id not in own:
                self.leave_out(each, f"It is not part of the download. {otherwise}")
        return [each for each in self.graded if each.id in own and not self.doubts.holds(each)]

    def add_feedback_zip(self, name: str, folders: Iterable[tuple[str, Submission]]) -> None:
        """Each student's page, in the folder by which the LMS knows whose it is."""
        pages = {f"{folder}/report.html": self._page(each) for folder, each in folders}
        self.files[name] = zipped(pages)

    def _page(self, submission: Submission) -> bytes:
        page = self.reports / submission.report
        if not _STUDENT_PAGE.fullmatch(submission.report) or page.is_symlink():
            raise InputError(
                f"{page}: is not a student's page, so it is not exported. Grade again."
            )
        return read_bytes(page, _MAX_PAGE_BYTES)


def scale_of(results: ResultsFile) -> float:
    return max((each.max_points for each in results.submissions), default=MAX_SCORE)


def set_apart(submission: Submission) -> list[MemberEntry]:
    """The people who do not simply get what the LMS would give everybody behind this hand-in."""
    return [
        member
        for member in submission.members
        if member.is_partner or member.comment or member.points != submission.points
    ]


def read_results(reports: Path) -> ResultsFile:
    path = reports / FILE_NAME
    data = read_bytes(path, _MAX_BYTES)
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > FORMAT:
            raise InputError(f"{path}: has format {version}, which needs a newer maze-grader")
        return msgspec.json.decode(data, type=ResultsFile)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not as `grade` writes it ({error}). Grade again.") from error
