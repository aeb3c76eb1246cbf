"""Grades a task's model solution, and so finds its tests, their limits and what they ask for."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from grader.errors import InputError
from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.class_file import ClassFile
from grader.exercises.tests.java.fitting import visible_classes
from grader.exercises.tests.java.keys import lies_in, readable_name
from grader.exercises.tests.java.plan import SHORT_FLOOR_SECONDS, JavaTest, Part, Plan, PlannedClass
from grader.exercises.tests.java.referee import ClassRun
from grader.exercises.tests.java.sitting import Sitting
from grader.exercises.tests.java.suite import Suite, Suites, types_in
from grader.exercises.tests.java.witnesses import candidates
from grader.exercises.tests.java.workshop import Workshop
from grader.exercises.tests.records import TestResult, Verdict
from grader.exercises.tests.refusal import refusal
from grader.languages.base import CompileError
from grader.languages.java.outline import outline

_MODEL_SECONDS = 60
_MULTIPLE = 20
"""Of the guest's clock, which counts half of the CPU time."""
_ADVICE = (
    "If it passes them under plain JUnit, they do something that cannot be carried into the "
    "sandbox: see docs/lecturer/own-tests-java.md."
)
_ABOUT_TIME = re.compile(
    r"\b(sleep|nanoTime|currentTimeMillis|now|Date|Clock|Timer|Thread|concurrent|\w*[tT]imeout\w*)\b"
)
_ORDERED = {"TestMethodOrder", "FixMethodOrder", "TestClassOrder", "PER_CLASS"}


def survey(workshop: Workshop, suites: Suites, model: Work) -> Plan:
    tests = [file for each in suites.values() for file in each.own]
    of_tests = types_in(tests)
    solution = tuple(file for file in model.sources if of_tests.isdisjoint(types_in([file])))
    model = replace(model, sources=solution)
    plan = Plan(
        types=tuple(sorted(types_in(solution))),
        names=(),
        packages=tuple(sorted({outline(file.text).package for file in tests})),
        skips_pauses=not any(_ABOUT_TIME.search(outline(f.text).code) for f in (*tests, *solution)),
    )
    built = workshop.build(model, plan)
    if errors := (*built.errors, *built.passed_over):
        raise InputError(f"the model solution does not compile: {_listed(errors)}")
    words = set(re.findall(r"[\w$]+", " ".join(file.text for file in tests)))
    plan = replace(plan, names=tuple(sorted(words & {each.name for each in built.declarations})))
    for hidden, suite in suites.items():
        if suite.own:
            part, classes = _compiled(workshop, plan, suite, built, hidden)
            trial = _Trial(workshop, suites, model, plan, classes)
            plan, failed = trial.with_part(part)
            if failed and suite.resources:
                plan, still = trial.with_part(replace(part, resources_on_disk=True))
                failed = min(still, failed, key=len)
            if failed:
                raise refusal(failed, _ADVICE)
    if not plan.tests:
        raise InputError("JUnit finds no test that counts: there is none, or all are disabled.")
    return plan


def _compiled(
    workshop: Workshop, plan: Plan, suite: Suite, model: Built, hidden: bool
) -> tuple[Part, dict[str, bool]]:
    """With the classes that may have tests, each with whether they are ordered."""
    classes = visible_classes(plan, suite, model)
    compiled = workshop.compiler.compile("survey", suite.sources, classes)
    if compiled.errors or compiled.is_too_much:
        cause = _listed(compiled.errors) or "they are too much for the compiler"
        raise InputError(f"the tests do not compile with the model solution: {cause}")
    places: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)
    for path, line, owner, identity, _ in compiled.notes:
        places[owner, identity].append((path, int(line)))
    used = ((each, places.get((each.owner, each.identity))) for each in model.declarations)
    signatures = tuple(each.signature(dict.fromkeys(at)) for each, at in used if at)
    own_names = tuple(sorted({note[-1] for note in compiled.notes} - {""}))
    own = {file.path: outline(file.text).mentions for file in suite.own}
    return Part(hidden, signatures, own_names), {
        each.name: not _ORDERED.isdisjoint(own[each.path])
        for each in sorted(compiled.classes, key=lambda each: each.name)
        # JUnit finds an inner class by way of its outer one.
        if each.path in own and not ClassFile(each.content).is_inner()
    }


class _Trial:
    """Runs the model once to find a part's tests, and then as if it were a hand-in."""

    def __init__(
        self, workshop: Workshop, suites: Suites, model: Work, plan: Plan, classes: dict[str, bool]
    ) -> None:
        self._workshop, self._suites, self._model = workshop, suites, model
        self._plan, self._classes = plan, classes
        self._floor = workshop.settings.limits.seconds

    def with_part(self, part: Part) -> tuple[Plan, list[TestResult]]:
        """The plan with this part too, and what the model has failed."""
        taken = Counter(test.name for test in self._plan.tests)
        groups, failed, part = [], [], self._with_witnesses(part)
        with closing(Sitting(self._workshop, self._suites, self._plan, self._model)) as sitting:
            judge = sitting.judge(part, self._model)
            for name, is_ordered in self._classes.items():
                run = sitting.survey(judge, name, _MODEL_SECONDS)
                if tests := tuple(self._tests(run, taken, part.hidden)):
                    seconds = _limit(run.longest_gap, self._floor)
                    groups.append(PlannedClass(name, tests, seconds, is_ordered))
                last = None if run.is_whole else next(reversed(run.outcomes))
                # A test that has only failed is judged below, where it may pass by itself.
                for key, outcome in run.outcomes.items():
                    is_group = key not in run.titles and outcome.status != "aborted"
                    if is_group or key == last:
                        test = JavaTest(readable_name(key) or name, part.hidden, 0, 0, "", key)
                        failed.append(judge.result(test, outcome))
        plan = replace(self._plan, parts=(*self._plan.parts, replace(part, classes=tuple(groups))))
        names = {test.name for each in groups for test in each.tests} - {f.name for f in failed}
        with closing(Sitting(self._workshop, self._suites, plan, self._model)) as sitting:
            results = sitting.run(names)
            return plan, [*failed, *(r for r in results if r.verdict is not Verdict.PASSED)]

    def _with_witnesses(self, part: Part) -> Part:
        if not (recipes := candidates(part, self._suites[part.hidden])):
            return part
        with closing(Sitting(self._workshop, self._suites, self._plan, self._model)) as sitting:
            judge = sitting.judge(replace(part, witnesses=tuple(recipes.items())), self._model)
            chosen = sitting.witnesses(judge, self._floor)
        counts = Counter(key.split()[0] for key in chosen)
        kept = ((key, recipes[key]) for key in chosen if counts[key.split()[0]] > 1)
        return replace(part, witnesses=tuple(kept))

    def _tests(self, run: ClassRun, taken: Counter[str], hidden: bool) -> Iterator[JavaTest]:
        """Without those whose assumptions do not hold for the model."""
        off = [key for key, outcome in run.outcomes.items() if outcome.status == "aborted"]
        for key, title in run.titles.items():
            if (outcome := run.outcomes.get(key)) and not any(lies_in(key, each) for each in off):
                taken[name := readable_name(key)] += 1
                name += f" ({taken[name]})" if taken[name] > 1 else ""
                # JUnit's own time-out has to strike first, and allows twice its length of CPU.
                declared = math.ceil(2 * outcome.time_out + 1) if outcome.time_out else 0
                seconds = max(_limit(outcome.seconds, self._floor), declared)
                short = min(seconds, _limit(outcome.seconds, SHORT_FLOOR_SECONDS))
                trusts = bool(outcome.false_equality)
                yield JavaTest(name, hidden, seconds, short, title, key, trusts)


def _limit(seconds: float, floor: float) -> float:
    """In coarse steps, so that two surveys seldom differ."""
    return float(floor * 2 ** math.ceil(math.log2(max(_MULTIPLE * seconds / floor, 1))))


def _listed(errors: Sequence[CompileError]) -> str:
    return "; ".join(f"{e.location.path}, line {e.location.line}: {e.text}" for e in errors[:3])
