"""One hand-in on one task's tests: the runs, the points and the findings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from grader.exercises.base import Outcome
from grader.exercises.tests.engine import Engine, Plan, Sitting, Work
from grader.exercises.tests.findings import Wording, finding_of, findings_of
from grader.exercises.tests.forbid.rules import FORBIDDEN, RULE_CODES, Judge
from grader.exercises.tests.material import Material
from grader.exercises.tests.picking import Picked
from grader.exercises.tests.records import TestResult, TestsEvidence, Verdict
from grader.files import digest
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.program import Build
from grader.model.result import CaseResult
from grader.runner.records import Records

if TYPE_CHECKING:
    from grader.exercises.tests.feedback.oracle import Model


class Examination:
    def __init__(
        self,
        picked: Picked,
        material: Material,
        plan: Plan,
        shares: Mapping[str, Fraction],
        engine: Engine[Any],
        records: Records[Any],
        judge: Judge,
        keep: "Callable[[Callable[[], Model]], Model]",
        word: Wording = finding_of,
    ) -> None:
        """`keep` holds what is learnt of the model, from one hand-in to the next."""
        self._picked, self._material, self._plan = picked, material, plan
        self._shares, self._records, self._word = shares, records, word
        self._judge, self._engine, self._keep = judge, engine, keep
        self._sitting: Sitting = engine.sit(plan, picked.work)

    def score(self) -> Outcome:
        return self._scored

    def diagnose(self) -> Outcome:
        """Whatever goes wrong here, the score stands."""
        scored = self._scored
        if not any(f.case or f.revealed or f.code == "compile_error" for f in scored.findings):
            return scored
        try:
            return self._diagnosed()
        except Exception as bug:
            # Its text could come from a variant, which may quote the model.
            text = message("findings.no_diagnosis", cause=type(bug).__name__)
            flag = Finding("no_diagnosis", text, severity=Severity.REMARK, needs_a_look=True)
            return replace(scored, findings=(*scored.findings, flag), is_repeatable=False)

    def close(self) -> None:
        self._sitting.close()

    def _diagnosed(self) -> Outcome:
        from grader.exercises.tests.feedback import diagnosis
        from grader.exercises.tests.feedback.inquiry import Subject

        work, scored, stored = self._picked.work, self._scored, self._records.diagnoses
        results, build = self._results()
        if self._key not in stored:
            by_secrecy: dict[bool, dict[str, TestResult]] = {False: {}, True: {}}
            for test in self._plan.tests:
                by_secrecy[test.hidden][test.name] = results[test.name]
            used = dict.fromkeys([self._picked.entry or "", *work.paths.values(), *build.used])
            subject = Subject(
                self._sitting,
                work.sources,
                [path for path in used if path not in work.supplied],
                self._model,
                lambda files: all(each.code != FORBIDDEN for each in self._judge(files, [*used])),
            )
            found = diagnosis.diagnose(
                subject, scored.findings, by_secrecy[False], by_secrecy[True]
            )
            stored.clear()
            stored[self._key] = msgspec.msgpack.encode(found)
        found = msgspec.msgpack.decode(stored[self._key], type=diagnosis.Diagnosis)
        return diagnosis.told(found, scored, work.sources, self._shares)

    @cached_property
    def _model(self) -> "Model":
        from grader.exercises.tests.feedback.oracle import Model

        # A kit has the model's files without their text.
        work = Work.of(() if self._material.asked else self._material.solution)
        return self._keep(lambda: Model(work.sources, self._engine.sit(self._plan, work).lab))

    @cached_property
    def _key(self) -> str:
        work, material = self._picked.work, self._material
        paths = [file.path for file in work.sources]
        return digest(material.digest, material.table.forbid, paths, work.paths)

    @cached_property
    def _scored(self) -> Outcome:
        picked, tests = self._picked, self._plan.tests
        results, build = self._results()
        on_rule = tuple(each for each in build.findings if each.code in RULE_CODES)
        build = replace(build, findings=tuple(f for f in build.findings if f not in on_rule))
        evidence = self._evidence(results, build)
        if any(each.code == FORBIDDEN for each in on_rule):
            passed = (name for name, each in results.items() if each.verdict is Verdict.PASSED)
            results = results | {name: TestResult(name, Verdict.FORBIDDEN) for name in passed}
        earned = {
            name: share * (results[name].verdict is Verdict.PASSED)
            for name, share in self._shares.items()
        }
        cases = tuple(
            CaseResult(
                *(test.name, "", test.hidden, results[test.name].verdict.value, 0),
                points=round(float(earned[test.name]), 4),
                max_points=round(float(self._shares[test.name]), 4),
            )
            for test in tests
        )
        total = sum(earned.values(), Fraction(0))
        findings = on_rule + findings_of(
            evidence, picked, build, self._word, earned_nothing=not total
        )
        return Outcome(
            total, cases, evidence, findings, picked.entry and picked.language, picked.entry
        )

    def _results(self) -> tuple[dict[str, TestResult], Build]:
        """From the records, if they are of these very tests and files."""
        records, work, tests = self._records, self._picked.work, self._plan.tests
        if not work.sources:
            return {test.name: TestResult(test.name, Verdict.NOT_RUN) for test in tests}, Build(
                False
            )
        keys = {test.name: f"{self._key} {test.seconds} {test.name}" for test in tests}
        if not (records.build and records.runs.keys() >= set(keys.values())):
            records.runs = {keys[result.name]: result for result in self._sitting.run()}
            build = self._sitting.build()
            used = self._picked.entry, *work.paths.values(), *build.used
            findings = *self._judge(work.sources, used), *build.findings
            records.build, records.diagnoses = replace(build, findings=findings), {}
        return {name: records.runs[key] for name, key in keys.items()}, records.build

    def _evidence(self, results: Mapping[str, TestResult], build: Build) -> TestsEvidence:
        failed: dict[bool, list[TestResult]] = {False: [], True: []}
        for test in self._plan.tests:
            if results[test.name].verdict not in (Verdict.PASSED, Verdict.NOT_RUN):
                failed[test.hidden].append(results[test.name])
        # A hidden run could spell out its input through the files that its trace names.
        traced = (frame.path for result in failed[False] for frame in result.trace)
        paths = dict.fromkeys([self._picked.entry, *build.used, *traced])
        files = {file.path: file for file in self._picked.work.sources}
        sources = tuple(files[path] for path in paths if path in files)
        return TestsEvidence(tuple(failed[False]), tuple(failed[True]), sources=sources)
