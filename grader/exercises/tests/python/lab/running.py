"""Runs, traces and builds versions of a Python program, for both kinds of exercise."""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import msgspec

from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import STOPPED, Answer, Input, Lab, Observation, Trace
from grader.exercises.tests.python.lab.process import LabProcess
from grader.exercises.tests.python.pair import whole_characters
from grader.languages.base import CompileError
from grader.languages.build_findings import compile_errors
from grader.languages.python.syntax import MAX_CHARACTERS
from grader.languages.registry import LANGUAGES, outline
from grader.languages.tracing import Watcher
from grader.model.hand_in import DataFile, Files, SourceFile
from grader.model.program import Build
from grader.model.run import Location
from grader.runner.own_files import scratch_for
from grader.runner.workbench import Workbench

_WATCHER = Watcher(Path(__file__).with_name("watcher.py"), lambda *_: False, "", "")
_OBSERVATIONS = msgspec.json.Decoder(list[Observation])
_EVENTS = msgspec.json.Decoder(list[str])
_DEAD = Observation((Answer(error=STOPPED),), 0, (), (("", ()),))
_TRIES, _CHARACTERS_PER_TRY = 9000, 700
"""A longer definition takes longer to compile, and so gets fewer tries."""


class PythonLab(Lab):
    batch = 120
    least_rank = 0.01

    def __init__(
        self,
        bench: Workbench,
        work: Work,
        entries: Sequence[str],
        given: Sequence[DataFile],
        *,
        marks_prompts: bool = False,
    ) -> None:
        """`entries` are the sources that the tests start from, and `given` the course's data."""
        self._used = _imported_by(entries, work.sources)
        entries = [file.path for file in self._used if file.path in entries]
        self._sources = {file.path: whole_characters(file.text) for file in self._used}
        scratch = scratch_for("".join(entries[:1]), (), work.data)
        files = dict(scratch.files) | {scratch.working_folder + f.path: f.content for f in given}
        self._process = LabProcess(bench, replace(scratch, files=tuple(files.items())))
        self._job = {
            "sources": self._sources,
            "entries": entries,
            "is_program": self.is_program,
            "marks_prompts": marks_prompts,
        }
        texts = ["".join(self._sources.values())]
        if len(self._used) == 1 and not self.is_program:
            texts = re.split(r"\n(?=def |class )", texts[0])
        longest = max(map(len, texts)) * (1 if len(self._used) == 1 else 3)
        self.tries = _TRIES * _CHARACTERS_PER_TRY // max(longest, _CHARACTERS_PER_TRY)

    def run(
        self,
        variants: Sequence[Files],
        inputs: Sequence[Input],
        max_steps: int,
        *,
        in_detail: bool = False,
    ) -> list[list[Observation]]:
        job = self._job_on(inputs, max_steps, in_detail=in_detail)
        known = self._sources
        changes = [
            {f.path: f.text for f in files if known.get(f.path, f.text) != f.text}
            for files in variants
        ]
        return [
            [self._checked(each) if in_detail else each for each in observed]
            if len(observed) == len(inputs)
            else [_DEAD] * len(inputs)
            for observed in self._process.ask(job, changes, _OBSERVATIONS)
        ]

    def trace(self, test: str, given: Input | None, max_steps: int) -> Trace | None:
        if not (given and (copy := LANGUAGES["python"].traced_copy(self._used, _WATCHER))):
            return None
        texts = {file.path: whole_characters(file.text) for file in copy.files}
        job = self._job_on([given], max_steps, in_detail=False)
        (said,) = self._process.ask(job, [texts], _EVENTS)
        return Trace(copy, said[0]) if said else None

    def build(self, files: Files) -> Build:
        for file in (each for each in files if each.path in self._sources):
            if len(file.text) > MAX_CHARACTERS:
                return Build(False)
            try:
                with warnings.catch_warnings(action="ignore"):
                    compile(ast.parse(file.text), file.path, "exec", dont_inherit=True)
            except SyntaxError as error:
                at, text = Location(file.path, error.lineno or 0), f"{type(error).__name__}: "
                found = CompileError(at, max(error.offset or 0, 0), text + error.msg)
                return Build(False, (compile_errors([found], files, LANGUAGES["python"], ""),))
            except (ValueError, RecursionError, MemoryError):
                return Build(False)
        return Build(True)

    def close(self) -> None:
        self._process.close()

    def _job_on(
        self, inputs: Sequence[Input], max_steps: int, *, in_detail: bool
    ) -> dict[str, object]:
        texts = [given.text for given in inputs]
        return {**self._job, "inputs": texts, "max_steps": max_steps, "in_detail": in_detail}

    def _checked(self, observed: Observation) -> Observation:
        def own(places: Sequence[Location]) -> tuple[Location, ...]:
            return tuple(at for at in places if at.path in self._sources and 0 < at.line < 10**6)

        if not observed.answers or len(observed.errors) != len(observed.answers):
            return _DEAD
        errors = tuple((text, own(stack)) for text, stack in observed.errors)
        return observed._replace(lines=own(observed.lines), errors=errors)


def _imported_by(entries: Sequence[str], files: Files) -> list[SourceFile]:
    """The entries first."""
    used = [file for path in dict.fromkeys(entries) for file in files if file.path == path]
    for each in used:
        names = outline(each).imported
        used += (f for f in files if _module_of(f.path) in names and f not in used)
    return used


def _module_of(path: str) -> str:
    file = PurePosixPath(path)
    return file.parent.name if file.stem == "__init__" else file.stem
