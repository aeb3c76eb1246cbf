"""Grades a project with the official engine, in the embedded sandbox where there is one."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.exercises.maze.kit.codes import PublicAssignment
from grader.exercises.maze.kit.starters import STARTERS
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.evidence import MazeEvidence, maze_evidence
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.pages.alone import for_student
from grader.exercises.maze.task import MazeTask
from grader.grading.job import Graded, Grader
from grader.messages import Lang
from grader.model.finding import Finding
from grader.model.result import ReportContext, Result
from grader.runner.sandbox_choice import make_sandbox, trouble_starting
from grader.runner.sandboxes.base import Sandbox
from grader.student.check.project import Project


@dataclass(frozen=True)
class Outcome:
    """A project's result and evidence, as far as the course lets its students see them."""

    project: Project
    result: Result
    evidence: MazeEvidence
    context: ReportContext
    cause_elsewhere: Finding | None = None
    """After a check of one maze: the leading mistake of all mazes, if this one does not show it."""


class Checker(ExitStack):
    """Keeps the compiler warm from one check to the next, until it is closed."""

    def __init__(self, assignment: PublicAssignment, lang: Lang = "en") -> None:
        super().__init__()
        self.assignment = assignment
        self.lang: Lang = lang
        self._graders: dict[tuple[str, Suite], tuple[Grader, str]] = {}

    def check(
        self,
        project: Project,
        suite: Suite | None = None,
        on_scored: Callable[[Outcome], None] = lambda outcome: None,
        *,
        diagnose: bool = True,
    ) -> Outcome:
        """`on_scored` hears the verdicts of a program that ran, before its diagnosis begins."""
        settings, suite = self.assignment.settings, suite or self.assignment.suite
        if (key := (project.language, suite)) not in self._graders:
            chosen = _sandbox_for(project.language, settings)
            grader = Grader(settings, (MazeTask(settings, suite),), chosen)
            self._graders[key] = self.enter_context(grader), chosen.name
        grader, sandbox = self._graders[key]
        pass_mark, shown = settings.scoring.pass_mark, settings.reports.students_see
        context = ReportContext(settings.title, self.lang, pass_mark, sandbox, students_see=shown)

        def seen(graded: Graded) -> Outcome:
            return Outcome(
                project,
                *for_student(graded.result, maze_evidence(graded.evidence), context),
                context,
            )

        def tell(graded: Graded) -> None:
            on_scored(seen(graded))

        return seen(grader.grade(project.hand_in, on_scored=tell, diagnose=diagnose))


def _sandbox_for(language: str, settings: Settings) -> Sandbox:
    """Landlock if the language starts there. For one's own code, limits need not be proved."""
    versions = STARTERS[language].choose_toolchain(settings) if language else {}
    with suppress(GraderFailure):
        sandbox = make_sandbox("landlock", (), versions)
        if not (language and trouble_starting(sandbox, language, [MAZE_LANGUAGES])):
            return sandbox
        sandbox.close()
    return make_sandbox("none", (), versions)
