"""Tells of one maze alone, without giving a program a second diagnosis."""

from dataclasses import replace

from grader.messages import Lang, translate
from grader.model.attempt import Verdict
from grader.model.suite import Suite
from grader.reports.exhibit import exhibit_of, leading_mistake
from grader.reports.wording import finding_title, was_run
from grader.student.check.checker import Checker, Outcome
from grader.student.check.console import GAP, Block
from grader.student.check.explanation import bare_fact, places


def explained(
    scored: Outcome, suite: Suite, checker: Checker, lang: Lang
) -> tuple[Outcome, list[Block]]:
    """The outcome on one maze with its finding, and what points to a cause seen elsewhere."""
    if not was_run(scored.result):
        return scored, []
    (attempt,) = scored.evidence.attempts
    if attempt.verdict is Verdict.PASSED and scored.result.passed:
        return scored, []
    whole = checker.check(scored.project)
    if not leading_mistake(whole.result):
        whole = checker.check(scored.project, suite)
    lead, exhibit = leading_mistake(whole.result), exhibit_of(whole.result, whole.evidence)
    if lead and exhibit and exhibit.attempt.maze.grid == attempt.maze.grid:
        finding = replace(exhibit.finding, maze=attempt.maze.name)
        result = replace(
            scored.result, findings=(finding,), suggested_fix=whole.result.suggested_fix
        )
        example = whole.evidence.counter_example
        evidence = replace(whole.evidence, attempts=(attempt,), counter_example=example)
        return replace(scored, result=result, evidence=evidence), []
    facts = (bare_fact(attempt),) if attempt.verdict is not Verdict.PASSED else ()
    narrowed = replace(scored, result=replace(scored.result, findings=facts))
    if not lead:
        return narrowed, []
    cause = Block(translate("check.cause", lang, title=finding_title(lead.code, lang)))
    return narrowed, [cause, GAP, *places(lead, whole.evidence.sources, lang)]
