"""What the engine learns from the model solution."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from grader.exercises.tests.records import PlannedTest


@dataclass(frozen=True)
class PythonTest(PlannedTest):
    node: str
    """pytest's name for it."""
    position: int
    """Among the parameters of its function, from 1."""
    round_trips: int
    """The most that it may take."""
    permits: tuple[str, ...] = ()
    """What is allowed because it happened with the model: above all, operators that crossed."""
    script: tuple[str, ...] = ()
    """Its calls of the hand-in, if they can be made without it. See `examiner.recording`."""
    has_models_values: bool = False
    """The script has a word or number that the tests' files lack, such as a constant's."""

    @property
    def file(self) -> str:
        return self.node.partition("::")[0]


@dataclass(frozen=True)
class Part:
    """The public tests or the hidden ones. The two never share a process."""

    hidden: bool
    tests: tuple[PythonTest, ...]
    seconds: float
    """For collecting one file, which includes importing the hand-in."""
    round_trips: int
    permits: tuple[str, ...] = ()
    """For collection and fixtures."""
    starred: Mapping[str, str] = field(default_factory=dict)
    """What `import *` gives. See `examiner.imports`."""
    asked: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By each file of the model that the tests import, the names that they use."""
    shared_files: tuple[str, ...] = ()
    """The data files that the hand-in gets: the public ones, and those that the model has read."""
    witnesses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By class, recipes whose objects the model holds unequal. See `examiner.equality`."""
    is_ordered: bool = False
    """Some test needs an earlier one to have run."""


@dataclass(frozen=True)
class PytestPlan:
    parts: tuple[Part, ...]
    modules: Mapping[str, str]
    """By the name that tests import, the model's file. A mere folder has none."""

    @property
    def tests(self) -> tuple[PythonTest, ...]:
        return tuple(test for part in self.parts for test in part.tests)

    def for_students(self) -> Self:
        parts = (part for part in self.parts if not part.hidden)
        return replace(self, parts=tuple(replace(p, tests=_for_students(p.tests)) for p in parts))


def _for_students(tests: tuple[PythonTest, ...]) -> tuple[PythonTest, ...]:
    return tuple(replace(test, script=()) if test.has_models_values else test for test in tests)
