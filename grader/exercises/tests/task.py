"""A task that is graded by the course's own tests."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from grader.config.tasks import TaskTable
from grader.errors import InputError
from grader.exercises.base import Fingerprint, Task
from grader.exercises.tests.engine import Engine, Plan
from grader.exercises.tests.examination import Examination
from grader.exercises.tests.findings import finding_of
from grader.exercises.tests.forbid.rules import Rule, check_rules
from grader.exercises.tests.material import Material, sources_in
from grader.exercises.tests.picking import pick
from grader.exercises.tests.records import TestResult, TestsEvidence
from grader.exercises.tests.request import FileRequest
from grader.model.hand_in import HandIn
from grader.model.result import MAX_SCORE
from grader.runner.records import Records
from grader.runner.workbench import Workbench

if TYPE_CHECKING:
    from grader.exercises.tests.pages.view import TestsView


@dataclass
class TestsTask(Task[TestsEvidence]):
    __test__ = False
    kind, run_type, evidence_type = "tests", TestResult, TestsEvidence
    finding_of = staticmethod(finding_of)

    table: TaskTable
    materials: dict[str, Material]
    """By language. A hand-in is graded in the one that it has files for."""
    plans: dict[str, Plan] = field(default_factory=dict)
    """By language, once the task is prepared."""

    def __post_init__(self) -> None:
        self.name, self.weight, self.languages = self.table.name, Fraction(1), [*self.materials]
        self._request = FileRequest(self.name, self.materials)

    def request(self) -> FileRequest:
        return self._request

    def engine_type(self, language: str) -> type[Engine[Any]]:
        if language == "java":
            from grader.exercises.tests.java.engine import JUnitEngine

            return JUnitEngine
        from grader.exercises.tests.python.engine import PytestEngine

        return PytestEngine

    def engine(self, bench: Workbench, language: str) -> Engine[Any]:
        material = self.materials[language]
        return bench.keep(
            (language, material.digest), lambda: self.engine_type(language)(bench, material)
        )

    def prepare(self, bench: Workbench, known: Mapping[str, str]) -> dict[str, str]:
        try:
            return self._survey(bench, known) | self._check_rules(bench, known)
        except InputError as error:
            raise InputError(f"task `{self.name}`: {error}") from error

    def prepare_for(self, hand_in: HandIn, bench: Workbench) -> None:
        for language in self.languages_of(hand_in):
            self.plans[language] = self.engine(bench, language).survey()

    def _survey(self, bench: Workbench, known: Mapping[str, str]) -> dict[str, str]:
        learnt = {}
        for language, material in self.materials.items():
            key = f"{language} {material.digest}"
            if key in known:
                plan_type = self.engine_type(language).plan_type
                self.plans[language] = msgspec.json.decode(known[key], type=plan_type)
            elif language not in self.plans:
                self.plans[language] = self.engine(bench, language).survey()
            self.shares(language)
            learnt[key] = msgspec.json.encode(self.plans[language]).decode()
        names = [test.name for plan in self.plans.values() for test in plan.tests]
        for pattern in self.table.weights:
            if not any(matches(name, pattern) for name in names):
                raise InputError(
                    f"`{pattern}` in weights matches no test. They have names such as `{names[0]}`."
                )
        return learnt

    def _check_rules(self, bench: Workbench, known: Mapping[str, str]) -> dict[str, str]:
        materials = self.materials.values()
        # A kit has no model, and was made of a course that had passed this.
        if not self.table.forbid or any(each.asked for each in materials):
            return {}
        key = f"forbid {self.table.forbid} {[each.digest for each in materials]}"
        if key not in known:
            check_rules(bench, [(Rule.of(m), sources_in(m.solution)) for m in materials])
        return {key: ""}

    def shares(self, language: str) -> dict[str, Fraction]:
        """By test, its part of the task's 100. The first pattern that matches gives its weight."""
        weights, patterns = {}, self.table.weights.items()
        for test in self.plans[language].tests:
            given = (weight for pattern, weight in patterns if matches(test.name, pattern))
            weights[test.name] = Fraction(str(next(given, 1)))
        if not (total := sum(weights.values())):
            raise InputError("all of its tests have the weight 0")
        return {name: MAX_SCORE * weight / total for name, weight in weights.items()}

    def languages_of(self, hand_in: HandIn) -> set[str]:
        return {pick(hand_in, self._request, self.materials).language}

    def examine(self, hand_in: HandIn, bench: Workbench, records: Records[Any]) -> Examination:
        picked = pick(hand_in, self._request, self.materials)
        language = picked.language
        material, plan = self.materials[language], self.plans[language]
        engine = self.engine(bench, language)
        judge = partial(Rule.of(material).judge, bench)
        keep, shares = partial(bench.keep, ("model", material.digest)), self.shares(language)
        return Examination(
            picked, material, plan, shares, engine, records, judge, keep, self.finding_of
        )

    def view(self) -> "TestsView":
        from grader.exercises.tests.pages.view import TestsView

        return TestsView()

    def fingerprint(self) -> Fingerprint:
        """The records' own keys cover the tests, so that new ones for one task rerun no other."""
        materials = self.materials.values()
        return Fingerprint(
            (self.name, self.kind),
            (
                [(m.digest, m.starter, m.table.forbid) for m in materials],
                self._request.fingerprint(),
            ),
            self.table.weights,
        )

    def grounds(self) -> dict[str, object]:
        table = self.table
        return {
            "tests": [each.digest for each in self.materials.values()],
            "shares": (table.name, table.points, table.weights, table.forbid),
        }


def matches(name: str, pattern: str) -> bool:
    """The whole name or its last part, with `*` for any text. Brackets stand for themselves."""
    pattern = pattern.replace("[", "[[]")
    return any(fnmatchcase(name, before + pattern) for before in ("", "*::", "*."))
