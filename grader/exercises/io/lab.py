"""The labs of a program that reads and prints. Its one answer is all that it has printed."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from grader.diagnosis.inputs.calls import Calls
from grader.exercises.io.cases import Case, other_files
from grader.exercises.io.comparing import lines_of, without_prompts
from grader.exercises.io.judging import END_OF_INPUT, judged
from grader.exercises.io.layouts import calls_of, text_of
from grader.exercises.io.referee import ProgramRun
from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import STOPPED, Answer, Input, Lab, Observation
from grader.exercises.tests.python.lab.running import PythonLab
from grader.exercises.tests.records import TestResult
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Ending, Failure

if TYPE_CHECKING:
    from grader.exercises.io.engine import ProgramSitting

_LONGEST_INPUT = 100_000
_SECONDS = 0.5
_COST_OF_A_TIME_OUT = 5000
"""In steps."""


class ProgramLab(Lab):
    """For any language, by the guest that grades."""

    is_program, tries = True, 40

    def __init__(self, sitting: "ProgramSitting") -> None:
        self._sitting = sitting

    def inputs(self) -> Mapping[str, Calls]:
        cases = [c for c in self._sitting.engine.cases.values() if len(c.given) <= _LONGEST_INPUT]
        public = [case.name for case in cases if not case.hidden]
        calls = calls_of({case.name: case.given for case in cases}, public) if cases else {}
        return {name: (call,) for name, call in calls.items()}

    def write(self, calls: Calls) -> str:
        return text_of(calls[0])

    def run(
        self,
        variants: Sequence[Files],
        inputs: Sequence[Input],
        max_steps: int,
        *,
        in_detail: bool = False,
    ) -> list[list[Observation]]:
        return [self._observe(files, inputs) for files in variants]

    def build(self, files: Files) -> Build:
        return self._sitting.session.built(files)[0]

    def close(self) -> None:
        self._sitting.close()

    def first_difference(self, expected: Observation, got: Observation) -> int | None:
        if not got.answers or got.answers[0].error not in ("", *END_OF_INPUT):
            return 0
        one, other = expected.answers[0].value, got.answers[0].value
        comparison = self._sitting.engine.comparison
        is_same = one == other or comparison.first_difference(*map(lines_of, (one, other))) is None
        return None if is_same else 0

    def result(
        self, test: str, given: Input, expected: Observation, got: Observation
    ) -> TestResult:
        (printed, error, *_), (text, stack) = got.answers[0], got.errors[0]
        ending = {"": Ending.RETURNED, STOPPED: Ending.CPU_TIME}.get(error, Ending.RAISED)
        failure = Failure(error, text) if ending is Ending.RAISED else None
        case = Case(test, False, "", given.text, expected.answers[0].value)
        run, sitting = ProgramRun(ending, failure=failure, trace=stack), self._sitting
        return judged(case, run, printed, sitting.engine.comparison, sitting.command)

    def _observe(self, files: Files, inputs: Sequence[Input]) -> list[Observation]:
        sitting, observed = self._sitting, list[Observation]()
        program = sitting.session.built(files)[1]
        for given in inputs:
            # One run that has to be stopped is costly enough.
            if program is None or any(each.steps for each in observed):
                observed.append(Observation((Answer(error=STOPPED),), errors=(("", ()),)))
                continue
            run = sitting.run_case(program, Case("", False, "", given.text, ""), _SECONDS)
            failure = run.failure or Failure("" if run.ending == Ending.RETURNED else STOPPED)
            answers = (Answer(sitting.printed(run), failure.kind),)
            steps = _COST_OF_A_TIME_OUT * (failure.kind == STOPPED)
            observed.append(Observation(answers, steps, (), ((failure.text, run.trace),)))
        return observed


class PythonProgramLab(PythonLab, ProgramLab):
    def __init__(self, sitting: "ProgramSitting", work: Work, entry: str) -> None:
        ProgramLab.__init__(self, sitting)
        material = sitting.engine.material
        given, marks = other_files(material.public), material.table.ignore_prompts
        super().__init__(sitting.engine.bench, work, [entry], given, marks_prompts=marks)
        self._marks_prompts = marks

    def run(
        self,
        variants: Sequence[Files],
        inputs: Sequence[Input],
        max_steps: int,
        *,
        in_detail: bool = False,
    ) -> list[list[Observation]]:
        runs = super().run(variants, inputs, max_steps, in_detail=in_detail)
        return [[*map(self._without_prompts, run)] for run in runs] if self._marks_prompts else runs

    def _without_prompts(self, seen: Observation) -> Observation:
        """The guest has put each between two null characters."""
        printed, reads = b"", []
        for number, part in enumerate("".join(a.value for a in seen.answers[:1]).split("\0")):
            begin, printed = len(printed), printed + part.encode()
            reads += [(begin, len(printed))] * (number % 2)
        value = without_prompts(printed, reads, self._sitting.public_lines)
        return seen._replace(answers=tuple(a._replace(value=value) for a in seen.answers[:1]))
