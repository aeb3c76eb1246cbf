"""One hand-in's time with the tests. Nothing is built or started until it is needed.

A class's tests run together and in JUnit's order, on newly loaded classes. A test that ends its
process costs only itself: the others go on in a new one.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from grader.errors import GraderFailure
from grader.exercises.tests.engine import Work
from grader.exercises.tests.feedback.lab import Lab
from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.judging import Judge
from grader.exercises.tests.java.keys import lies_in
from grader.exercises.tests.java.patching import in_a_package
from grader.exercises.tests.java.plan import JavaTest, Part, Plan, PlannedClass
from grader.exercises.tests.java.referee import ClassRun, Limit, Referee
from grader.exercises.tests.java.remarks import build_of
from grader.exercises.tests.java.suite import Suites
from grader.exercises.tests.java.workshop import Workshop
from grader.exercises.tests.records import TestResult, Verdict, up_to_a_failure
from grader.model.command import Scratch
from grader.model.hand_in import Files
from grader.model.program import Build

_PATIENT_TIME_OUTS = 3
"""After so many, tests get their short limits."""
_KEPT_VARIANTS = 24
_SETTINGS = "junit-platform.properties"
_OF_STATE = (Verdict.FAILED, Verdict.CRASHED)


class Sitting:
    def __init__(self, workshop: Workshop, suites: Suites, plan: Plan, work: Work) -> None:
        self._workshop, self._suites, self._plan, self._work = workshop, suites, plan, work
        self.variant = lru_cache(maxsize=_KEPT_VARIANTS)(self._compile_variant)
        self._prove = cache(workshop.prove)
        self._referee: Referee | None = None
        self._scratch = Scratch()
        self._has_met_hidden = self._has_met_variant = self._is_variant = False
        self._time_outs, self._most_seconds = 0, math.inf
        self._scored: list[TestResult] = []
        self._only_alone: list[JavaTest] = []

    @cached_property
    def own(self) -> Built:
        return self._workshop.build(self._work, self._plan)

    def run(self, names: Collection[str] | None = None) -> list[TestResult]:
        self._is_variant, self._most_seconds, self._only_alone = False, math.inf, []
        self._scored = list(self._results(self._work, names))
        return self._scored

    def build(self) -> Build:
        release = self._workshop.settings.java.release
        return build_of(self.own, self._scored, self._only_alone, str(release))

    def run_variant(
        self,
        files: Files,
        names: Collection[str] | None = None,
        *,
        seconds: float | None = None,
        stop_at_failure: bool = False,
    ) -> list[TestResult]:
        """Variants share a process for as long as that is safe."""
        self._is_variant, self._most_seconds = True, seconds or math.inf
        results = self._results(replace(self._work, sources=files), names)
        return up_to_a_failure(results) if stop_at_failure else list(results)

    def trace(self, copy: Files, name: str) -> str:
        """The events of a traced copy in that test. Empty if it has ended its process."""
        self._is_variant = True
        groups = ((part, group) for part in self._plan.parts for group in part.classes)
        part, group, test = next((p, g, t) for p, g in groups for t in g.tests if t.name == name)
        before = group.tests[: group.tests.index(test)] if group.is_ordered else ()
        judge, keys = (
            self.judge(part, replace(self._work, sources=copy)),
            [t.key for t in (*before, test)],
        )
        if group.name not in judge.fitted.paths:
            return ""
        return self._run_once(judge, "trace", group.name, keys, lambda _: test.short_seconds).trace

    def lab(self) -> Lab:
        from grader.exercises.tests.java.lab import JavaLab  # A correct hand-in needs none.

        return JavaLab(self, self._workshop, self._suites, self._plan, self._work)

    def judge(self, part: Part, work: Work) -> Judge:
        suite = self._suites[part.hidden]
        built = self.variant(work.sources) if self._is_variant else self.own
        fitted = self._workshop.fitter.fit(self._plan, part, suite, built)
        return Judge(part, suite, work, built, fitted)

    def survey(self, judge: Judge, name: str, seconds: float) -> ClassRun:
        """All that a class has, with the time that each test takes."""
        return self._run_once(judge, "survey", name, (), lambda _: seconds)

    def witnesses(self, judge: Judge, seconds: float) -> list[str]:
        """Those of the part's recipes whose objects are unequal to one another."""
        return self._referee_for(judge).run("run", "", (), lambda _: seconds).witnesses

    def close(self) -> None:
        referee, self._referee = self._referee, None
        if referee:
            referee.close()

    def _compile_variant(self, files: Files) -> Built:
        return self._workshop.build(replace(self._work, sources=files), self._plan, self.own)

    def _results(self, work: Work, names: Collection[str] | None) -> Iterator[TestResult]:
        self._time_outs = 0
        for part in self._plan.parts:
            judge = None
            for group in part.classes:
                if tests := [test for test in group.tests if names is None or test.name in names]:
                    judge = judge or self.judge(part, work)
                    yield from self._run_class(judge, group, tests)

    def _run_class(
        self, judge: Judge, group: PlannedClass, tests: Sequence[JavaTest]
    ) -> Iterator[TestResult]:
        results: dict[JavaTest, TestResult] = {}
        fatal: set[JavaTest] = set()
        for test in tests:
            while test not in results:
                pending = [each for each in tests if each not in results]
                if group.is_ordered:
                    earlier = group.tests[: group.tests.index(pending[-1]) + 1]
                    pending = [each for each in earlier if each not in fatal]
                found, last = self._attempt(judge, group, pending)
                fatal |= last
                first = next(iter(found))
                results = found | results
            yield self._settled(judge, group, test, results[test], is_first=test == first)

    def _settled(
        self,
        judge: Judge,
        group: PlannedClass,
        test: JavaTest,
        result: TestResult,
        *,
        is_first: bool,
    ) -> TestResult:
        """A test that may have failed for the machine, or for what came before it, runs alone."""
        is_doubtful = _may_be_the_machines(result) and not self._is_variant
        is_full = result.verdict is Verdict.MEMORY_LIMIT and not is_first
        has_state = result.verdict in _OF_STATE and judge.built.has_static_state and not is_first
        if is_doubtful or is_full:
            self.close()
        if is_doubtful:
            self._prove()
        if group.is_ordered or not (is_doubtful or is_full or has_state):
            return result
        alone = self._attempt(judge, group, [test])[0][test]
        if alone.verdict is Verdict.PASSED and not (is_doubtful or self._is_variant):
            self._only_alone.append(test)
        return alone

    def _attempt(
        self, judge: Judge, group: PlannedClass, tests: list[JavaTest]
    ) -> tuple[dict[JavaTest, TestResult], set[JavaTest]]:
        """Results for at least one of the tests, and those among them that ended the process."""
        by_key = {test.key: test for test in tests}

        def limit(key: str) -> float | None:
            if not (test := by_key.get(key)):
                return None if key else group.seconds
            seconds = test.short_seconds if self._time_outs >= _PATIENT_TIME_OUTS else test.seconds
            return min(seconds, self._most_seconds)

        run = ClassRun(is_whole=True)
        if group.name in judge.fitted.paths:
            keys = [] if len(tests) == len(group.tests) else list(by_key)
            is_brief = self._most_seconds < math.inf and all(test.is_quick for test in tests)
            run = self._run_once(judge, "try" if is_brief else "run", group.name, keys, limit)
        results: dict[JavaTest, TestResult] = {}
        for key, outcome in run.outcomes.items():
            # A group's failure is that of its tests which have not run.
            within = [by_key[key]] if key in by_key else [t for t in tests if lies_in(t.key, key)]
            results |= {test: judge.result(test, outcome) for test in within if test not in results}
        self._time_outs += any(each.verdict is Verdict.TIME_LIMIT for each in results.values())
        if run.is_whole:
            return results | {t: judge.result(t, None) for t in tests if t not in results}, set()
        last = next(reversed(run.outcomes))
        if not results:  # It has ended in something that the plan does not know.
            results = {tests[0]: judge.result(tests[0], run.outcomes[last])}
        fatal = {test for test in results if lies_in(test.key, last)} or set(results)
        # The witnesses have not been heard, so the tests that need them run again.
        again = {by_key.get(key) for key, each in run.outcomes.items() if each.needs_witnesses}
        return {test: each for test, each in results.items() if test not in again - fatal}, fatal

    def _run_once(
        self, judge: Judge, command: str, name: str, keys: Sequence[str], limit: Limit
    ) -> ClassRun:
        # A used process may be dying of an earlier test. A new one begins, or is our failure.
        for _ in range(2):
            run = self._referee_for(judge).run(command, in_a_package(name), keys, limit)
            if run.has_begun:
                return run
        raise GraderFailure("the guest did not take the tests")

    def _referee_for(self, judge: Judge) -> Referee:
        part, is_variant = judge.part, self._is_variant
        resources = {file.path: file.content for file in judge.suite.resources}
        files = {file.path: file.content for file in judge.work.data}
        scratch = Scratch(tuple((files | resources if part.resources_on_disk else files).items()))
        if self._referee and (
            not self._referee.is_alive
            or scratch != self._scratch
            # A process that has met a hidden test could tell of it in a run that students see.
            or (self._has_met_hidden and not part.hidden)
            # What a variant has done to its process must not reach a scored run.
            or (self._has_met_variant and not is_variant)
        ):
            self.close()
        self._referee = referee = self._referee or self._workshop.referee(scratch)
        self._scratch, self._has_met_hidden, self._has_met_variant = (
            scratch,
            part.hidden,
            is_variant,
        )
        settings = [text for path, text in resources.items() if path.endswith(_SETTINGS)]
        referee.give("hand-in", judge.built.patched.classes)
        referee.give("widened", judge.built.patched.table)
        referee.give("tests", judge.fitted.patched.classes)
        referee.give("tables", judge.fitted.patched.table)
        referee.give("resources", {} if part.resources_on_disk else resources)
        referee.give("witnesses", {key: words.encode() for key, words in part.witnesses})
        referee.give("settings", {_SETTINGS: b"\n".join(settings)})
        return referee


def _may_be_the_machines(result: TestResult) -> bool:
    """Its process has died, or has lacked what is not the heap."""
    if result.failure is None:
        return result.verdict is Verdict.MEMORY_LIMIT
    has_died = result.failure.kind in ("exit", "signal")
    return has_died or "unable to create native thread" in result.failure.text
