"""The schema of results.json, for writing and for reading. The fields: docs/tutor/reports.md.

A field that is added needs a default, so that the files of earlier releases still open.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from grader.messages import Lang
from grader.model.finding import Place, Severity
from grader.model.hand_in import Origin
from grader.model.result import MAX_SCORE, Absentee, Status
from grader.model.terms import Deduction, LineComment

FORMAT = 1
FILE_NAME = "results.json"
Score = Annotated[float, Meta(ge=0, le=MAX_SCORE)]
Points = Annotated[float, Meta(ge=0)]


class FindingEntry(Struct, frozen=True, kw_only=True):
    code: str
    severity: Severity
    title: str
    message: str
    hint: str | None = None
    detail: str = ""
    maze: str | None = None
    ta_message: str | None = None
    places: tuple[Place, ...] = ()
    task: str | None = None
    test: str | None = None

    @property
    def case(self) -> str | None:
        return self.test or self.maze


class CaseEntry(Struct, frozen=True):
    name: str
    group: str
    hidden: bool
    verdict: str
    walks: int
    points: float
    max_points: float


class TestEntry(Struct, frozen=True):
    __test__ = False

    name: str
    hidden: bool
    verdict: str
    points: float
    max_points: float


class TaskEntry(Struct, frozen=True):
    """Points are on the course's own scale, before late penalty and people's decisions."""

    name: str
    kind: str
    points: float
    max_points: float
    tests: tuple[TestEntry, ...]


class FixEntry(Struct, frozen=True):
    diff: str
    score: float


class LedgerEntry(Struct, frozen=True):
    label: str
    points: float | None
    max_points: float | None


class MemberEntry(Struct, frozen=True):
    name: str
    student_id: str
    is_partner: bool
    points: Points | None
    comment: str

    @property
    def key(self) -> str:
        return self.student_id or self.name


class Submission(Struct, frozen=True, kw_only=True):
    id: str
    name: str = ""
    student_ids: tuple[str, ...] = ()
    language: str | None = None
    status: Status
    score: Score | None
    max_score: float = MAX_SCORE
    passed: bool | None = None
    earned: Score | None = None
    late_penalty: float = 0.0
    late_note: str | None = None
    override: Score | None = None
    override_reason: str = ""
    comment: str = ""
    cause: str | None = None
    earlier_score: Score | None = None
    notes: tuple[str, ...] = ()
    needs_a_look: tuple[str, ...] = ()
    look_codes: tuple[str, ...] = ()
    digest: str = ""
    entry: str | None = None
    origin: Origin | None = None
    report: str
    ta_report: str = ""
    findings: tuple[FindingEntry, ...] = ()
    mazes: tuple[CaseEntry, ...] = ()
    tasks: tuple[TaskEntry, ...] = ()
    suggested_fix: FixEntry | None = None
    points: Points | None = None
    max_points: Points = 0
    ledger: tuple[LedgerEntry, ...] = ()
    criteria: dict[str, float | None] = {}
    deductions: tuple[Deduction, ...] = ()
    adjust: float = 0.0
    line_comments: tuple[LineComment, ...] = ()
    correction: str | None = None
    concessions: tuple[str, ...] = ()
    submitted: str | None = None
    lms_marks: tuple[str, ...] = ()
    is_penalty_decided: bool = False
    members: tuple[MemberEntry, ...] = ()
    tutor: str = ""
    reviewed: bool = False
    published_points: Points | None = None

    def __post_init__(self) -> None:
        if not self.max_points:  # In a file without a scale, the score is the grade.
            force_setattr(self, "points", self.score)
            force_setattr(self, "max_points", MAX_SCORE)
        if self.mazes and not self.tasks:  # In a file from before there were tasks.
            worth = self.max_points - sum(entry.max_points or 0 for entry in self.ledger[1:])
            scale = worth / MAX_SCORE
            tests = tuple(
                TestEntry(m.name, m.hidden, m.verdict, scale * m.points, scale * m.max_points)
                for m in self.mazes
            )
            task = TaskEntry("maze", "maze", scale * (self.earned or 0), worth, tests)
            force_setattr(self, "tasks", (task,))


class ResultsFile(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str
    lang: Lang
    pass_mark: float = 0
    sandbox: str = ""
    toolchains: dict[str, str] = {}
    graded_at: str = ""
    release_hidden: bool = False
    students_see: Literal["finding", "places", "edit"] = "places"
    max_points: Points = MAX_SCORE
    notices: tuple[str, ...] = ()
    absentees: tuple[Absentee, ...] = ()
    submissions: tuple[Submission, ...]
