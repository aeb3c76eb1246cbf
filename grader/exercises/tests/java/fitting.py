"""Compiles the tests against a hand-in, as plain javac would, but without what does not fit it."""

from dataclasses import dataclass

from grader.errors import GraderFailure
from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.compiler import WarmCompiler
from grader.exercises.tests.java.declarations import digest_for
from grader.exercises.tests.java.keys import class_and_method
from grader.exercises.tests.java.patching import Patched, patched_tests
from grader.exercises.tests.java.plan import Part, Plan
from grader.exercises.tests.java.suite import Suite
from grader.model.program import ProgramFile
from grader.model.run import Location

_KEPT = 64
_NAMED_BY_CUTS = {"mazegrader", "Exception"}


@dataclass(frozen=True)
class Gap:
    """A place where the tests do not compile with the hand-in."""

    place: Location
    lines: range
    """Those of the statement or declaration."""
    first_line_of_method: int
    error: str


@dataclass(frozen=True)
class Fitted:
    patched: Patched
    paths: dict[str, str]
    """Of each class's source."""
    gaps: dict[str, Gap]
    removed: dict[tuple[str, str], Gap]
    """By class and member, which is empty where the whole class is gone."""

    def removal_of(self, key: str) -> Gap | None:
        """Why a test is gone: with its method, which may be inherited, or with its class."""
        owner, method = class_and_method(key)

        def nearness(at: tuple[str, str]) -> tuple[bool, bool]:
            return f"{owner}$".startswith(f"{at[0]}$") and at[1] in ("", method), at[1] == method

        best = max(self.removed, key=nearness, default=None)
        return self.removed[best] if best and any(nearness(best)) else None


class Fitter:
    """Most hand-ins declare the same things, so what has been compiled for one serves many."""

    def __init__(self, compiler: WarmCompiler) -> None:
        self._compiler = compiler
        self._kept: dict[object, Fitted] = {}
        """The one that was last used comes last."""

    def fit(self, plan: Plan, part: Part, suite: Suite, built: Built) -> Fitted:
        classes = visible_classes(plan, suite, built)
        names = {each.name for each in classes}
        declarations = [each for each in built.declarations if each.owner in names]
        # What is private cannot change what compiles, but it can change an error's words.
        in_reach = [each for each in declarations if not (each.identity and each.is_private)]
        whole, cut = (
            (suite.sources, part.own_names, is_cut, digest_for(suite.words, each))
            for is_cut, each in ((False, in_reach), (True, declarations))
        )
        fitted = self._kept.pop(whole, None) or self._kept.pop(cut, None)
        fitted = fitted or self._compile(part, suite, classes)
        self._kept[cut if fitted.gaps else whole] = fitted
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return fitted

    def _compile(self, part: Part, suite: Suite, classes: list[ProgramFile]) -> Fitted:
        compiled = self._compiler.compile("tests", suite.sources, classes, part.own_names)
        if compiled.errors or compiled.is_too_much:
            cause = compiled.errors[0].text if compiled.errors else "the compiler has given up"
            raise GraderFailure(f"the tests cannot be compiled for this hand-in: {cause}")
        gaps, removed = {}, {}
        for note in compiled.notes:
            match note:
                case ("gap", number, path, line, first, last, method, error):
                    lines = range(int(first), int(last) + 1)
                    gaps[number] = Gap(Location(path, int(line)), lines, int(method), error)
                case ("removed", number, owner, member):
                    removed[owner, member] = gaps[number]
        paths = {each.name: each.path for each in compiled.classes}
        return Fitted(patched_tests(compiled.classes), paths, gaps, removed)


def visible_classes(plan: Plan, suite: Suite, built: Built) -> list[ProgramFile]:
    """A hand-in's own `Test` or `Assertions` would take the place of JUnit's, so tests see none."""
    words = suite.words | _NAMED_BY_CUTS
    outermost = {each.name: each.name.partition("$")[0] for each in built.classes}
    return [
        each
        for each in built.classes
        if outermost[each.name] in plan.types
        or outermost[each.name].rpartition(".")[2] not in words
    ]
