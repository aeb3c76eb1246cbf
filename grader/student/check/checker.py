"""Grades a project with the official engine, in the embedded sandbox where there is one."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from grader.config.settings import Settings
from grader.errors import GraderFailure, InputError
from grader.exercises.base import Sheet
from grader.grading.job import Graded, Grader
from grader.languages.at_home import AT_HOME
from grader.messages import Lang, number, translate
from grader.model.result import MAX_SCORE, Evidence, ReportContext, Result
from grader.reports.audience import for_student
from grader.reports.wording import cases_passed
from grader.runner.sandbox_choice import make_sandbox, trouble_starting
from grader.runner.sandboxes.base import Sandbox
from grader.student.check.console import GAP, Block
from grader.student.check.explanation import tell_findings
from grader.student.check.manifest import KitManifest
from grader.student.check.project import Project


@dataclass(frozen=True)
class Outcome:
    """A project's result and evidence, as far as the course lets its students see them."""

    project: Project
    result: Result
    evidence: dict[str, Evidence]
    context: ReportContext
    postscript: Sequence[Block] = ()
    """What follows the findings."""


@dataclass(frozen=True)
class CheckVerdict:
    """The one verdict for the terminal, the report, pytest and the exit status."""

    passed: bool | None
    """As on the official page. None where this check cannot tell."""
    sentence: str
    notes: tuple[str, ...]
    is_done: bool
    """Every case passed, with enough points."""

    def blocks(self) -> list[Block]:
        colour = "green" if self.is_done else "red" if self.passed is False else "yellow"
        return [Block(self.sentence, colour=colour), *map(Block, self.notes)]


OnScored = Callable[[Outcome], None]
"""Hears the verdicts of a program that ran, before its diagnosis begins."""


class Checker(ExitStack):
    """Checks on all cases of a manifest, and keeps the compiler warm until it is closed."""

    is_of_one_case = False

    def __init__(self, manifest: KitManifest, lang: Lang = "en") -> None:
        super().__init__()
        self.manifest = manifest
        self.lang: Lang = lang
        self._graders: dict[tuple[str, ...], tuple[Grader, str]] = {}

    def examine(self, project: Project, on_scored: OnScored | None = None) -> Outcome:
        """A starter gets no diagnosis."""
        return self.grade(project, on_scored, diagnose=not project.is_untouched)

    def grade(
        self, project: Project, on_scored: OnScored | None = None, *, diagnose: bool = True
    ) -> Outcome:
        settings = self.manifest.settings
        if project.languages not in self._graders:
            chosen = _sandbox_for(project.languages, settings, self.manifest.sheet)
            grader = self.enter_context(Grader(settings, self.manifest.sheet, chosen))
            self._graders[project.languages] = grader, chosen.name
        grader, sandbox = self._graders[project.languages]
        pass_mark, shown = settings.scoring.pass_mark, settings.reports.students_see
        context = ReportContext(settings.title, self.lang, pass_mark, sandbox, students_see=shown)

        def seen(graded: Graded) -> Outcome:
            return Outcome(project, *for_student(graded.result, graded.evidence, context), context)

        tell = (lambda graded: on_scored(seen(graded))) if on_scored else None
        return seen(grader.grade(project.hand_in, on_scored=tell, diagnose=diagnose))

    def verdict(self, result: Result) -> CheckVerdict:
        manifest, lang = self.manifest, self.lang
        pass_mark, what_else = manifest.settings.scoring.pass_mark, manifest.what_else_counts(lang)
        passed, count, score = cases_passed(result), len(result.cases), result.score or 0
        is_void = any(case.max_points and not case.points for case in result.cases)
        is_done = bool(result.passed) and passed == count and not is_void
        notes = [manifest.say("other_points", lang)] * (passed == count and score < MAX_SCORE)
        if not result.passed:
            key = "failed"
        elif not (is_done or pass_mark):
            key = "not_all"
        else:
            key = "passed" if is_done else "undecided" if what_else else "passed_in_part"
            notes += [what_else] * bool(what_else)
        points, mark = number(score, lang), number(pass_mark, lang)
        text = manifest.say(key, lang, passed=passed, count=count, score=points, pass_mark=mark)
        is_open = key in ("undecided", "not_all")
        return CheckVerdict(None if is_open else result.passed, text, tuple(notes), is_done)

    def account(self, outcome: Outcome, only: str = "") -> list[Block]:
        """What the student should do next, and why: in all tasks, or in one."""
        project, result, lang = outcome.project, outcome.result, self.lang
        tasks = [task for task in self.manifest.tasks if only in ("", task.name)]
        if project.is_untouched:
            steps = (Block(task.first_steps(project, lang), indent=2) for task in tasks)
            return [Block(translate("check.untouched", lang), colour="yellow"), *steps, GAP]
        sketches = {task.name: task.sketch for task in tasks}
        findings = tuple(each for each in result.findings if each.task in ("", *sketches))
        told = tell_findings(replace(result, findings=findings), outcome.evidence, sketches, lang)
        return [*told, *outcome.postscript]


def checker_for(manifest: KitManifest, lang: Lang, only: str | None) -> Checker:
    """`only` is what a student has typed to name one case, or one task."""
    if not manifest.tasks:
        raise InputError(translate("verdict.nothing", lang))
    if only is None:
        return Checker(manifest, lang)
    for task in manifest.tasks:
        if checker := task.only(only, manifest, lang):
            return checker
        if only.casefold() == task.name.casefold():
            return Checker(replace(manifest, tasks=(task,)), lang)
    names = ", ".join(name for task in manifest.tasks for name in task.seconds(manifest.settings))
    tasks = ", ".join(task.name for task in manifest.tasks)
    raise InputError(manifest.say("no_such_case", lang, name=only[:80], names=names, tasks=tasks))


def _sandbox_for(languages: Sequence[str], settings: Settings, sheet: Sheet) -> Sandbox:
    """Landlock if the languages start there. For one's own code, limits need not be proved."""
    wanted = (AT_HOME[language].choose_toolchain(settings) for language in languages)
    versions = {name: version for each in wanted for name, version in each.items()}
    guests = [task.guests() for task in sheet]
    with suppress(GraderFailure):
        sandbox = make_sandbox("landlock", (), versions)
        if not any(trouble_starting(sandbox, language, guests) for language in languages):
            return sandbox
        sandbox.close()
    return make_sandbox("none", (), versions)
