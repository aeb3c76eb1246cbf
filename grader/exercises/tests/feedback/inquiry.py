"""Looks into one failing test: a smaller input, a trace of it, and then edits.

The order keeps two secrets. All that a student will see is run before any variant, since a variant
may quote the model. And an inquiry that meets hidden tests is for the staff alone.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice

from grader.diagnosis.execution import Execution
from grader.diagnosis.places import places_of
from grader.exercises.tests.engine import Sitting
from grader.exercises.tests.feedback.editor import ModelVocabulary, TaskEditor, places_of_fix
from grader.exercises.tests.feedback.lab import Input, Lab
from grader.exercises.tests.feedback.oracle import Model
from grader.exercises.tests.feedback.screens import EXAMPLE_STEPS, LabScreen, Screen, TestsScreen
from grader.exercises.tests.feedback.search import Search
from grader.exercises.tests.feedback.shrinking import smallest_failure
from grader.exercises.tests.feedback.traces import execution_of, printers, steps_of, suspect_lines
from grader.exercises.tests.findings import cause_of
from grader.exercises.tests.records import Example, TestResult, Verdict
from grader.model.finding import Place
from grader.model.hand_in import Files
from grader.model.run import Location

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
    mended: Files | None = None
    """All sources, after edits with which every test of the inquiry passes."""


class Inquiry:
    def __init__(self, subject: Subject, results: Mapping[str, TestResult]) -> None:
        """`results` are those of the tests that it may use."""
        self._subject, self._results, self._oracle = subject, results, subject.model.oracle(results)
        self._lab: Lab = subject.sitting.lab()
        self._known = self._lab.inputs()

    def into(self, failure: TestResult) -> Found:
        subject, lab = self._subject, self._lab
        with closing(lab):
            screen = self._lab_screen()
            example, wrong = self._example(failure, screen)
            lines, has_contrast = self._suspects(example, wrong)
            nodes = wrong.nodes if wrong else ()
            ran = {Location(n.statement.path, n.statement.line): None for n in nodes}
            lab.close()
            by_tests = TestsScreen(lab, subject.sitting, self._for_screening(failure))
            mended = next(self._confirmed(screen or by_tests, failure, lines), None)
        if mended:
            places = places_of_fix(subject.files, mended, ran)
            return Found(failure.name, example, places, (), mended)
        where = [at for at in failure.trace[:1] if at.path in subject.own]
        first = tuple(Place(at.path, at.line, at.line) for at in where)
        places = places_of(lines, first) if lines and (has_contrast or first) else ()
        return Found(failure.name, example, places, tuple(ran))

    def _lab_screen(self) -> LabScreen | None:
        if not (self._oracle and self._oracle.cases and self._known):
            return None
        screen = LabScreen(self._lab, self._subject.files, self._oracle, self._results)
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

    def _for_screening(self, failure: TestResult) -> list[TestResult]:
        return [failure, *(each for each in self._results.values() if each is not failure)]

    def _confirmed(
        self, screen: Screen, failure: TestResult, lines: Mapping[Location, float]
    ) -> Iterator[Files]:
        subject = self._subject
        own = [file for file in subject.files if file.path in subject.own]
        every = (Location(f.path, n + 1) for f in own for n in range(f.text.count("\n") + 1))
        suspects = dict.fromkeys(islice(every, _MAX_LINES_EDITED), _UNSUSPECTED)
        suspects |= {Location(at.path, at.line): 1 / (1 + n) for n, at in enumerate(failure.trace)}
        suspects |= {at: max(score, suspects.get(at, 0)) for at, score in lines.items()}
        editor = TaskEditor(ModelVocabulary(subject.model.sources, own), subject.own)
        search = Search(screen, subject.files, editor, suspects)
        for files in islice(filter(subject.is_allowed, search.fixes()), _FIXES_CONFIRMED):
            if isinstance(screen, TestsScreen):
                yield files
                continue
            results = subject.sitting.run_variant(files, list(self._results), stop_at_failure=True)
            if results[-1].verdict is Verdict.PASSED:
                yield files
            elif results[-1].verdict is Verdict.TIME_LIMIT:
                return
