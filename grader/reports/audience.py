"""Makes of a hand-in's records what one reader may see, before any template gets them."""

from collections.abc import Mapping
from dataclasses import replace

from grader.model.finding import Finding
from grader.model.result import (
    NOT_RUN,
    PASSED,
    CaseResult,
    Evidence,
    ReportContext,
    Result,
    TaskResult,
)


def for_staff(result: Result) -> Result:
    return replace(result, findings=tuple(map(_revealed, result.findings)))


def for_student(
    result: Result, evidence: Mapping[str, Evidence], context: ReportContext
) -> tuple[Result, dict[str, Evidence]]:
    """Takes out TAs' notes, unreleased hidden cases, and what `students_see` does not grant."""
    secret = {(task.name, case.name) for task in result.tasks for case in task.cases if case.hidden}
    secret = set() if context.release_hidden else secret
    named = {task for task, each in evidence.items() if each.names_hidden_cases}
    fixes = (
        replace(fix, score=0, files=())  # What it would earn rests on the hidden cases too.
        for fix in result.fixes
        if context.students_see == "edit" and (context.release_hidden or not fix.rests_on_hidden)
    )
    shown = replace(
        result,
        findings=tuple(
            _student_finding(finding, bool(tasks), context)
            for finding in result.findings
            if (tasks := _tasks_hiding(finding, secret)) <= named
        ),
        tasks=tuple(
            task if context.release_hidden else _student_task(task, task.name in named)
            for task in result.tasks
        ),
        terms=result.terms.for_student(),
        ledger=result.ledger and replace(result.ledger, member_points=()),
        history=(),
        published=None,
    ).with_fixes(fixes)
    return shown, {task: each.for_student(context) for task, each in evidence.items()}


def _tasks_hiding(finding: Finding, secret: set[tuple[str, str]]) -> set[str]:
    """Those in which the finding's case is secret. Two tasks may have cases of one name."""
    return {task for task, case in secret if case == finding.case and finding.task in ("", task)}


def _student_task(task: TaskResult, names_hidden_cases: bool) -> TaskResult:
    if names_hidden_cases:
        cases = (replace(c, group="", steps=0) if c.hidden else c for c in task.cases)
        return replace(task, cases=tuple(cases))
    # Only how many pass is left: no name, order, weight or way of failing.
    failed = NOT_RUN if all(case.verdict == NOT_RUN for case in task.cases) else "failed"
    verdicts = sorted(PASSED if c.verdict == PASSED else failed for c in task.cases if c.hidden)
    hidden = (CaseResult("", "", True, verdict, 0, 0, 0) for verdict in verdicts)
    return replace(task, cases=(*(case for case in task.cases if not case.hidden), *hidden))


def _student_finding(finding: Finding, is_secret: bool, context: ReportContext) -> Finding:
    if context.release_hidden:
        finding = _revealed(finding)
    finding = replace(finding, revealed=None, needs_a_look=False)
    if is_secret:
        finding = replace(finding, step=None, location=None, detail="")
    if is_secret or context.students_see == "finding":
        finding = replace(finding, places=(), why=())
    return finding


def _revealed(finding: Finding) -> Finding:
    return replace(finding.revealed, task=finding.task) if finding.revealed else finding
