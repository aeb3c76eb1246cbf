"""Grades a project with the official engine, in the embedded sandbox where there is one."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Self

from grader.errors import InputError
from grader.grading.job import Graded, Grader
from grader.languages.self_check import PublicAssignment
from grader.model.result import Evidence, ReportContext, Result
from grader.model.suite import Suite
from grader.reports.audience import for_student
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.sandboxes.base import Sandbox
from grader.student.check.project import Project


@dataclass(frozen=True)
class Outcome:
    """Only what the course lets its students see."""

    project: Project
    result: Result
    evidence: Evidence
    context: ReportContext


class _Scored(BaseException):
    """Ends a grading before its diagnosis, past the handlers that guard a grade against bugs."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Checker:
    """Keeps the compiler warm from one check to the next."""

    def __init__(self, assignment: PublicAssignment) -> None:
        self.assignment = assignment
        self._open = ExitStack()
        self._graders: dict[tuple[str, Suite], tuple[Grader, str]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._open.close()

    def check(
        self,
        project: Project,
        suite: Suite | None = None,
        on_scored: Callable[[Outcome], None] = lambda outcome: None,
    ) -> Outcome:
        """`on_scored` hears the verdicts of a program that ran, before its diagnosis begins."""
        settings, key = (
            self.assignment.settings,
            (project.language, suite or self.assignment.suite),
        )
        if key not in self._graders:
            chosen = _sandbox_for(project.language)
            grader = self._open.enter_context(Grader(settings, key[1], chosen))
            self._graders[key] = grader, chosen.name
        grader, sandbox = self._graders[key]
        context = ReportContext(settings.title, settings.lang, settings.scoring.pass_mark, sandbox)
        context = replace(context, students_see=settings.reports.students_see)

        def seen(graded: Graded) -> Outcome:
            return Outcome(project, *for_student(graded.result, graded.evidence, context), context)

        return seen(grader.grade(project.hand_in, on_scored=lambda graded: on_scored(seen(graded))))

    def score(self, project: Project, suite: Suite | None) -> Outcome:
        """Without a diagnosis of the runs."""

        def stop(outcome: Outcome) -> None:
            raise _Scored(outcome)

        try:
            return self.check(project, suite, stop)
        except _Scored as scored:
            return scored.outcome


def _sandbox_for(language: str) -> Sandbox:
    languages = [language] if language else []
    try:
        return choose_sandbox("landlock", languages)
    except InputError:
        # It is the student's own code on the student's own machine.
        return choose_sandbox("none", languages)
