"""One hand-in on one task's tests: the runs, the points and the findings."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.exercises.base import Outcome
from grader.exercises.tests.engine import Engine, Plan, Sitting
from grader.exercises.tests.findings import Wording, finding_of, findings_of
from grader.exercises.tests.forbid.rules import FORBIDDEN, RULE_CODES, Judge
from grader.exercises.tests.material import Material
from grader.exercises.tests.picking import Picked
from grader.exercises.tests.records import TestResult, TestsEvidence, Verdict
from grader.files import digest
from grader.languages.causes import with_usual_slip
from grader.model.program import Build
from grader.model.result import CaseResult
from grader.runner.records import Records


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
        word: Wording = finding_of,
    ) -> None:
        self._picked, self._material, self._plan = picked, material, plan
        self._shares, self._records, self._word = shares, records, word
        self._judge = judge
        self._sitting: Sitting = engine.sit(plan, picked.work)

    def score(self) -> Outcome:
        return self._scored

    def diagnose(self) -> Outcome:
        files, findings = self._picked.work.sources, self._scored.findings
        named = (with_usual_slip(f, files) if f.code == "crash" else f for f in findings)
        return replace(self._scored, findings=tuple(named))

    def close(self) -> None:
        self._sitting.close()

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
        chosen = digest(
            self._material.digest,
            self._material.table.forbid,
            [file.path for file in work.sources],
            work.paths,
        )
        keys = {test.name: f"{chosen} {test.seconds} {test.name}" for test in tests}
        if not (records.build and records.runs.keys() >= set(keys.values())):
            records.runs = {keys[result.name]: result for result in self._sitting.run()}
            build = self._sitting.build()
            used = self._picked.entry, *work.paths.values(), *build.used
            findings = *self._judge(work.sources, used), *build.findings
            records.build, records.mends = replace(build, findings=findings), {}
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
