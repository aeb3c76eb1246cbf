"""Grades Java programs with a course's own JUnit tests."""

from typing import ClassVar

from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.jars import Jars
from grader.exercises.tests.java.plan import Plan
from grader.exercises.tests.java.sitting import Sitting
from grader.exercises.tests.java.suite import suite_of
from grader.exercises.tests.java.survey import survey
from grader.exercises.tests.java.workshop import Workshop
from grader.exercises.tests.material import Material
from grader.runner.workbench import Workbench


class JUnitEngine:
    plan_type: ClassVar[type[Plan]] = Plan

    def __init__(self, bench: Workbench, material: Material) -> None:
        """Raises InputError if the tests use a library that is not there."""
        self._model, lib = Work.of(material.solution), material.lib
        self._suites = {hidden: suite_of(material, hidden) for hidden in (False, True)}
        self._workshop = bench.keep((Workshop, lib), lambda: Workshop(bench, Jars(lib)))
        self._workshop.jars.require(file for each in self._suites.values() for file in each.own)

    def survey(self) -> Plan:
        return survey(self._workshop, self._suites, self._model)

    def sit(self, plan: Plan, work: Work) -> Sitting:
        return Sitting(self._workshop, self._suites, plan, work)
