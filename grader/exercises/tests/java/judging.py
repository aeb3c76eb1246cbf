"""Turns how a test ended into its record, in terms of the student's and the test's own lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from grader.errors import GraderFailure
from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.fitting import Fitted, Gap
from grader.exercises.tests.java.mismatches import broken_at, lacking_at, nearest_to
from grader.exercises.tests.java.patching import OWN_EQUALS, UNNAMED
from grader.exercises.tests.java.plan import JavaTest, Part
from grader.exercises.tests.java.referee import Outcome, Thrown
from grader.exercises.tests.java.statements import with_call
from grader.exercises.tests.java.suite import Suite
from grader.exercises.tests.java.wording import compared, tidied
from grader.exercises.tests.records import TestResult, Verdict
from grader.model.run import Ending, Failure, Location

_ENDINGS: dict[str, Verdict] = {
    Ending.CPU_TIME: Verdict.TIME_LIMIT,
    Ending.WALL_TIME: Verdict.TIME_LIMIT,
    Ending.MEMORY: Verdict.MEMORY_LIMIT,
    Ending.EXITED: Verdict.EXITED,
    Ending.RAISED: Verdict.CRASHED,
    Ending.BROKE_PROTOCOL: Verdict.CRASHED,
}
_WRAPPERS = ("java.lang.ExceptionInInitializerError", "java.lang.reflect.InvocationTargetException")
_OF_OUR_PATCHES = ("java.lang.VerifyError", "java.lang.ClassFormatError")
_TIMED_OUT = re.compile(r"(timed out after|execution exceeded timeout of) \d")
_MAX_FRAMES = 40


@dataclass(frozen=True)
class Judge:
    part: Part
    suite: Suite
    work: Work
    built: Built
    fitted: Fitted

    def result(self, test: JavaTest, outcome: Outcome | None) -> TestResult:
        """With no outcome, the test did not take place."""
        result = TestResult(test.name, Verdict.FAILED)
        if outcome is None:
            gap = self.fitted.removal_of(test.key)
            return self._at_gap(result, gap) if gap else replace(result, verdict=Verdict.NOT_RUN)
        result = replace(result, output=tidied(outcome.output, None))
        if outcome.status in _ENDINGS:
            has_crashed = outcome.death and outcome.death.kind == "signal"
            verdict = Verdict.CRASHED if has_crashed else _ENDINGS[outcome.status]
            result = replace(result, verdict=verdict, failure=outcome.death)
            return self._placed(result, outcome.where)
        if outcome.thrown:
            return self._thrown(result, outcome)
        if (liar := outcome.false_equality) and not test.trusts_equals:
            own = (e for e in self.built.declarations if (e.owner, e.name) == (liar, "equals"))
            trace = tuple(Location(each.path, each.line, each.name) for each in own)[:1]
            name = liar.rpartition(".")[2]
            return replace(result, verdict=Verdict.EQUALS_EVERYTHING, message=name, trace=trace)
        return replace(result, verdict=Verdict.PASSED) if outcome.status == "passed" else result

    def _thrown(self, result: TestResult, outcome: Outcome) -> TestResult:
        chain = [each for each in outcome.thrown if each.kind not in _WRAPPERS] or outcome.thrown
        first = chain[0]
        if first.kind == "<exit>":
            result = replace(
                result, verdict=Verdict.EXITED, failure=Failure("System.exit", first.message)
            )
            return self._placed(result, first.frames)
        if gap := self._gap_behind(first):
            return self._at_gap(result, gap)
        if first.kind in _OF_OUR_PATCHES:
            raise GraderFailure(f"a class does not load: {first.kind} {first.message[:500]}")
        result = replace(result, verdict=_verdict(first, outcome.status))
        result = replace(result, message=tidied(first.message))
        if result.verdict is Verdict.FAILED and (values := compared(chain)):
            result = replace(result, expected=values[0], relation="==", got=values[1])
        raised = next((each for each in chain if not each.is_assertion), None)
        if raised and result.verdict is not Verdict.TIME_LIMIT:
            failure = Failure(raised.kind.removeprefix(UNNAMED), tidied(raised.message))
            result = replace(result, failure=failure)
        stacks = [each.frames for each in outcome.thrown]
        return self._placed(result, *stacks[::-1], outcome.where)

    def _gap_behind(self, thrown: Thrown) -> Gap | None:
        if thrown.kind == "<gap>":
            return self.fitted.gaps.get(thrown.message)
        # JUnit complains about a method that an annotation names, if that has been taken out.
        words = (
            re.findall(r"[\w$]+", thrown.message) if thrown.kind.startswith("org.junit.p") else ()
        )
        return next((gap for (_, name), gap in self.fitted.removed.items() if name in words), None)

    def _placed(self, result: TestResult, *stacks: str) -> TestResult:
        """With the first stack that has frames of the student's, and the first with a test's."""
        own = next(filter(None, (self._frames(stack, "own") for stack in stacks)), ())
        tests = next(filter(None, (self._frames(stack, "test") for stack in stacks)), ())
        if not tests:
            return replace(result, trace=own)
        # A helper's line says less than the line that has called it. A lambda's says more.
        place = next((each for each in tests if each.function.startswith("lambda$")), tests[-1])
        return replace(self._in_test(result, place, in_helper=place != tests[0]), trace=own)

    def _in_test(
        self, result: TestResult, place: Location, *, in_helper: bool = False
    ) -> TestResult:
        text = next(file.text for file in self.suite.sources if file.path == place.path)
        return with_call(replace(result, place=place), text, place.line, in_helper=in_helper)

    def _frames(self, stack: str, whose: str) -> tuple[Location, ...]:
        return frames_in(stack, whose, self._own_paths if whose == "own" else self.fitted.paths)

    @cached_property
    def _own_paths(self) -> dict[str, str]:
        return {each.name: each.path for each in self.built.classes}

    def _at_gap(self, result: TestResult, gap: Gap) -> TestResult:
        result = self._in_test(result, gap.place)
        if error := broken_at(gap, self.part, self.built):
            failure, trace = Failure("javac", error.text), (error.location,)
            return replace(result, verdict=Verdict.NOT_COMPILED, failure=failure, trace=trace)
        result = replace(result, verdict=Verdict.MISSING, failure=Failure("javac", gap.error))
        if not (asked := lacking_at(gap, self.part, self.built)):
            return replace(result, message=gap.error.partition("\n")[0])
        if not (found := nearest_to(asked, self.part, self.built, self.work.sources)):
            return replace(result, message=asked.text)
        trace = (Location(found.path, found.line, found.name),)
        return replace(result, message=asked.text, got=found.text, trace=trace)


def frames_in(stack: str, whose: str, paths: Mapping[str, str]) -> tuple[Location, ...]:
    """Those that are `own` or of a `test`. `paths` has the source of each class."""
    found = re.findall(rf"^{whose} (\S+) (\S+) ([0-9]{{1,8}})$", stack, re.MULTILINE)
    return tuple(
        Location(path, int(line), "equals" if method == OWN_EQUALS else method)
        for name, method, line in found
        if (path := paths.get(name.removeprefix(UNNAMED)))
    )[:_MAX_FRAMES]


def _verdict(thrown: Thrown, status: str) -> Verdict:
    if thrown.kind == "java.lang.OutOfMemoryError" and "native thread" not in thrown.message:
        return Verdict.MEMORY_LIMIT
    if _TIMED_OUT.search(thrown.message):
        return Verdict.TIME_LIMIT
    return Verdict.FAILED if thrown.is_assertion or status == "aborted" else Verdict.CRASHED
