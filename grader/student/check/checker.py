"""Grades a project with the official engine, in the embedded sandbox where there is one."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

from grader.errors import InputError
from grader.grading.job import Grader
from grader.model.attempt import Verdict
from grader.model.result import Evidence, Result
from grader.model.suite import Suite
from grader.runner.sandbox_choice import choose_sandbox
from grader.student.check.manifest import KitManifest
from grader.student.check.project import Project


@dataclass(frozen=True)
class Outcome:
    project: Project
    result: Result
    evidence: Evidence
    sandbox: str

    @property
    def all_passed(self) -> bool:
        return {maze.verdict for maze in self.result.mazes} == {Verdict.PASSED}


class Checker:
    """Keeps the compiler warm from one check to the next."""

    def __init__(self, assignment: KitManifest, suite: Suite) -> None:
        self._settings, self._suite = assignment.settings, suite
        self._open = ExitStack()
        self._graders: dict[str, tuple[Grader, str]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._open.close()

    def check(self, project: Project) -> Outcome:
        grader, sandbox = self._grader(project.language)
        graded = grader.grade(project.hand_in)
        return Outcome(project, graded.result, graded.evidence, sandbox)

    def _grader(self, language: str) -> tuple[Grader, str]:
        if language not in self._graders:
            languages = [language] if language else []
            try:
                sandbox = choose_sandbox("landlock", languages)
            except InputError:
                # It is the student's own code on the student's own machine.
                sandbox = choose_sandbox("none", languages)
            grader = self._open.enter_context(Grader(self._settings, self._suite, sandbox))
            self._graders[language] = grader, sandbox.name
        return self._graders[language]
