"""Grades programs by what they print. Only this process has the expected output."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from grader.errors import InputError
from grader.exercises.io.cases import Case, cases_of, other_files
from grader.exercises.io.comparing import Comparison, lines_of, without_prompts
from grader.exercises.io.judging import judged
from grader.exercises.io.languages import PROGRAM_LANGUAGES
from grader.exercises.io.referee import SYNTAX, ProgramRun
from grader.exercises.io.session import Session
from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import Lab
from grader.exercises.tests.material import Material
from grader.exercises.tests.records import PlannedTest, TestResult, Verdict, up_to_a_failure
from grader.exercises.tests.refusal import refusal
from grader.exercises.tests.time_limits import MODEL_SECONDS, Stops, seconds_for
from grader.languages import build_findings
from grader.languages.base import CompileError
from grader.languages.registry import LANGUAGES
from grader.model.command import Scratch
from grader.model.hand_in import DataFile, Files
from grader.model.program import Build, Program
from grader.runner.own_files import scratch_for
from grader.runner.workbench import Workbench

_SPARE_BYTES = 1_000_000
_BYTES_PER_PROMPT = 200
_MAX_PROMPTS = 50_000


@dataclass(frozen=True)
class ProgramTest(PlannedTest):
    answer: str | None = None
    """In place of the file's, if that has the model's prompts in it."""


@dataclass(frozen=True)
class ProgramPlan:
    tests: tuple[ProgramTest, ...]

    def for_students(self) -> Self:
        return replace(self, tests=tuple(test for test in self.tests if not test.hidden))


class ProgramEngine:
    plan_type: ClassVar[type[ProgramPlan]] = ProgramPlan

    def __init__(self, bench: Workbench, material: Material) -> None:
        self.bench, self.material, self.cases = bench, material, cases_of(material)
        self.comparison = Comparison.of(material.table)

    def survey(self) -> ProgramPlan:
        if not self.cases:
            raise InputError("it has no test: each is a file NAME.in with NAME.ans or NAME.out.")
        if others := [file.path for file in self.material.asking.files][1:]:
            raise InputError(
                f"the model solution has several programs: {self.material.asking.files[0].path} "
                f"and {', '.join(others)}. Leave only the one that students write."
            )
        with closing(self.sit(ProgramPlan(()), Work.of(self.material.solution))) as model:
            build, program = model.session.built()
            if program is None:
                said = "".join(f.detail or f.message.text("en") for f in build.findings[:1])
                raise InputError(
                    f"the model solution cannot be started: {said or 'it has no main'}"
                )
            found = [self._surveyed(model, program, case) for case in self.cases.values()]
        if failed := [result for _, result in found if result.verdict is not Verdict.PASSED]:
            raise refusal(failed, "Mend the model, or make the answers with it.")
        return ProgramPlan(tuple(test for test, _ in found))

    def sit(self, plan: ProgramPlan, work: Work) -> "ProgramSitting":
        return ProgramSitting(self, plan, work)

    def _surveyed(
        self, model: "ProgramSitting", program: Program, case: Case
    ) -> tuple[ProgramTest, TestResult]:
        run = model.run_case(program, case, MODEL_SECONDS)
        seconds = seconds_for(run.cpu_seconds, self.bench.settings.limits.seconds)
        test, printed = ProgramTest(case.name, case.hidden, seconds), run.text
        if self.material.table.ignore_prompts:
            is_whole = (
                self.comparison.first_difference(*map(lines_of, (case.answer, printed))) is None
            )
            printed = without_prompts(run.printed, run.reads)
            if is_whole and case.answer.strip() and not printed.strip():
                raise InputError(
                    f"in the test {case.name}, all that the model prints counts as a prompt, so "
                    "any program would pass. Print it after reading, or drop ignore_prompts."
                )
            if is_whole and printed != run.text:
                test, case = replace(test, answer=printed), replace(case, answer=printed)
        return test, judged(case, run, printed, self.comparison, "")


class ProgramSitting:
    def __init__(self, engine: ProgramEngine, plan: ProgramPlan, work: Work) -> None:
        self.engine, self._plan, self._work = engine, plan, work
        self._material = material = engine.material
        asked = material.asking.files[0].path
        self._entry = work.paths.get(asked, asked)
        self.session = Session(engine.bench, material.language, self._entry, work.sources)
        self._syntax_error: CompileError | None = None
        launcher = PROGRAM_LANGUAGES[material.language].launcher
        self.command = f"{launcher} {self._entry.rpartition('/')[2]}"

    def run(self, names: Collection[str] | None = None) -> Sequence[TestResult]:
        return list(self._results(None, names, None))

    def build(self) -> Build:
        (build, program), language = self.session.built(), LANGUAGES[self._material.language]
        if program and all(test.hidden for test in self._plan.tests):
            seconds = self.engine.bench.settings.limits.seconds
            self._note_syntax(self.run_case(program, Case("", False, "", "", ""), seconds))
        if error := self._syntax_error:
            sources = self._work.sources
            finding = build_findings.compile_errors([error], sources, language, build.version)
            return replace(build, findings=(finding, *build.findings))
        return build

    def run_variant(
        self,
        files: Files,
        names: Collection[str] | None = None,
        *,
        seconds: float | None = None,
        stop_at_failure: bool = False,
    ) -> Sequence[TestResult]:
        results = self._results(files, names, seconds)
        return up_to_a_failure(results) if stop_at_failure else list(results)

    def lab(self) -> Lab:
        if self._material.language == "java":
            from grader.exercises.io.java_lab import JavaProgramLab

            return JavaProgramLab(self, self._work.sources)
        from grader.exercises.io.lab import PythonProgramLab

        return PythonProgramLab(self, self._work, self._entry)

    def close(self) -> None:
        self.session.close()

    def run_case(self, program: Program, case: Case, seconds: float) -> ProgramRun:
        given, notes_reads = case.given.encode(), self._material.table.ignore_prompts
        prompts = notes_reads * min(given.count(b"\n"), _MAX_PROMPTS)
        # In steps, so that the limit tells nothing of the answer.
        needed = 2 * len(case.answer.encode()) + prompts * _BYTES_PER_PROMPT
        most = (needed // _SPARE_BYTES + 2) * _SPARE_BYTES
        return self.session.run(
            program,
            self._scratch[case.hidden],
            case.hidden,
            lambda referee: referee.run(given, seconds, most, notes_reads),
        )

    def _results(
        self, variant: Files | None, names: Collection[str] | None, most_seconds: float | None
    ) -> Iterator[TestResult]:
        (build, program), stops = self.session.built(variant), Stops()
        for test in (each for each in self._plan.tests if names is None or each.name in names):
            if program is None:
                verdict = Verdict.NOT_COMPILED if build.findings else Verdict.MISSING
                yield TestResult(test.name, verdict, message="" if build.findings else "main")
            elif stops.are_too_many:
                yield TestResult(test.name, Verdict.NOT_RUN)
            else:
                case = self._case(test)
                seconds = min(stops.allowed(test.seconds), most_seconds or test.seconds)
                run = self.run_case(program, case, seconds)
                if not (variant or test.hidden):
                    self._note_syntax(run)
                call = f"{self.command} < {case.input_file}"
                result = judged(case, run, self.printed(run), self.engine.comparison, call)
                if result.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT):
                    stops.note(result.verdict)
                yield result

    def _note_syntax(self, run: ProgramRun) -> None:
        """Never of a hidden run, which could tell of its input that way."""
        if run.ending == SYNTAX and run.failure and not self._syntax_error:
            said = run.failure.kind, run.failure.text, self._work.sources, self._entry
            self._syntax_error = build_findings.syntax_error(*said)

    def _case(self, test: ProgramTest) -> Case:
        case = self.engine.cases[test.name]
        return case if test.answer is None else replace(case, answer=test.answer)

    def printed(self, run: ProgramRun) -> str:
        if not self._material.table.ignore_prompts:
            return run.text
        return without_prompts(run.printed, run.reads, self.public_lines)

    @cached_property
    def public_lines(self) -> frozenset[str]:
        public = (self._case(test) for test in self._plan.tests if not test.hidden)
        return frozenset(line for case in public for line in lines_of(case.answer))

    @cached_property
    def _scratch(self) -> dict[bool, Scratch]:
        """By whether it is for hidden tests. The course's files lie where the program starts."""
        own = scratch_for(self._entry, self._work.sources, self._work.data)
        public, hidden = other_files(self._material.public), other_files(self._material.hidden)

        def with_files(*files: DataFile) -> Scratch:
            given = ((own.working_folder + file.path, file.content) for file in files)
            return replace(own, files=tuple((dict(own.files) | dict(given)).items()))

        return {False: with_files(*public), True: with_files(*public, *hidden)}
