"""What an engine adds for feedback: unscored runs on inputs of the grader's choosing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.diagnosis.inputs.calls import Calls
from grader.exercises.tests.records import TestResult, Verdict
from grader.languages.tracing import OPAQUE, TracedCopy
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Failure, Location

STOPPED = "stopped"
"""The error of a call that has used up its steps, its time or its memory."""


@dataclass(frozen=True)
class Input:
    text: str
    """As the student would write it, one call on each line. For a program, what it reads."""
    calls: Calls = field(default=(), compare=False)


class Answer(NamedTuple):
    """What one call did. Values are in the language's notation."""

    value: str = ""
    """Empty if it returned nothing, and `OPAQUE` for an object that only further calls can tell."""
    error: str = ""
    """The class of its exception, or `STOPPED`."""
    printed: str = ""
    changed: str = ""
    """Its arguments afterwards, if it has changed them."""


class Observation(NamedTuple):
    """One program on one input."""

    answers: tuple[Answer, ...]
    """One for each call. They end early if the program did not load, or was stopped."""
    steps: int = 0
    lines: tuple[Location, ...] = ()
    """In detail only: the lines that ran, by the time at which each last did."""
    errors: tuple[tuple[str, tuple[Location, ...]], ...] = ()
    """In detail only: for each answer, the text and the stack of its error."""


class Trace(NamedTuple):
    copy: TracedCopy
    events: str
    """As the language's tracer hands them out."""


class Lab:
    """This one can do nothing, so edits are tried through the tests. An engine's overrides more."""

    tries = 0
    """How many variants `run` may be given for one task."""
    batch = 1
    """How many of them at once."""
    least_rank = 0.0
    """The search gives up once no version's next edits promise so much."""
    single_share = 0.0
    """The share of the tries that goes to single edits, before any are combined."""
    slice_share = 0.0
    """How much of a line's weight in the search rests on the slice. With few tries, much."""
    others, further = 40, 280
    """How many inputs are made up beside the tests': for every variant, and for one that passes."""
    tries_by_tests = 30
    """How many go through `Sitting.run_variant`, if `run` cannot show the failure."""
    nothing = "None"
    """How the language spells an empty `Answer.value`."""
    is_program = False
    """What runs outside functions belongs to the input's run."""

    def inputs(self) -> Mapping[str, Calls]:
        """By test, what it asks of the hand-in. Tests that `run` cannot repeat are left out."""
        return {}

    def write(self, calls: Calls) -> str:
        """The `Input.text`."""
        raise NotImplementedError

    def run(
        self,
        variants: Sequence[Files],
        inputs: Sequence[Input],
        max_steps: int,
        *,
        in_detail: bool = False,
    ) -> list[list[Observation]]:
        """Each variant on each input, newly loaded. It is never told what is expected."""
        raise NotImplementedError

    def accepts(self, files: Files) -> bool:
        """Whether a variant is worth a whole try."""
        return True

    def are_equal(self, expected: str, got: str) -> bool:
        """Of two values whose texts differ."""
        return False

    def trace(self, test: str, given: Input | None, max_steps: int) -> Trace | None:
        """Of the hand-in on that input, or without one on the whole test."""
        return None

    def build(self, files: Files) -> Build | None:
        """Of a variant, with a finding `compile_error` if it has one."""
        return None

    def close(self) -> None:
        """Ends its processes, so that the next run meets nothing of the earlier ones."""

    def first_difference(self, expected: Observation, got: Observation) -> int | None:
        """The index of the first call whose answer is not the model's."""
        for index, wanted in enumerate(expected.answers):
            if index >= len(got.answers) or wanted.error != got.answers[index].error:
                return min(index, max(len(got.answers) - 1, 0))
            one, other = compared(wanted, got.answers[index])
            if one not in (other, OPAQUE) and not self.are_equal(one, other):
                return index
        return None

    def result(
        self, test: str, given: Input, expected: Observation, got: Observation
    ) -> TestResult:
        """The first difference, told like a test's failure. `got` is in detail."""
        index = self.first_difference(expected, got) or 0
        calls, wanted = tuple(given.text.split("\n")[: index + 1]), expected.answers[index]
        answer = got.answers[index]
        if answer.error:
            text, stack = got.errors[index]
            if answer.error == STOPPED:
                return TestResult(test, Verdict.TIME_LIMIT, calls[-1], calls, trace=stack)
            failure = Failure(answer.error, text)
            return TestResult(test, Verdict.CRASHED, calls[-1], calls, failure=failure, trace=stack)
        one, other = (text or self.nothing for text in compared(wanted, answer))
        return TestResult(test, Verdict.FAILED, calls[-1], calls, other, "==", wanted.error or one)


def compared(expected: Answer, got: Answer) -> tuple[str, str]:
    """The values. Where the model returns nothing, what it prints or changes is its answer."""
    if not expected.value and expected.printed:
        return expected.printed, got.printed
    if not expected.value and expected.changed:
        return expected.changed, got.changed
    return expected.value, got.value
