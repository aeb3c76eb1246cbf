"""Tells quickly how near to right a variant is. Only the tests themselves confirm that it is."""

import math
import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Protocol

from grader.exercises.tests.engine import Sitting
from grader.exercises.tests.feedback.lab import STOPPED, Lab, Observation, compared
from grader.exercises.tests.feedback.oracle import Case, Oracle
from grader.exercises.tests.records import TestResult, Verdict
from grader.model.hand_in import Files
from grader.model.run import Location

Marks = tuple[float, ...]
"""For each case, from 0 up to 1 for a pass."""
EXAMPLE_STEPS = 20_000
"""For the hand-in's own runs, so that a slow one is not taken for an endless one."""
ENDLESS = (STOPPED, "RecursionError")
_OF_NAMES = ("NameError", "UnboundLocalError", "AttributeError")
_SPARE_STEPS, _STEPS_FACTOR = 150, 8
_STEPS_PER_TRY = 800
_SECONDS_PER_TRY = 0.3
_COST_OF_A_TIME_OUT = 6
_LONGEST_COMPARED = 200
_ITEM = re.compile(r"[-\w.]+|[^\s,]")


class Nearness:
    """What a wrong answer is worth, as a step towards the right one."""

    ERROR_IN_A_NAME = 0.02
    OTHER_ERROR = 0.08
    NOTHING = 0.15
    OTHER_TYPE = 0.2
    VALUE = 0.3
    LIKENESS = 0.3  # Added at most, for a list or a text that is much like the right one.


class Screen(Protocol):
    lab: Lab
    tries: float
    """How many are left."""
    batch: int
    marks: Marks
    """The hand-in's own. The cheaper cases come first."""
    groups: list[str]
    """For each case, what it is about. Those of one group most likely fail for one slip."""

    def rate(self, variants: Sequence[Files], cases: Sequence[int]) -> list[Marks]: ...

    def observe(self, files: Files) -> Sequence[Observation]:
        """In detail, on all cases. Empty if it cannot."""

    def doubt(self, files: Files) -> float:
        """Of a variant that passes all cases: infinite if it does so by accident.

        It is 1 if some of its answers only equal the model's, as `1` does `True`.
        """


class LabScreen:
    """Holds the lab's runs against the model's answers."""

    def __init__(
        self, lab: Lab, files: Files, oracle: Oracle, results: Mapping[str, TestResult]
    ) -> None:
        self.lab, self.tries, self.batch = lab, float(lab.tries), lab.batch
        self._oracle = oracle
        cases = [case for case in oracle.cases if not case.test or case.test in results]
        self._known: dict[tuple[int, object], float] = {}
        (own,) = lab.run([files], [case.given for case in cases], EXAMPLE_STEPS, in_detail=True)
        pairs = sorted(zip(cases, own, strict=True), key=lambda p: (not p[0].test, _size(p[0])))
        unlike = [case for case, seen in pairs if not self._is_as_tested(case, seen, results)]
        # A test that accepts another answer than the model's shows that there are several.
        self.lenient = {c.form for c in unlike if results[c.test].verdict is Verdict.PASSED}
        pairs = [pair for pair in pairs if pair[0] not in unlike]
        wrong = {c for c, seen in pairs if lab.first_difference(c.expected, seen) is not None}
        # Where no test finds fault with it, the hand-in only has to stay as right as it is.
        self._at_fault = {case.form for case in wrong if case.test} - self.lenient
        pairs = [(c, s) for c, s in pairs if c.test or c not in wrong or c.form in self._at_fault]
        self.cases, self.own = [case for case, _ in pairs], [seen for _, seen in pairs]
        self.groups = [case.form for case in self.cases]
        self.marks = tuple(self._mark(index, seen) for index, seen in enumerate(self.own))

    @property
    def shows_a_failing_test(self) -> bool:
        return any(c.test and mark < 1 for c, mark in zip(self.cases, self.marks, strict=True))

    def lines_of_failures(self) -> list[set[Location]]:
        """Those that have run, for each test that fails."""
        runs = zip(self.cases, self.own, self.marks, strict=True)
        return [set(seen.lines) for case, seen, mark in runs if case.test and mark < 1]

    def rate(self, variants: Sequence[Files], cases: Sequence[int]) -> list[Marks]:
        inputs = [self.cases[index].given for index in cases]
        runs = self.lab.run(variants, inputs, self._steps_for(cases))
        self.tries -= sum(seen.steps for run in runs for seen in run) / _STEPS_PER_TRY
        return [tuple(map(self._mark, cases, run)) for run in runs]

    def observe(self, files: Files) -> Sequence[Observation]:
        inputs, steps = [case.given for case in self.cases], self._steps_for(range(len(self.cases)))
        return self.lab.run([files], inputs, steps, in_detail=True)[0]

    def doubt(self, files: Files) -> float:
        further = [case for case in self._oracle.further if case.form in self._at_fault]
        cases = [*self.cases, *further]
        (run,) = self.lab.run([files], [case.given for case in cases], EXAMPLE_STEPS)
        self.tries -= sum(seen.steps for seen in run) / _STEPS_PER_TRY + 1
        pairs = [(c.expected, s) for c, s in zip(cases, run, strict=True)]
        unlike = [(one, other) for one, other in pairs if one.answers != other.answers]
        if any(self.lab.first_difference(*pair) is not None for pair in unlike):
            return math.inf
        return float(bool(unlike))

    def _steps_for(self, cases: Sequence[int]) -> int:
        models = max(self.cases[index].expected.steps for index in cases)
        own = (self.own[i].steps for i in cases if self.own[i].answers[-1].error not in ENDLESS)
        return _SPARE_STEPS + max(_STEPS_FACTOR * models, 2 * max(own, default=0))

    def _is_as_tested(self, case: Case, seen: Observation, real: Mapping[str, TestResult]) -> bool:
        if not case.test:
            return True
        verdict = real[case.test].verdict
        if self.lab.first_difference(case.expected, seen) is None:
            return verdict is Verdict.PASSED
        is_stopped = seen.answers[-1].error == STOPPED
        return verdict not in (Verdict.PASSED, *([Verdict.FAILED] if is_stopped else []))

    def _mark(self, index: int, seen: Observation) -> float:
        if (key := (index, seen.answers)) not in self._known:
            expected = self.cases[index].expected
            at = self.lab.first_difference(expected, seen)
            near = 0 if at is None else at + _nearness(expected, seen, at)
            self._known[key] = 1.0 if at is None else near / len(expected.answers)
        return self._known[key]


class TestsScreen:
    """Runs the tests themselves, which allows few tries."""

    __test__ = False
    batch = 1

    def __init__(self, lab: Lab, sitting: Sitting, results: Sequence[TestResult]) -> None:
        self.lab, self._sitting, self._results = lab, sitting, results
        self.tries = float(lab.tries_by_tests)
        self.marks = tuple(map(_mark_of, results))
        self.groups = [""] * len(results)

    def rate(self, variants: Sequence[Files], cases: Sequence[int]) -> list[Marks]:
        return [self._rate(files, [self._results[i].name for i in cases]) for files in variants]

    def observe(self, files: Files) -> Sequence[Observation]:
        return ()

    def doubt(self, files: Files) -> float:
        return 0

    def _rate(self, files: Files, names: list[str]) -> Marks:
        is_endless = all(r.verdict is Verdict.TIME_LIMIT for r in self._results if r.name in names)
        results = self._sitting.run_variant(
            files, names, seconds=_SECONDS_PER_TRY, stop_at_failure=is_endless
        )
        self.tries -= _COST_OF_A_TIME_OUT * sum(r.verdict is Verdict.TIME_LIMIT for r in results)
        marks = {result.name: _mark_of(result) for result in results}
        return tuple(marks.get(name, 0.0) for name in names)


def _size(case: Case) -> tuple[int, int]:
    return case.expected.steps, len(case.given.text)


def _mark_of(result: TestResult) -> float:
    return {Verdict.PASSED: 1.0, Verdict.FAILED: Nearness.VALUE}.get(result.verdict, 0.0)


def _nearness(expected: Observation, seen: Observation, at: int) -> float:
    if at >= len(seen.answers) or seen.answers[at].error == STOPPED:
        return 0
    if seen.answers[at].error in _OF_NAMES:
        return Nearness.ERROR_IN_A_NAME
    if seen.answers[at].error:
        return Nearness.OTHER_ERROR
    one, other = (t[:_LONGEST_COMPARED] for t in compared(expected.answers[at], seen.answers[at]))
    if not (one and other):
        return Nearness.NOTHING
    if one.lstrip("-").replace(".", "").isalnum():
        is_alike = one[-1].isdigit() == other[-1].isdigit() and other[-1].isalnum()
        return Nearness.VALUE if is_alike else Nearness.OTHER_TYPE
    items = SequenceMatcher(None, _ITEM.findall(one), _ITEM.findall(other), autojunk=False)
    likeness = (items.ratio() + items.quick_ratio()) / 2  # The second disregards their order.
    is_alike = one[0] == other[0] or one[0].isalnum()
    return (Nearness.VALUE if is_alike else Nearness.OTHER_TYPE) + Nearness.LIKENESS * likeness
