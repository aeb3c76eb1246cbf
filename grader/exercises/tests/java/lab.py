"""Unscored runs of a Java hand-in and its variants, for feedback."""

import math
import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from grader.diagnosis.inputs.calls import Calls
from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import STOPPED, Answer, Input, Lab, Observation, Trace
from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.calls import calls_of
from grader.exercises.tests.java.forms import written
from grader.exercises.tests.java.judging import frames_in
from grader.exercises.tests.java.keys import class_and_method
from grader.exercises.tests.java.plan import Plan
from grader.exercises.tests.java.referee import Referee
from grader.exercises.tests.java.remarks import build_of
from grader.exercises.tests.java.suite import Suites
from grader.exercises.tests.java.traces import lines_in, traced
from grader.exercises.tests.java.wording import tidied
from grader.exercises.tests.java.workshop import Workshop
from grader.exercises.tests.records import TestResult, Verdict
from grader.languages.java.outline import outline
from grader.model.command import Scratch
from grader.model.hand_in import Files
from grader.model.program import Build

if TYPE_CHECKING:
    from grader.exercises.tests.java.sitting import Sitting

_ROUNDS_PER_STEP = 8
"""So many rounds of a Java loop count as one step of the search's budget."""
_STEPS_OF_A_NEW_PROCESS = 20_000
_NOT_RUN = Observation((Answer(error=STOPPED),), errors=(("", ()),))
_NUMBER = re.compile(r"(-?\d+\.\d+(?:E-?\d+)?)")
_WORDS_PER_ANSWER, _MAX_PROCESSES = 4, 2


class JavaLab(Lab):
    tries, batch, tries_by_tests, nothing = 180, 4, 70, "nothing"
    single_share, slice_share, others, further = 0.7, 0.5, 20, 40

    def __init__(
        self, sitting: "Sitting", workshop: Workshop, suites: Suites, plan: Plan, work: Work
    ) -> None:
        self._sitting, self._workshop, self._suites = sitting, workshop, suites
        self._plan, self._work = plan, work
        self._referee: Referee | None = None
        self._tests: dict[str, str] = {}
        """By the form of a call, the source of a test that makes it."""
        self._copy_of = lru_cache(maxsize=2)(
            lambda files: traced(files, {c.path for c in sitting.own.classes})
        )

    def inputs(self) -> Mapping[str, Calls]:
        return self._inputs

    def write(self, calls: Calls) -> str:
        return "\n".join(map(written, calls))

    def run(
        self,
        variants: Sequence[Files],
        inputs: Sequence[Input],
        max_steps: int,
        *,
        in_detail: bool = False,
    ) -> list[list[Observation]]:
        return [self._observed(files, inputs, max_steps, in_detail) for files in variants]

    def are_equal(self, expected: str, got: str) -> bool:
        """Decimals may differ by rounding."""
        pieces = [_NUMBER.split(each) for each in (expected, got)]
        if expected.startswith('"') or pieces[0][::2] != pieces[1][::2]:
            return False
        pairs = zip(pieces[0][1::2], pieces[1][1::2], strict=True)
        return all(math.isclose(float(a), float(b), abs_tol=1e-9) for a, b in pairs)

    def accepts(self, files: Files) -> bool:
        return len(self._sitting.variant(files).errors) <= len(self._sitting.own.errors)

    def build(self, files: Files) -> Build:
        built = self._sitting.variant(files)
        results = [TestResult("", Verdict.NOT_COMPILED)] * bool(built.errors)
        build = build_of(built, results, (), str(self._workshop.settings.java.release))
        return Build(not built.errors, build.findings, build.used, build.version)

    def trace(self, test: str, given: Input | None, max_steps: int) -> Trace | None:
        if not (found := self._copy_of(self._work.sources)):
            return None
        copy, files = found
        # The test itself is sure to fail as it did, even by what its calls do not show.
        if given and not self.write(self._inputs.get(test, ())).startswith(given.text):
            events = "".join(words[1] for words in self._ask(files, [given], max_steps) if words)
        else:
            events = self._sitting.trace(files, test)
        return Trace(copy, events) if events else None

    def close(self) -> None:
        self._sitting.close()
        if self._referee:
            self._referee.close()

    @cached_property
    def _inputs(self) -> dict[str, Calls]:
        found = {}
        for part in self._plan.parts:
            sources = [file.text for file in self._suites[part.hidden].own]
            for test in (t for group in part.classes if not group.is_ordered for t in group.tests):
                owner, method = class_and_method(test.key)
                names = re.split(r"\$", owner.rpartition(".")[2])
                row = int(number[1]) if (number := re.search(r"#(\d+)]$", test.key)) else 0
                for text in (each for each in sources if names[0] in outline(each).types):
                    if calls := calls_of(text, names[-1], method, row):
                        found[test.name] = calls
                        self._tests = {call.form: text for call in calls} | self._tests
        return found

    def _observed(
        self, files: Files, inputs: Sequence[Input], max_steps: int, in_detail: bool
    ) -> list[Observation]:
        built, said = self._sitting.variant(files), self._ask(files, inputs, max_steps)
        seen = [_observation(words, built) for words in said]
        if in_detail and (found := self._copy_of(files)):
            traces = self._ask(found[1], inputs, max_steps)
            lines = (lines_in(Trace(found[0], words[1])) if words else () for words in traces)
            seen = [each._replace(lines=ran) for each, ran in zip(seen, lines, strict=True)]
        return seen

    def _ask(self, files: Files, inputs: Sequence[Input], max_steps: int) -> list[list[str] | None]:
        """For each input, what Calls.java says. None if it was not run, and [] if it was fatal."""
        if not (self.inputs() and self.accepts(files)):
            return [None] * len(inputs)
        tests = {each.text: self._tests[each.calls[-1].form] for each in inputs}
        words = frozenset().union(*(suite.words for suite in self._suites.values()))
        compiled = self._workshop.drivers.of(tests, words, self._sitting.own)
        drivers = {text: driver for text, driver in zip(tests, compiled, strict=True) if driver}
        said: dict[str, list[str]] = {}
        for _ in range(_MAX_PROCESSES):
            if pending := {text: each for text, each in drivers.items() if text not in said}:
                referee = self._running()
                referee.give("hand-in", self._sitting.variant(files).patched.classes)
                referee.give("drivers", dict(ChainMap(*pending.values())))
                names = [next(iter(driver)) for driver in pending.values()]
                said |= zip(pending, referee.ask(max_steps * _ROUNDS_PER_STEP, names), strict=False)
        return [said.get(each.text) for each in inputs]

    def _running(self) -> Referee:
        if not (self._referee and self._referee.is_alive):
            data = tuple((file.path, file.content) for file in self._work.data)
            self._referee = self._workshop.referee(Scratch(data))
        return self._referee


def _observation(words: list[str] | None, built: Built) -> Observation:
    if not words:
        return _NOT_RUN if words is None else _NOT_RUN._replace(steps=_STEPS_OF_A_NEW_PROCESS)
    steps, _, *rest = words
    calls = list(zip(*[iter(rest)] * _WORDS_PER_ANSWER, strict=True))
    paths = {each.name: each.path for each in built.classes}
    return Observation(
        tuple(Answer(value, kind.rpartition(".")[2]) for value, kind, _, _ in calls),
        int(steps) // _ROUNDS_PER_STEP,
        errors=tuple((tidied(text), frames_in(stack, "own", paths)) for _, _, text, stack in calls),
    )
