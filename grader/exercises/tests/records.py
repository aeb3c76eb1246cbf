"""What a task's tests are, and how each went for one hand-in. They hold for every language."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from grader.model.result import Evidence, ReportContext
from grader.model.run import Failure, Location


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    """An assertion does not hold, or the test cannot use what it was given."""
    EQUALS_EVERYTHING = "equals_everything"
    """An object claims to equal anything at all. `message` names its class."""
    CRASHED = "crashed"
    """The hand-in raised what the test did not expect, or its process died."""
    MISSING = "missing"
    """The test needs something that the hand-in lacks. `message` names it, `got` the nearest."""
    NOT_COMPILED = "not_compiled"
    """`failure` has the first error, and `trace` its place."""
    EXITED = "exited"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    FORBIDDEN = "forbidden"
    """It passes, but the hand-in breaks the task's `forbid`. No engine gives this."""
    NOT_RUN = "not_run"
    """Too many tests before it had to be stopped."""


@dataclass(frozen=True)
class PlannedTest:
    """A test that counts. An engine's subclass adds what it has learnt from the model solution."""

    name: str
    """Unique within its task, and the same from run to run."""
    hidden: bool
    seconds: float
    """Of CPU time, and as much again of sleeping or waiting."""


@dataclass(frozen=True)
class Streams:
    """Excerpts of a program's input and output, line by line. A last `…` stands for the rest."""

    given: tuple[str, ...]
    expected: tuple[str, ...]
    got: tuple[str, ...]
    first_line: int
    """The number of the first line of both outputs."""
    differing_line: int
    mistake: str = ""
    """A word for how they differ, such as `spacing`. Empty if the program did not end well."""


@dataclass(frozen=True)
class TestResult:
    """Its texts may come from the hand-in. All are capped."""

    __test__ = False

    name: str
    verdict: Verdict
    call: str = ""
    """The one that failed, as the student would write it."""
    calls: tuple[str, ...] = ()
    """The last few that the test made, in their order."""
    got: str = ""
    relation: str = ""
    """What should hold between `got` and `expected`, such as `==`, `<` or `in`."""
    expected: str = ""
    """If it is long, it and `got` are cut to the part where they first differ."""
    message: str = ""
    output: str = ""
    failure: Failure | None = None
    trace: tuple[Location, ...] = ()
    """The student's own frames where it raised or was stopped, innermost first."""
    place: Location | None = None
    """The line of the tests that failed."""
    streams: Streams | None = None
    is_derived: bool = False
    """`got` is not what `call` has returned, but such as its length, or what it has printed."""

    @property
    def calls_before(self) -> tuple[str, ...]:
        """Up to where `call` last occurs. One that has not returned comes after all of them."""
        found = (at for at, each in enumerate(self.calls) if each == self.call)
        return self.calls[: max(found, default=len(self.calls))]

    @property
    def has_earlier_steps(self) -> bool:
        """Whether the test did more than `call` itself spells out."""
        before = self.calls_before
        return any(e == self.call or before.count(e) > self.call.count(e) for e in before)


@dataclass(frozen=True)
class Step:
    """A line that is about to run."""

    place: Location
    functions: str
    """Those that are under way."""
    variables: tuple[tuple[str, str | None], ...]


@dataclass(frozen=True)
class Example:
    """The smallest input that was found to fail as `test` does, and the run on it."""

    test: str
    result: TestResult
    """Without a name, unless the input is a test's."""
    steps: tuple[Step, ...] = ()
    is_whole: bool = False
    """The last of the steps is the state at the end."""


@dataclass(frozen=True)
class TestsEvidence(Evidence):
    __test__ = False

    failures: tuple[TestResult, ...] = ()
    """Of the public tests, in their order."""
    hidden_failures: tuple[TestResult, ...] = ()
    example: Example | None = None
    hidden_example: Example | None = None
    """Where only hidden tests fail."""

    def for_student(self, context: ReportContext) -> Self:
        shown = self
        if not context.release_hidden:
            shown = replace(shown, hidden_failures=(), hidden_example=None)
        if context.students_see == "finding":
            shown = replace(shown, example=None, hidden_example=None)
        return shown


def up_to_a_failure(results: Iterable[TestResult]) -> list[TestResult]:
    """With the first failure. Nothing after it is asked for, so no later test runs."""
    taken = []
    for result in results:
        taken.append(result)
        if result.verdict is not Verdict.PASSED:
            break
    return taken
