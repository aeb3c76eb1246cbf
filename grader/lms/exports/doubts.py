"""Which doubts hold a hand-in back from an export, and which a person has accepted."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from grader.model.result import Published
from grader.model.results_file import Submission

LOWER = "below_published"
OUT_OF_DATE = "out_of_date"
_DIGITS = 16


@dataclass(frozen=True)
class Doubt:
    code: str
    """Names the cause, for `--accept`."""
    text: str
    stays_accepted: bool = True
    """False where a later export could not see that the facts have changed."""

    def fingerprint(self, submission: Submission) -> str:
        """An acceptance lasts while the doubt, the sources and the points are the same."""
        points = [submission.points, *(member.points for member in submission.members)]
        about = ascii((self.code, self.text, submission.digest, points))
        return hashlib.sha256(about.encode()).hexdigest()[:_DIGITS]


@dataclass
class Doubts:
    anyway: bool = False
    to_accept: frozenset[str] = frozenset()
    """Codes, and ids or names of hand-ins, in lower case."""
    accepted_before: set[tuple[str, str]] = field(default_factory=set)
    """Pairs of a hand-in's id and a fingerprint, like `accepted`."""

    def __post_init__(self) -> None:
        self.open: dict[str, list[Doubt]] = defaultdict(list)
        """By hand-in id."""
        self.accepted: dict[tuple[str, str], Doubt] = {}
        self.codes: dict[str, set[str]] = defaultdict(set)
        """By hand-in id, those of all its doubts, open or not."""
        self.unused = set(self.to_accept) - {OUT_OF_DATE}

    def add(self, submission: Submission, doubt: Doubt) -> None:
        key = submission.id, doubt.fingerprint(submission)
        names = {each.casefold() for each in (doubt.code, submission.id, submission.name) if each}
        self.codes[submission.id].add(doubt.code)
        self.unused -= names
        if doubt.stays_accepted and key in self.accepted_before:
            return
        if names & self.to_accept:
            self.accepted[key] = doubt
        elif doubt not in self.open[submission.id]:
            self.open[submission.id].append(doubt)

    def holds(self, submission: Submission) -> bool:
        return not self.anyway and bool(self.open.get(submission.id))


def doubts_of(submission: Submission, published: Published | None) -> Iterator[Doubt]:
    """Those that need no LMS's sheet: each reason for a look, and each fall in points."""
    for text, code in zip_longest(submission.needs_a_look, submission.look_codes):
        yield Doubt(code or "needs_a_look", text)
    if published is None:
        return
    whole = published.points, submission.points
    pairs: list[tuple[str, float | None, float | None]] = [("It", *whole)]
    for member in submission.members:
        if (own := (published.members.get(member.key), member.points)) != whole:
            pairs.append((member.name or member.student_id, *own))
    for who, sent, points in pairs:
        if sent is not None and points is not None and points < sent:
            yield Doubt(LOWER, f"{who} would get {points:g} points, but {sent:g} were published.")
