"""The lab of a Java program: its variants count their steps, and its traced copy prints a trace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.exercises.io.cases import Case
from grader.exercises.io.lab import ProgramLab
from grader.exercises.tests.feedback.lab import STOPPED, Input, Observation, Trace
from grader.exercises.tests.java.traces import lines_in, traced
from grader.languages.java.steps import counting_steps
from grader.languages.tracing import Watcher
from grader.model.hand_in import Files, SourceFile

if TYPE_CHECKING:
    from grader.exercises.io.engine import ProgramSitting

_HERE = Path(__file__).with_name("watching")
_WATCHER = Watcher(
    _HERE / "Watcher.java",
    lambda name, *_: name == "main",
    "gradertrace.Watcher.watch({value})",
    "gradertrace.Watcher.handOut();",
)
_STEPS = SourceFile("gradertrace/Steps.java", (_HERE / "Steps.java").read_text("utf-8"))
_SECONDS_FOR_A_TRACE = 1


class JavaProgramLab(ProgramLab):
    tries, single_share, slice_share, others, further = 110, 0.8, 0.7, 8, 16

    def __init__(self, sitting: "ProgramSitting", files: Files) -> None:
        super().__init__(sitting)
        self._files, self._traced = files, lru_cache(maxsize=2)(traced)
        # Without its prompts, the output that is compared has other line numbers.
        is_blind = sitting.engine.material.table.ignore_prompts
        self._watcher = replace(_WATCHER, argument="{value}") if is_blind else _WATCHER

    def run(
        self,
        variants: Sequence[Files],
        inputs: Sequence[Input],
        max_steps: int,
        *,
        in_detail: bool = False,
    ) -> list[list[Observation]]:
        counted = super().run([*map(_counted, variants)], inputs, max_steps)
        runs = [[*map(_with_stops, run)] for run in counted]
        for files, run in zip(variants, runs, strict=True) if in_detail else ():
            for index, given in enumerate(inputs):
                if not run[index].steps and (trace := self._trace(files, given.text)):
                    run[index] = run[index]._replace(lines=lines_in(trace))
        return runs

    def accepts(self, files: Files) -> bool:
        return self._sitting.session.built(_counted(files))[1] is not None

    def trace(self, test: str, given: Input | None, max_steps: int) -> Trace | None:
        text = given.text if given else self._sitting.engine.cases[test].given
        return self._trace(self._files, text)

    def _trace(self, files: Files, given: str) -> Trace | None:
        sitting = self._sitting
        if not (found := self._traced(files, sitting.session.built()[0].used, self._watcher)):
            return None
        if not (program := sitting.session.built(_counted(found[1]))[1]):
            return None
        run = sitting.run_case(program, Case("", False, "", given, ""), _SECONDS_FOR_A_TRACE)
        _, mark, events = run.text.rpartition("\0")
        return Trace(found[0], events) if mark else None


@lru_cache(maxsize=4)
def _counted(files: Files) -> Files:
    return *(counting_steps(file, "gradertrace.Steps.take();") for file in files), _STEPS


def _with_stops(seen: Observation) -> Observation:
    if seen.answers[0].error != "gradertrace.Steps":
        return seen
    stack = tuple(at for at in seen.errors[0][1] if at.path != _STEPS.path)
    return seen._replace(answers=(seen.answers[0]._replace(error=STOPPED),), errors=(("", stack),))
