"""What runs a task's tests in one language: pytest, JUnit, or a comparison of streams."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, Self, TypeVar

from grader.exercises.tests.feedback.lab import Lab
from grader.exercises.tests.material import CourseFiles, Material, data_in, sources_in
from grader.exercises.tests.records import PlannedTest, TestResult
from grader.model.hand_in import DataFile, Files
from grader.model.program import Build
from grader.runner.workbench import Workbench


@dataclass(frozen=True)
class Work:
    """What is tested: a hand-in's files for one task, a starter, or the model solution."""

    sources: Files
    data: tuple[DataFile, ...] = ()
    paths: Mapping[str, str] = field(default_factory=dict)
    """By a file of the model, the source that stands for it under another name or folder."""
    supplied: frozenset[str] = frozenset()
    """The paths of the files that the course has added, or put in the place of the student's."""

    @classmethod
    def of(cls, files: CourseFiles) -> Self:
        return cls(sources_in(files), data_in(files))


class Plan(Protocol):
    """What an engine has learnt from the model solution. msgspec stores it as JSON."""

    @property
    def tests(self) -> Sequence[PlannedTest]:
        """Those that count, the public ones first."""

    def for_students(self) -> Self:
        """Without anything of a hidden test, or of the model's code."""


class Sitting(Protocol):
    """One hand-in's time with the tests. Nothing is built or started until it is needed."""

    def run(self, names: Collection[str] | None = None) -> Sequence[TestResult]:
        """The scored run of these tests, or of all, in the plan's order."""

    def build(self) -> Build:
        """After `run`: the sources that were used, and findings on compiling and loading them."""

    def run_variant(
        self,
        files: Files,
        names: Collection[str] | None = None,
        *,
        seconds: float | None = None,
        stop_at_failure: bool = False,
    ) -> Sequence[TestResult]:
        """An unscored run of other texts for the same sources. `seconds` caps each test."""

    def lab(self) -> Lab:
        """For feedback on a failure."""

    def close(self) -> None: ...


OwnPlan = TypeVar("OwnPlan", bound=Plan)


class Engine(Protocol[OwnPlan]):
    """One for each worker and task. Its processes are the bench's, or a sitting's.

    Its own failure is a GraderFailure, never a failed test.
    """

    plan_type: ClassVar[type[Any]]

    def __init__(self, bench: Workbench, material: Material) -> None: ...

    def survey(self) -> OwnPlan:
        """Grades the model. An InputError names each test that it fails, or cannot be carried."""

    def sit(self, plan: OwnPlan, work: Work) -> Sitting: ...
