"""Grades Python programs with a course's own pytest and unittest files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import ClassVar

from grader.errors import InputError
from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import Lab
from grader.exercises.tests.material import Material, data_in
from grader.exercises.tests.python.build import build_of, loading_of
from grader.exercises.tests.python.layout import files_with_tests, modules_of, with_packages
from grader.exercises.tests.python.pair import Suite
from grader.exercises.tests.python.part_run import Conduct, PartRun
from grader.exercises.tests.python.plan import Part, PytestPlan
from grader.exercises.tests.python.proof import prove
from grader.exercises.tests.python.replay import Replays
from grader.exercises.tests.python.survey import refuse, survey_part
from grader.exercises.tests.records import TestResult, Verdict, up_to_a_failure
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.runner.workbench import Workbench


class PytestEngine:
    """The bench's sandbox keeps pytest warm. Each hand-in gets processes forked from that."""

    plan_type: ClassVar[type[PytestPlan]] = PytestPlan

    def __init__(self, bench: Workbench, material: Material) -> None:
        self.bench, self.material = bench, material
        self._suites: dict[bool, Suite] = {}
        self._replays: dict[bool, Replays] = {}

    def survey(self) -> PytestPlan:
        material, parts = self.material, list[Part]()
        model = Work.of(material.solution)
        own_names = modules_of(file.path for file in model.sources)
        folder = material.table.solution or ""
        modules = with_packages(own_names, folder, material.public + material.hidden)
        for hidden, own in ((False, material.public), (True, material.hidden)):
            if files := files_with_tests(own):
                suite = self._suite(hidden, modules)
                public = [f.path for f in material.public if suite.files.get(f.path) == f.content]
                part = survey_part(suite, model, files, hidden, public)
                if parts:
                    part = replace(part, witnesses={**parts[0].witnesses, **part.witnesses})
                parts.append(self._confirmed(suite, _named_apart(part, parts), model))
        if not (plan := PytestPlan(tuple(parts), modules)).tests:
            raise InputError("pytest finds no test that counts: there is none, or all are skipped.")
        if not any(part.asked for part in parts):
            offered = ", ".join(own_names) or "no Python file"
            raise InputError(
                f"the tests import nothing of the model solution, which has {offered}."
            )
        return plan

    def sit(self, plan: PytestPlan, work: Work) -> "PytestSitting":
        return PytestSitting(self, plan, work)

    def results(
        self, plan: PytestPlan, work: Work, names: Collection[str] | None, conduct: Conduct
    ) -> Iterator[TestResult]:
        for part in plan.parts:
            if tests := [test for test in part.tests if names is None or test.name in names]:
                suite = self._suite(part.hidden, plan.modules)
                if names is None and conduct.is_scored:
                    yield from self._whole(suite, part, work, conduct)
                else:
                    yield from PartRun(suite, part, work, conduct).results(tests)

    def _whole(
        self, suite: Suite, part: Part, work: Work, conduct: Conduct
    ) -> Sequence[TestResult]:
        if (replays := self._replays.get(part.hidden)) is None:
            replays = self._replays[part.hidden] = Replays(suite, part)
        if not conduct.stops.count and (replayed := replays.results_of(work)):
            results, loading = replayed
            conduct.loading = conduct.loading if part.hidden else loading
            return results
        run = PartRun(suite, part, work, conduct)
        results = list(run.results(part.tests))
        if run.exchanges:
            replays.learn(work, run.exchanges, results)
        return results

    def _suite(self, hidden: bool, modules: Mapping[str, str]) -> Suite:
        if hidden not in self._suites:
            files = self.material.public + (self.material.hidden if hidden else ())
            self._suites[hidden] = Suite(self.bench, files, modules)
        return self._suites[hidden]

    def _confirmed(self, suite: Suite, part: Part, model: Work) -> Part:
        """Grades the model like a hand-in, until it passes.

        Backwards first, to see whether the order matters. At last without making witnesses, which
        a class that counts its objects would notice.
        """
        for is_ordered, witnesses in ((False, part.witnesses), (True, part.witnesses), (True, {})):
            part = replace(part, is_ordered=is_ordered, witnesses=witnesses)
            run = PartRun(suite, part, model, Conduct(partial(prove, self.bench)))
            results = list(run.results(part.tests if is_ordered else part.tests[::-1]))
            wild = {each.name for each in results if each.verdict is Verdict.EQUALS_EVERYTHING}
            tests = (
                replace(test, permits=(*test.permits, "== anything")) if test.name in wild else test
                for test in part.tests
            )
            part = replace(part, tests=tuple(tests))
            failed = [r for r in results if r.verdict is not Verdict.PASSED and r.name not in wild]
            if not failed:
                break
        else:
            refuse(failed)
        return part


class PytestSitting:
    def __init__(self, engine: PytestEngine, plan: PytestPlan, work: Work) -> None:
        self._engine, self._plan, self._work = engine, plan, work
        self._prove = partial(prove, engine.bench)
        self._conduct = Conduct(self._prove)

    def run(self, names: Collection[str] | None = None) -> Sequence[TestResult]:
        plan, work = self._plan, self._work
        results = list(self._engine.results(plan, work, names, self._conduct))
        has_failed = any(result.verdict is not Verdict.PASSED for result in results)
        if has_failed and plan.parts[0].hidden:
            self._conduct.loading = loading_of(self._engine.bench, work, plan)
        return results

    def build(self) -> Build:
        asked = (path for part in self._plan.parts for path in part.asked)
        return build_of(self._engine.bench, self._work, asked, self._conduct)

    def run_variant(
        self,
        files: Files,
        names: Collection[str] | None = None,
        *,
        seconds: float | None = None,
        stop_at_failure: bool = False,
    ) -> Sequence[TestResult]:
        work = replace(self._work, sources=files)
        conduct = Conduct(self._prove, seconds, is_scored=False)
        with closing(self._engine.results(self._plan, work, names, conduct)) as results:  # type: ignore[type-var]
            return up_to_a_failure(results) if stop_at_failure else list(results)

    def lab(self) -> Lab:
        from grader.exercises.tests.python.lab.scripts import ScriptLab

        given = data_in(self._engine.material.public)
        return ScriptLab(self._engine.bench, self._plan, self._work, given)

    def close(self) -> None:
        """Its processes end with each run."""


def _named_apart(part: Part, earlier: list[Part]) -> Part:
    taken = {test.name for each in earlier for test in each.tests}
    tests = (replace(t, name=f"hidden/{t.name}") if t.name in taken else t for t in part.tests)
    return replace(part, tests=tuple(tests))
