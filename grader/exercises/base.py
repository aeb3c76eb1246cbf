"""What a kind of exercise provides. docs/developer/development.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from grader.config.tasks import TaskTable
from grader.intake.wanted import Request
from grader.languages.toolchains import GuestProgram, Guests
from grader.messages import Message
from grader.model.finding import Finding
from grader.model.fix import SuggestedFix
from grader.model.hand_in import HandIn
from grader.model.result import TASKS_LABEL, CaseResult, Evidence
from grader.runner.probe import Probe
from grader.runner.records import Records
from grader.runner.workbench import Workbench

if TYPE_CHECKING:  # A kit has no code that reads a course.
    from grader.config.load import Config
    from grader.reports.task_view import TaskView
    from grader.student.kit.texts import KitPart

Shown = TypeVar("Shown", bound=Evidence)


@dataclass(frozen=True)
class Outcome:
    """What one task makes of a hand-in."""

    earned: Fraction
    """Out of 100."""
    cases: tuple[CaseResult, ...]
    evidence: Evidence
    findings: tuple[Finding, ...] = ()
    language: str | None = None
    entry: str | None = None
    """The path of the main source. None if the hand-in has nothing for this task."""
    suggested_fix: SuggestedFix | None = None
    is_repeatable: bool = True
    """Grading it again from the same records would run nothing."""


class Examination(Protocol):
    """One hand-in's time with one task. A GraderFailure leaves the hand-in not graded."""

    def score(self) -> Outcome:
        """Runs the cases. Nothing that follows may change the points."""

    def diagnose(self) -> Outcome:
        """The same outcome, with what the search for causes has found."""

    def close(self) -> None: ...


class Fingerprint(NamedTuple):
    """What stored work rests on, beside the hand-in and the grader. Their reprs are hashed."""

    records: object
    """While it stays the same, recorded runs can be reused."""
    runs: object
    """While this does too, no further run is needed."""
    result: object
    """While this does too, result and evidence are the same."""


class Task(ABC, Generic[Shown]):
    """One task of a sheet, with its cases loaded. It is pickled for the workers."""

    kind: ClassVar[str]
    run_type: ClassVar[type[Any]]
    evidence_type: ClassVar[type[Any]]
    """With `run_type`, what the store decodes this kind's records as."""
    label: ClassVar[str] = TASKS_LABEL
    """The message for its line in the ledger, on a sheet with no other kind."""
    name: str
    weight: Fraction
    """Its share of the automatic score."""
    languages: Collection[str] = ()
    """The toolchains that `prepare` takes."""
    notices: Sequence[Message] = ()
    """What the TA should know about how it was read."""

    def prepare(self, bench: Workbench, known: Mapping[str, str]) -> dict[str, str]:
        """Runs before anybody is graded, and raises an InputError if the task cannot be.

        What it returns is stored, and is `known` next time, on the same machine and grader.
        """
        return {}

    def prepare_for(self, hand_in: HandIn, bench: Workbench) -> None:
        """The part of `prepare` that this one hand-in needs, on a task that has passed it whole."""
        self.prepare(bench, {})

    @abstractmethod
    def request(self) -> Request:
        """What it asks a hand-in to contain."""

    @abstractmethod
    def languages_of(self, hand_in: HandIn) -> set[str]:
        """The toolchains that it takes to grade this hand-in."""

    @abstractmethod
    def examine(self, hand_in: HandIn, bench: Workbench, records: Records[Any]) -> Examination:
        """New runs are added to `records`."""

    @abstractmethod
    def view(self) -> "TaskView[Shown]":
        """What draws its part of one hand-in's pages."""

    @abstractmethod
    def fingerprint(self) -> Fingerprint: ...

    @abstractmethod
    def grounds(self) -> dict[str, object]:
        """For the history: its cases under the name of that cause, and its rubric as `shares`."""

    def guests(self) -> Guests:
        """What has to start in a sandbox, for that sandbox to be chosen."""
        return {}

    def to_store(self, evidence: Shown) -> Shown:
        """The evidence without what is the same for the whole class. `from_store` puts it back."""
        return evidence

    def from_store(self, evidence: Shown) -> Shown:
        return evidence


Sheet = tuple[Task[Any], ...]


class Kind(ABC):
    """Reads the tasks of one kind from a course. `folder` replaces the config's cases."""

    role: ClassVar[str]
    """What a message calls its files."""

    @abstractmethod
    def load(self, config: "Config", table: TaskTable, folder: Path | None) -> Task[Any]: ...

    @abstractmethod
    def request(self, config: "Config", table: TaskTable) -> Request:
        """That of the task which `load` gives, without the cost of loading its cases."""

    @abstractmethod
    def inputs(self, config: "Config", table: TaskTable, folder: Path | None) -> Iterable[Path]:
        """The course's files and folders that `load` reads."""

    @abstractmethod
    def files_in(self, folder: Path) -> list[Path]:
        """Those that count, of a folder among the inputs."""

    def guests(self) -> Guests:
        """Those that are the same for every course."""
        return {}

    def guests_to_prebuild(self, config: "Config") -> list[tuple[str, GuestProgram]]:
        """With their languages, all that its tasks may start. They depend on no case or model."""
        return list(self.guests().items())

    @abstractmethod
    def kit_part(self, config: "Config", table: TaskTable) -> "KitPart": ...

    def try_cases(self, config: "Config", folder: Path | None, sandbox: str) -> bool:
        """For `grade doctor`: prints how well they tell right from wrong. True if well."""
        return True

    def probe(self) -> Probe | None:
        """For `grade doctor`."""
        return None

    def needs_seed(self, config: "Config", folder: Path | None) -> bool:
        return False
