"""What a kind of exercise provides for the self-check."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from grader.config.settings import Settings
from grader.exercises.base import Task
from grader.messages import Lang
from grader.model.result import Result
from grader.student.check.console import Block

if TYPE_CHECKING:
    from grader.student.check.checker import Checker, Outcome
    from grader.student.check.manifest import KitManifest
    from grader.student.check.project import Project


class FailedCase(NamedTuple):
    verdict: str
    """A message's key."""
    blocks: list[Block]
    frames: TracebackType | None = None
    """The student's own, for a debugger."""


class CannotStart(Exception):
    """A debugger cannot load the program. The engine explains why."""


class Debugger(Protocol):
    """Runs a task's cases inside pytest."""

    def run(self, case: str, stop_clock: Callable[[], None]) -> FailedCase | None: ...


@dataclass(frozen=True, kw_only=True)
class PublicTask(ABC):
    """A task without its hidden cases. A kit carries it as JSON."""

    words: ClassVar[str] = "verdict"
    """The area of messages with the verdict on a sheet of this task alone."""
    library_modules: ClassVar[tuple[str, ...]] = ()
    """What grading lets a hand-in import, beside the standard library."""
    kind: str
    name: str
    languages: tuple[str, ...]
    weight: float = 1
    """Its share of the sheet's automatic points."""
    hidden_percent: float = 0
    test_folder: str = ""
    """Where the kit has files of its own that plain pytest could run."""

    @abstractmethod
    def task(self, settings: Settings) -> Task[Any]:
        """Its public cases share all of its points."""

    @abstractmethod
    def seconds(self, settings: Settings, language: str = "") -> dict[str, float]:
        """The time limit of each case, by its name."""

    @abstractmethod
    def first_steps(self, project: "Project", lang: Lang) -> str:
        """What to do with an untouched starter."""

    def only(self, given: str, manifest: "KitManifest", lang: Lang) -> "Checker | None":
        """The check of the one case that a student has named. None if it is another task's."""
        return None

    @staticmethod
    def sketch(result: Result, evidence: Any, lang: Lang) -> list[Block]:
        """What shows the task's leading mistake in a terminal."""
        return []

    @staticmethod
    def tell_case(case: str, evidence: Any, lang: Lang) -> list[Block]:
        """How one case failed, where the kind can say that in a few lines."""
        return []

    def debugger(
        self, project: "Project", lang: Lang, engine: "Callable[[], Outcome] | None"
    ) -> Debugger | None:
        """With `engine`, the official check, it stops where the mistake is."""
        return None

    def runs_plainly(self, project: "Project") -> bool:
        """Whether it is debugged by running `test_folder` with plain pytest."""
        return bool(self.test_folder) and project.language_of(self.name) == "python"

    def how_to_debug(self, project: "Project") -> str:
        """The key of what pytest says at the end, when a student has asked for debugging."""
        return "verdict.plain_pytest" if self.runs_plainly(project) else "check.no_debugging"


PublicKinds = Mapping[str, type[PublicTask]]
