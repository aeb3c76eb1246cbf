"""A hand-in's grade, and the class's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import ClassVar, Literal, Self

from grader.messages import Lang, Message
from grader.model.finding import Finding
from grader.model.fix import SuggestedFix
from grader.model.hand_in import Origin, SourceFile
from grader.model.terms import Ledger, Member, Terms

MAX_SCORE = 100
TASKS_LABEL = "grading.tasks"
NO_TASK = ""
"""The key of the evidence on a sheet without tasks, which holds all sources."""
PASSED, NOT_RUN = "passed", "not_run"


def points_to_pass(pass_mark: float, max_points: float) -> float:
    """The pass mark on the course's scale, to the two decimals that pages show."""
    exact = Decimal(str(pass_mark)) * Decimal(str(max_points)) / MAX_SCORE
    return float(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))


class Status(StrEnum):
    GRADED = "graded"
    NOT_GRADED = "not_graded"


@dataclass(frozen=True)
class CaseResult:
    name: str
    group: str
    hidden: bool
    verdict: str
    """`PASSED`, `NOT_RUN`, or why it failed, in the words of its kind of exercise."""
    steps: int
    """How many the run took, where the exercise counts them."""
    points: float
    max_points: float
    """Out of the task's 100."""


@dataclass(frozen=True)
class TaskResult:
    name: str
    kind: str
    weight: float
    """Its share of the automatic score. The weights of a sheet add up to 1."""
    earned: float
    """Out of 100."""
    cases: tuple[CaseResult, ...]


@dataclass(frozen=True)
class HistoryEntry:
    """A run in which a hand-in's sources, status or grade differed from before."""

    graded_at: str
    status: str
    """A `Status`, or "withdrawn"."""
    score: float | None
    digest: str
    points: float | None = None
    causes: tuple[str, ...] = ()
    """Of the difference. `changes.cause_NAME` is the message for each."""
    submitted: str = ""
    """The roster's time of handing in, in the last run for which this entry held."""


@dataclass(frozen=True)
class Published:
    """A grade that an export has sent out."""

    score: float
    points: float
    """On the course's scale as it is now."""
    exported_at: str
    members: dict[str, float] = field(default_factory=dict)
    """Each person's own points, by `Member.key`."""


@dataclass(frozen=True)
class Fall:
    """Fewer points than an export has sent out."""

    member: Member | None
    """None for the hand-in as a whole."""
    published: float
    points: float


@dataclass(frozen=True)
class Result:
    """Small enough to keep for a whole class. It holds no run and no source."""

    id: str
    status: Status
    name: str = ""
    language: str | None = None
    score: float | None = None
    """The final score. None when not graded."""
    earned: float | None = None
    """The score before late penalty and override."""
    passed: bool | None = None
    """None without points, and in a course without a pass mark."""
    findings: tuple[Finding, ...] = ()
    tasks: tuple[TaskResult, ...] = ()
    cause: Message | None = None
    """Why it is not graded."""
    notes: tuple[Message, ...] = ()
    terms: Terms = field(default_factory=Terms)
    origin: Origin | None = None
    digest: str = ""
    entry: str | None = None
    """The path of the first task's main source."""
    earlier_score: float | None = None
    """When not graded, the last score it had. Shown as such, never exported."""
    suggested_fix: SuggestedFix | None = None
    history: tuple[HistoryEntry, ...] = ()
    """The oldest first, this run included. For TAs only."""
    published: Published | None = None
    """The last that went out. For TAs only."""
    earned_exactly: str = ""
    """`earned` before its rounding, as a fraction."""
    label: Message = field(default_factory=lambda: Message(TASKS_LABEL))
    """What the ledger calls the automatic part."""
    ledger: Ledger | None = None
    """None until people's decisions have been applied."""
    further_fixes: tuple[SuggestedFix, ...] = ()
    """Those of later tasks than that of `suggested_fix`."""

    @property
    def fixes(self) -> tuple[SuggestedFix, ...]:
        """At most one for each task."""
        return (self.suggested_fix, *self.further_fixes) if self.suggested_fix else ()

    def with_fixes(self, fixes: Iterable[SuggestedFix]) -> Self:
        rest = iter(fixes)
        return replace(self, suggested_fix=next(rest, None), further_fixes=tuple(rest))

    def task_after(self, fix: SuggestedFix) -> TaskResult:
        """The fix's task, with what it would then earn."""
        task = next((each for each in self.tasks if each.name == fix.task), self.tasks[0])
        return replace(task, earned=fix.score)

    @property
    def cases(self) -> tuple[CaseResult, ...]:
        return tuple(case for task in self.tasks for case in task.cases)

    @property
    def points(self) -> float | None:
        """The grade on the course's own scale. None while it is not graded or not fully marked."""
        return self.ledger.points if self.ledger else self.score

    @property
    def max_points(self) -> float:
        return self.ledger.max_points if self.ledger else MAX_SCORE

    def worth_of(self, task: TaskResult) -> float:
        """The task's points on the course's own scale."""
        criteria = sum(each.max_points for each in self.terms.criteria)
        return round(task.weight * (self.max_points - criteria), 6)

    def points_of(self, task: TaskResult) -> float:
        return round(task.earned * self.worth_of(task) / MAX_SCORE, 4)

    @property
    def falls(self) -> list[Fall]:
        """The hand-in's, and that of each member who does not merely share it."""
        published, points = self.published, self.points
        if published is None or points is None:
            return []
        falls = [Fall(None, published.points, points)]
        own_points = self.ledger.member_points if self.ledger else ()
        for member, own in zip(self.terms.members, own_points, strict=False):
            sent = published.members.get(member.key)
            if sent is not None and own is not None and (sent, own) != (published.points, points):
                falls.append(Fall(member, sent, own))
        return [fall for fall in falls if fall.points < fall.published]

    @property
    def is_below_published(self) -> bool:
        return bool(self.falls)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What a page shows of one task beside its result. Each kind of exercise extends it."""

    sources: tuple[SourceFile, ...] = ()
    """The files that were used, the main one first."""
    names_hidden_cases: ClassVar[bool] = False
    """Whether students see each hidden case's name and verdict, or only how many pass."""

    def for_student(self, context: "ReportContext") -> Self:
        """What a student may see of it: the sources, and whatever a kind lets through."""
        return type(self)(sources=self.sources)


def sources_of(evidence: Mapping[str, Evidence]) -> tuple[SourceFile, ...]:
    """Those of all tasks, each once."""
    return tuple(dict.fromkeys(file for each in evidence.values() for file in each.sources))


@dataclass(frozen=True)
class ReportContext:
    """What every report says about the grading itself."""

    title: str
    lang: Lang
    pass_mark: float
    """In percent. 0 for a course without one."""
    sandbox: str
    toolchains: dict[str, str] = field(default_factory=dict)
    """Versions by language."""
    release_hidden: bool = False
    students_see: Literal["finding", "places", "edit"] = "places"
    max_points: float = MAX_SCORE
    """What the assignment is worth on the course's own scale."""
    task_names: tuple[str, ...] | None = None
    """Those of the course's `[[tasks]]`. None for the built-in assignment."""

    @property
    def is_marked_by_people(self) -> bool:
        """The sheet has criteria alone, and so no automatic score."""
        return self.task_names == ()


class ChangeKind(StrEnum):
    NEW = "new"
    IMPROVED = "improved"
    REGRESSED = "regressed"
    WITHDRAWN = "withdrawn"
    NOT_GRADED = "not_graded"


@dataclass(frozen=True)
class Change:
    id: str
    kind: ChangeKind
    before: float | None
    after: float | None
    in_percent: bool = False
    """They are automatic scores and not points, because a criterion is not marked."""


@dataclass(frozen=True)
class Absentee:
    """Somebody on the roster who handed in nothing."""

    name: str
    number: str = ""


@dataclass(frozen=True)
class ClassResults:
    context: ReportContext
    results: tuple[Result, ...]
    graded_at: str
    """ISO 8601, with the offset."""
    changes: tuple[Change, ...] | None = None
    """Since the last run. None on the first."""
    absentees: tuple[Absentee, ...] = ()
    notices: tuple[str, ...] = ()
    in_english: dict[str, str] = field(default_factory=dict)
    """For the terminal: what TAs are told, by its text in the reports' language."""
    """What the TA should know about the run as a whole."""
