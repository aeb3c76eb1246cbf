"""Makes of a hand-in's records what one reader may see, before any template gets them."""

from collections.abc import Mapping
from dataclasses import replace

from grader.model.finding import Finding
from grader.model.fix import SuggestedFix
from grader.model.result import CaseResult, Evidence, ReportContext, Result


def for_staff(result: Result) -> Result:
    return replace(result, findings=tuple(each.revealed or each for each in result.findings))


def for_student(
    result: Result, evidence: Mapping[str, Evidence], context: ReportContext
) -> tuple[Result, dict[str, Evidence]]:
    """Takes out TAs' notes, unreleased hidden cases, and what `students_see` does not grant."""
    secret = set() if context.release_hidden else {c.name for c in result.cases if c.hidden}
    fix = result.suggested_fix
    shown = replace(
        result,
        findings=tuple(_student_finding(each, secret, context) for each in result.findings),
        tasks=tuple(
            replace(task, cases=tuple(_student_case(case, secret) for case in task.cases))
            for task in result.tasks
        ),
        terms=result.terms.for_student(),
        ledger=result.ledger and replace(result.ledger, member_points=()),
        # What the edit would earn rests on the hidden cases too.
        suggested_fix=SuggestedFix(fix.diff, 0, passes_all=fix.passes_all)
        if fix and context.students_see == "edit"
        else None,
        history=(),
        published=None,
    )
    return shown, {task: each.for_student(context) for task, each in evidence.items()}


def _student_case(case: CaseResult, secret: set[str]) -> CaseResult:
    return replace(case, group="", steps=0) if case.name in secret else case


def _student_finding(finding: Finding, secret: set[str], context: ReportContext) -> Finding:
    if context.release_hidden:
        finding = finding.revealed or finding
    finding = replace(finding, revealed=None, needs_a_look=False)
    if finding.case in secret:
        finding = replace(finding, step=None, location=None, detail="")
    if finding.case in secret or context.students_see == "finding":
        finding = replace(finding, places=(), why=())
    return finding
