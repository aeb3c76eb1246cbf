"""Looks into each function that fails: a smaller input, a trace of it, and then edits.

The order keeps two secrets. All that a student will see is run before any variant, since a variant
may quote the model. And an inquiry that meets hidden tests is for the staff alone.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from grader.diagnosis.execution import Execution
from grader.diagnosis.places import places_of
from grader.exercises.tests.engine import Sitting
from grader.exercises.tests.feedback.editor import (
    ModelVocabulary,
    TaskEditor,
    carried_over,
    places_of_fix,
)
from grader.exercises.tests.feedback.lab import Input, Lab
from grader.exercises.tests.feedback.oracle import Model
from grader.exercises.tests.feedback.screens import EXAMPLE_STEPS, LabScreen, Screen, TestsScreen
from grader.exercises.tests.feedback.search import Search
from grader.exercises.tests.feedback.shrinking import smallest_failure
from grader.exercises.tests.feedback.traces import execution_of, printers, steps_of, suspect_lines
from grader.exercises.tests.findings import cause_of, function_in, function_of
from grader.exercises.tests.records import Example, TestResult, Verdict
from grader.model.finding import Place
from grader.model.hand_in import Files
from grader.model.run import Location

Results = Mapping[str, TestResult]
BEYOND_EDITS = (Verdict.EQUALS_EVERYTHING, Verdict.NOT_COMPILED)
_FUNCTIONS_SEARCHED = 4
_TESTS_TRACED = 3
_FIXES_CONFIRMED = 4
_UNSUSPECTED = 0.1
_MAX_LINES_EDITED = 150


@dataclass(frozen=True)
class Subject:
    """One hand-in on one task."""

    sitting: Sitting
    files: Files
    own: Sequence[str]
    """The paths of the student's own sources among those that are used."""
    model: Model
    is_allowed: Callable[[Files], bool]
    """By the task's `forbid`."""


@dataclass(frozen=True)
class Found:
    test: str
    example: Example | None = None
    places: tuple[Place, ...] = ()
    ran: tuple[Location, ...] = ()
    """In the failing run, the lines that a fix has not cleared."""
    is_symptom: bool = False
    """The fix for another finding mends this one too."""


class Answers(NamedTuple):
    found: tuple[Found, ...] = ()
    mended: Files | None = None
    """All sources, after the edits that were found for each function."""
    passed: tuple[str, ...] = ()
    """The tests of the inquiry that `mended` passes."""


@dataclass(frozen=True)
class _Lead:
    """What is known of one function's failure before any edit."""

    failure: TestResult
    tests: Sequence[str]
    """All that fail in that function."""
    screen: LabScreen | None
    found: Found
    suspects: Mapping[Location, float]

    @property
    def runs(self) -> list[set[Location]]:
        return self.screen.lines_of_failures() if self.screen else []

    def uses(self, other: "_Lead") -> bool:
        """Whether its runs pass through the other's function."""
        always = set.intersection(*other.runs) if other.runs else set()
        return bool(always) and any(always <= run for run in self.runs)


class Inquiry:
    def __init__(self, subject: Subject, results: Mapping[str, TestResult]) -> None:
        """`results` are those of the tests that it may use."""
        self._subject, self._results, self._oracle = subject, results, subject.model.oracle(results)
        self._lab: Lab = subject.sitting.lab()
        self._known = self._lab.inputs()

    def into(self, failures: Sequence[TestResult]) -> Answers:
        """`failures` have a finding. The first of each function is looked into."""
        groups = self._by_function(failures)
        with closing(self._lab):
            leads = [self._lead(group, group[0] in failures) for group in groups]
            self._lab.close()
            # A helper comes before its user.
            order = sorted(
                leads, key=lambda e: (e.failure not in failures, sum(map(e.uses, leads)))
            )
            answers = self._mended(order)
        found = {each.test: each for each in answers.found}
        return answers._replace(found=tuple(found[f.name] for f in failures if f.name in found))

    def function_of(self, result: TestResult) -> str:
        calls = self._known.get(result.name)
        if self._lab.is_program:
            return ""
        return function_of(result) or (function_in(calls[-1].form) if calls else "")

    def _by_function(self, failures: Sequence[TestResult]) -> list[list[TestResult]]:
        """A test whose function is not known counts with the first."""
        groups: dict[str, list[TestResult]] = {}
        for result in (*failures, *(r for r in self._results.values() if r not in failures)):
            if result.verdict not in (Verdict.PASSED, *BEYOND_EDITS):
                function = self.function_of(result) or next(iter(groups), "")
                groups.setdefault(function, []).append(result)
        return [*groups.values()][:_FUNCTIONS_SEARCHED]

    def _lead(self, group: Sequence[TestResult], has_finding: bool) -> _Lead:
        failure, tests, subject = group[0], [each.name for each in group], self._subject
        screen = self._lab_screen(subject.files, _wanted(self._results, tests))
        if not has_finding:
            return _Lead(failure, tests, screen, Found(failure.name), {})
        example, wrong = self._example(failure, screen)
        lines, has_contrast = self._suspects(example, wrong)
        nodes = wrong.nodes if wrong else ()
        ran = {Location(n.statement.path, n.statement.line): None for n in nodes}
        where = [at for at in failure.trace[:1] if at.path in subject.own]
        first = tuple(Place(at.path, at.line, at.line) for at in where)
        places = places_of(lines, first) if lines and (has_contrast or first) else ()
        found = Found(failure.name, example, places, tuple(ran))
        return _Lead(failure, tests, screen, found, lines)

    def _mended(self, leads: Sequence[_Lead]) -> Answers:
        """Each function's search starts from the fixes of those before it."""
        own = files = self._subject.files
        results, found = dict(self._results), list[Found]()
        stuck, named = list[_Lead](), list[Place]()
        for lead in leads:
            if files != own:
                results |= self._again(files, lead.tests)
            if all(results[name].verdict is Verdict.PASSED for name in lead.tests):
                found.append(replace(lead.found, is_symptom=True))
            elif not any(map(lead.uses, stuck)) and (fixed := self._fix(lead, files, results)):
                files, places = fixed, places_of_fix(own, fixed, lead.found.ran, named)
                results |= {name: TestResult(name, Verdict.PASSED) for name in lead.tests}
                found.append(replace(lead.found, places=places, ran=()))
                named += places
            else:
                found.append(lead.found)
                stuck.append(lead)
        if files == own:
            return Answers(tuple(found))
        results |= self._again(files, [*results.keys() - _wanted(results, ())])
        return Answers(tuple(found), files, tuple(_wanted(results, ())))

    def _again(self, files: Files, tests: Sequence[str]) -> dict[str, TestResult]:
        is_slow = any(self._results[name].verdict is Verdict.TIME_LIMIT for name in tests)
        run = self._subject.sitting.run_variant
        return {r.name: r for r in run(files, tests, stop_at_failure=is_slow)} if tests else {}

    def _lab_screen(self, files: Files, results: Results) -> LabScreen | None:
        if not (
            self._oracle and self._known and any(c.test in results for c in self._oracle.cases)
        ):
            return None
        screen = LabScreen(self._lab, files, self._oracle, results)
        return screen if screen.shows_a_failing_test else None

    def _example(
        self, failure: TestResult, screen: LabScreen | None
    ) -> tuple[Example, Execution | None]:
        lab, oracle, smallest = self._lab, self._oracle, None
        if screen and oracle:
            with closing(oracle):
                smallest = smallest_failure(lab, oracle, screen, self._subject.files, failure)
        if smallest:
            case, seen = smallest
            result = self._results.get(case.test) or lab.result("", case.given, case.expected, seen)
            execution = self._traced(case.test or failure.name, case.given)
        else:
            alike = [r for r in self._results.values() if cause_of(r) == cause_of(failure)]
            tests = [failure] if self._known else alike[:_TESTS_TRACED]
            traced = [(r, e) for r in tests if (e := self._traced(r.name, self._input_of(r)))]
            result, execution = min(traced, key=lambda p: len(p[1].nodes), default=(failure, None))
        example = Example(failure.name, result)
        if execution:
            steps, is_whole = steps_of(execution, is_program=lab.is_program)
            is_whole &= result.verdict is not Verdict.TIME_LIMIT
            example = replace(example, steps=steps, is_whole=is_whole)
        return example, execution

    def _input_of(self, result: TestResult) -> Input | None:
        """Up to the call that has failed, if that is plain to see."""
        if not (calls := self._known.get(result.name)):
            return None
        lines = self._lab.write(calls).split("\n")
        if lines.count(result.call) == 1:
            calls = calls[: lines.index(result.call) + 1]
        return Input(self._lab.write(calls), calls)

    def _traced(self, test: str, given: Input | None) -> Execution | None:
        return execution_of(self._lab.trace(test, given, EXAMPLE_STEPS))

    def _suspects(
        self, example: Example, wrong: Execution | None
    ) -> tuple[dict[Location, float], bool]:
        """With whether a passing run, or the wrong line of output, has narrowed them down."""
        if wrong is None:
            return {}, False
        passed = [each for each in self._results.values() if each.verdict is Verdict.PASSED]
        forms = {name: calls[-1].form for name, calls in self._known.items()}
        alike = [each for each in passed if forms.get(each.name) == forms.get(example.test)]
        passed = alike or (passed if self._lab.slice_share else [])
        traced = (self._traced(r.name, self._input_of(r)) for r in passed[:_TESTS_TRACED])
        right = [each for each in traced if each]
        lines = suspect_lines(wrong, example.result, right, is_program=self._lab.is_program)
        is_narrowed = bool(right or printers(wrong, example.result))
        return {at: s for at, s in lines.items() if at.path in self._subject.own}, is_narrowed

    def _fix(self, lead: _Lead, files: Files, results: Results) -> Files | None:
        """With it that function's tests pass, and all that have passed so far."""
        subject, wanted = self._subject, _wanted(results, lead.tests)
        failure = next(results[n] for n in lead.tests if results[n].verdict is not Verdict.PASSED)
        in_order = [failure, *(each for each in wanted.values() if each is not failure)]
        by_lab = lead.screen if files == subject.files else self._lab_screen(files, wanted)
        screen: Screen = by_lab or TestsScreen(self._lab, subject.sitting, in_order)
        own = [file for file in files if file.path in subject.own]
        every = (Location(f.path, n + 1) for f in own for n in range(f.text.count("\n") + 1))
        suspects = dict.fromkeys(islice(every, _MAX_LINES_EDITED), _UNSUSPECTED)
        suspects |= {Location(at.path, at.line): 1 / (1 + n) for n, at in enumerate(failure.trace)}
        lines = carried_over(lead.suspects, subject.files, files)
        suspects |= {at: max(score, suspects.get(at, 0)) for at, score in lines.items()}
        editor = TaskEditor(ModelVocabulary(subject.model.sources, own), subject.own)
        search = Search(screen, files, editor, suspects, subject.files)
        for fixed in islice(filter(subject.is_allowed, search.fixes()), _FIXES_CONFIRMED):
            if not by_lab:
                return fixed
            last = subject.sitting.run_variant(fixed, list(wanted), stop_at_failure=True)[-1]
            if last.verdict in (Verdict.PASSED, Verdict.TIME_LIMIT):
                return fixed if last.verdict is Verdict.PASSED else None
        return None


def _wanted(results: Results, tests: Sequence[str]) -> dict[str, TestResult]:
    """These tests, and all that pass."""
    return {n: r for n, r in results.items() if n in tests or r.verdict is Verdict.PASSED}
