"""What the model solution answers, to the tests' inputs and to others like them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass

from grader.diagnosis.inputs.calls import Calls
from grader.diagnosis.inputs.varying import Inputs, backwards
from grader.exercises.tests.feedback.lab import STOPPED, Answer, Input, Lab, Observation
from grader.model.hand_in import Files

MODEL_STEPS = 4000
"""An input that takes the model longer is too costly to try edits on."""
_MAX_TESTS = 80
_MAX_CHARACTERS = 4000


@dataclass(frozen=True)
class Case:
    """An input with the model's answers. `test` is empty for one that no test has."""

    test: str
    given: Input
    expected: Observation

    @property
    def form(self) -> str:
        return self.given.calls[-1].form


class Oracle:
    """For some of a task's tests. It runs the model in processes of its own."""

    def __init__(self, model: Files, lab: Lab, tests: Sequence[str]) -> None:
        self._model, self._lab = model, lab
        known = self._lab.inputs()
        chosen = dict([(name, known[name]) for name in tests if name in known][:_MAX_TESTS])
        self.inputs = Inputs(chosen.values())
        with closing(self._lab):
            cases = self._answered(chosen)
            self._kinds = {kind for case in cases for kind in _kinds_of(case)}
            self._orderless = {case.form for case in cases} - {c.form for c in self._ordered(cases)}
            others = self.cases_of(self.inputs.others(lab.others + lab.further))
        every = max(len(others) // lab.others, 1)
        self.cases = [*cases, *others[::every]]
        self.further = [case for at, case in enumerate(others) if at % every]
        """For a last look at a variant that passes all `cases`."""

    def cases_of(self, inputs: Iterable[Calls]) -> list[Case]:
        """Without those that the model refuses in a way that no test asks for.

        Nor those where the order of a list decides its answer, if in no test it does. They have a
        tie, which another correct program may break in another way.
        """
        cases = self._answered({str(number): each for number, each in enumerate(inputs)})
        cases = [Case("", c.given, c.expected) for c in cases if _kinds_of(c) <= self._kinds]
        tied = set(self._ordered([case for case in cases if case.form in self._orderless]))
        return [case for case in cases if case not in tied]

    def close(self) -> None:
        self._lab.close()

    def _ordered(self, cases: Sequence[Case]) -> list[Case]:
        turned = self._answered({str(n): backwards(c.given.calls) for n, c in enumerate(cases)})
        answers = {int(case.test): case.expected.answers for case in turned}
        return [case for n, case in enumerate(cases) if answers.get(n) != case.expected.answers]

    def _answered(self, inputs: Mapping[str, Calls]) -> list[Case]:
        written = {name: Input(self._lab.write(calls), calls) for name, calls in inputs.items()}
        short = [pair for pair in written.items() if len(pair[1].text) <= _MAX_CHARACTERS]
        if not short:
            return []
        (observed,) = self._lab.run([self._model], [given for _, given in short], MODEL_STEPS)
        return [
            Case(name, given, seen)
            for (name, given), seen in zip(short, observed, strict=True)
            if len(seen.answers) == len(given.calls) and seen.answers[-1].error != STOPPED
        ]


class Model:
    """A task's model solution. In a kit it has no sources."""

    def __init__(self, sources: Files, open_lab: Callable[[], Lab]) -> None:
        self.sources, self._open_lab = sources, open_lab
        self._oracles: dict[tuple[str, ...], Oracle] = {}

    def oracle(self, tests: Iterable[str]) -> Oracle | None:
        if (key := tuple(tests)) not in self._oracles and self.sources:
            self._oracles[key] = Oracle(self.sources, self._open_lab(), key)
        return self._oracles.get(key)

    def close(self) -> None:
        """Its processes end with each question."""


def _kinds_of(case: Case) -> set[tuple[str, str, bool]]:
    def kind(form: str, answer: Answer) -> tuple[str, str, bool]:
        return form, answer.error, bool(answer.value)

    pairs = zip(case.given.calls, case.expected.answers, strict=True)
    return {kind(call.form, answer) for call, answer in pairs}
