"""Checks a project on all mazes or on one, and gives it the same diagnosis either way."""

from collections.abc import Callable
from dataclasses import replace

from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.pages.exhibit import exhibit_of
from grader.reports.wording import mistakes, was_run
from grader.student.check.checker import Checker, Outcome
from grader.student.check.explanation import bare_fact
from grader.student.check.project import Project


def examine(
    project: Project,
    checker: Checker,
    one_maze: Suite | None,
    on_scored: Callable[[Outcome], None] = lambda outcome: None,
) -> Outcome:
    """`on_scored` hears the verdicts before the diagnosis begins. A starter gets no diagnosis."""
    if not (one_maze or project.is_untouched):
        return checker.check(project, None, on_scored)
    scored = checker.check(project, one_maze, diagnose=False)
    if project.is_untouched or not was_run(scored.result):
        return scored
    on_scored(scored)
    (attempt,) = scored.evidence.attempts
    if attempt.verdict is Verdict.PASSED and scored.result.passed:
        return scored
    whole = checker.check(project)
    if not mistakes(whole.result):
        whole = checker.check(project, one_maze)
    exhibit = exhibit_of(whole.result, whole.evidence)
    if exhibit and exhibit.attempt.maze.grid == attempt.maze.grid:
        finding = replace(exhibit.finding, case=attempt.maze.name)
        fix = whole.result.suggested_fix
        result = replace(scored.result, findings=(finding,), suggested_fix=fix)
        evidence = replace(whole.evidence, attempts=(attempt,))
        return replace(scored, result=result, evidence=evidence)
    facts = (bare_fact(attempt),) if attempt.verdict is not Verdict.PASSED else ()
    # The places of the cause may lie in files that this run did not reach.
    sources = tuple(dict.fromkeys(scored.evidence.sources + whole.evidence.sources))
    evidence = replace(scored.evidence, sources=sources)
    result, cause = replace(scored.result, findings=facts), next(iter(mistakes(whole.result)), None)
    return Outcome(project, result, evidence, scored.context, cause)
