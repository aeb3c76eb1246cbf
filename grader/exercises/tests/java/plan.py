"""What a survey has found out about a task. It holds nothing of the model solution's code."""

from dataclasses import dataclass, replace

from grader.exercises.tests.records import PlannedTest

SHORT_FLOOR_SECONDS = 0.5


@dataclass(frozen=True)
class JavaTest(PlannedTest):
    """Its name is like `FractionTest.adds` or `FractionTest.Reducing.byCommonFactor[2]`."""

    short_seconds: float
    """What it gets once a hand-in has run out of time again and again."""
    title: str
    """Its display name, as it was for the model solution."""
    key: str
    """What the guest knows it by."""
    trusts_equals: bool = False
    """Here the model solution's own `equals` accepts a value that does not accept it."""

    @property
    def is_quick(self) -> bool:
        """Whether the model solution needs next to no time for it."""
        return self.short_seconds <= SHORT_FLOOR_SECONDS


@dataclass(frozen=True)
class PlannedClass:
    name: str
    tests: tuple[JavaTest, ...]
    """In the order in which they run."""
    seconds: float
    """For what happens between two tests, such as @BeforeAll."""
    is_ordered: bool
    """Its tests may build on each other, so none runs without those before it."""


@dataclass(frozen=True)
class Signature:
    """A class, or a member of one, that the tests use."""

    owner: str
    """The binary name of the class."""
    identity: str
    """Tells a member from the others of its class. It is empty for the class itself."""
    kind: str
    name: str
    text: str
    """As a student would write it."""
    places: tuple[tuple[str, int], ...] = ()
    """The files and lines of the tests that use it."""


@dataclass(frozen=True)
class Part:
    """The public tests or the hidden ones. The two are compiled and run apart."""

    hidden: bool
    signatures: tuple[Signature, ...] = ()
    own_names: tuple[str, ...] = ()
    """The only names that may, without a dot before them, mean something of a hand-in's."""
    classes: tuple[PlannedClass, ...] = ()
    resources_on_disk: bool = False
    """The tests need their resources as files, so a hand-in can read them too."""
    witnesses: tuple[tuple[str, str], ...] = ()
    """Recipes for objects that the model holds unequal. See witnesses.py."""


@dataclass(frozen=True)
class Plan:
    types: tuple[str, ...]
    """The model solution's top-level types, by their full names."""
    names: tuple[str, ...]
    """What the tests name of the model solution. It is never left out of a hand-in."""
    packages: tuple[str, ...]
    """Those of the tests."""
    skips_pauses: bool
    """Nothing in the task is about time, so a hand-in's pauses pass at once."""
    parts: tuple[Part, ...] = ()
    """The public one first."""

    @property
    def tests(self) -> tuple[JavaTest, ...]:
        return tuple(test for part in self.parts for each in part.classes for test in each.tests)

    def for_students(self) -> "Plan":
        return replace(self, parts=tuple(part for part in self.parts if not part.hidden))
