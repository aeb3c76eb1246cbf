"""What people and the calendar decided about a hand-in, and the points that come of it."""

from dataclasses import dataclass, replace

from grader.messages import Message


@dataclass(frozen=True)
class CriterionMark:
    name: str
    max_points: float
    points: float | None = None
    """None until a person has marked it."""


@dataclass(frozen=True)
class Deduction:
    name: str
    points: float
    """How many are taken off."""
    text: str


@dataclass(frozen=True)
class LineComment:
    """A tutor's words on one line of the sources that were graded."""

    path: str
    line: int
    text: str
    author: str = ""


@dataclass(frozen=True)
class Member:
    """Somebody on the roster whom a hand-in counts for, and what was decided for them alone."""

    name: str
    student_id: str
    is_partner: bool = False
    """They uploaded nothing, and the LMS does not connect them with this hand-in."""
    override: float | None = None
    adjust: float = 0.0
    comment: str = ""
    """For this person only, so never on the page that the group shares."""
    reason: str = ""
    at_least: float | None = None

    @property
    def key(self) -> str:
        """What the store knows them by."""
        return self.student_id or self.name


@dataclass(frozen=True)
class Terms:
    """What the course decided about a hand-in, whatever its code does."""

    late_penalty: float = 0.0
    """In percent of what was earned."""
    late_note: Message | None = None
    concessions: tuple[Message, ...] = ()
    """A mailed version that counts, an extension, and a penalty that was waived or lowered."""
    extension: str = ""
    """The hand-in's own deadline, in ISO 8601."""
    submitted: str = ""
    """The time of handing in, as the roster has it."""
    lms_marks: tuple[str, ...] = ()
    """Which of "draft" and "late" the roster says."""
    is_penalty_decided: bool = False
    """A person has set the late penalty."""
    override: float | None = None
    """A score that replaces tasks, criteria and late penalty."""
    criteria: tuple[CriterionMark, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    adjust: float = 0.0
    at_least: float | None = None
    """Points that a regrade does not take away."""
    comment: str = ""
    """A TA's words to the student."""
    line_comments: tuple[LineComment, ...] = ()
    correction: str = ""
    """If a corrected copy was graded, the unified diff that leads to it."""
    upload_digest: str = ""
    """The digest of the hand-in as it came, where other sources were graded in its place."""

    # The rest is for TAs only.
    reason: str = ""
    flags: tuple[Message, ...] = ()
    """Why a TA should look at it."""
    student_ids: tuple[str, ...] = ()
    """The roster's ids of whoever handed it in."""
    members: tuple[Member, ...] = ()
    other_files: tuple[str, ...] = ()
    """The paths of what was handed in beside the sources."""
    tutor: str = ""
    reviewed: bool = False
    is_settled: bool = False
    """A person has decided about these very sources, so their findings need no further look."""

    def for_student(self) -> "Terms":
        return replace(
            self,
            reason="",
            flags=(),
            student_ids=(),
            members=(),
            other_files=(),
            tutor="",
            reviewed=False,
        )


@dataclass(frozen=True)
class LedgerLine:
    label: Message
    points: float | None
    """Signed. None for a criterion that is not marked yet."""
    max_points: float | None = None


@dataclass(frozen=True)
class Ledger:
    """A hand-in's grade on the course's own scale."""

    points: float | None
    """None while it is not graded, or a criterion is not marked."""
    max_points: float
    lines: tuple[LedgerLine, ...] = ()
    """They add up to `points`, but for rounding. Students may see them all."""
    member_points: tuple[float | None, ...] = ()
    """For each of `Terms.members`. For TAs only."""
