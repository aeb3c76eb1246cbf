"""results.json: the class's results for other programs."""

import json

import msgspec

from grader.messages import Lang, Message
from grader.model.finding import Finding
from grader.model.fix import taken_together
from grader.model.result import MAX_SCORE, ClassResults, Result, TaskResult
from grader.model.results_file import (
    CaseEntry,
    FindingEntry,
    FixEntry,
    LedgerEntry,
    MemberEntry,
    ResultsFile,
    Submission,
    TaskEntry,
    TestEntry,
)
from grader.model.terms import Ledger
from grader.reports.file_names import page_paths
from grader.reports.wording import finding_title, looks


def render_results_json(class_results: ClassResults) -> bytes:
    context = class_results.context
    document = ResultsFile(
        title=context.title,
        lang=context.lang,
        pass_mark=context.pass_mark,
        sandbox=context.sandbox,
        toolchains=context.toolchains,
        graded_at=class_results.graded_at,
        release_hidden=context.release_hidden,
        students_see=context.students_see,
        max_points=context.max_points,
        notices=class_results.notices,
        absentees=class_results.absentees,
        submissions=tuple(_submission(result, context.lang) for result in class_results.results),
    )
    try:
        return msgspec.json.format(msgspec.json.encode(document), indent=0) + b"\n"
    except UnicodeEncodeError:
        # Strict readers refuse a lone surrogate even as an escape; "replace" makes it a "?".
        text = json.dumps(msgspec.to_builtins(document), ensure_ascii=False)
        return text.encode("utf-8", "replace") + b"\n"


def _submission(result: Result, lang: Lang) -> Submission:
    report, staff_report = page_paths(result.id)
    terms, ledger = result.terms, result.ledger or Ledger(None, 0)
    reasons = looks(result, lang)
    mazes = [task for task in result.tasks if task.kind == "maze"]
    return Submission(
        # Spelled out, so that ids which differ only in invalid bytes stay apart.
        id=result.id.encode("utf-8", "backslashreplace").decode(),
        name=result.name,
        student_ids=terms.student_ids,
        language=result.language,
        status=result.status,
        score=result.score,
        passed=result.passed,
        earned=result.earned,
        late_penalty=terms.late_penalty,
        late_note=_text(terms.late_note, lang),
        override=terms.override,
        override_reason=terms.reason,
        comment=terms.comment,
        cause=_text(result.cause, lang),
        earlier_score=result.earlier_score,
        notes=tuple(note.text(lang) for note in result.notes),
        needs_a_look=tuple(look.text for look in reasons),
        look_codes=tuple(look.code for look in reasons),
        digest=result.digest,
        entry=result.entry,
        origin=result.origin,
        report=report,
        ta_report=staff_report,
        findings=tuple(
            _finding(f, lang, any(f.task == t.name for t in mazes)) for f in result.findings
        ),
        mazes=tuple(CaseEntry(*vars(case).values()) for task in mazes for case in task.cases),
        tasks=tuple(_task(task, result.worth_of(task)) for task in result.tasks),
        suggested_fix=_fix_entry(result),
        points=result.points,
        max_points=result.max_points,
        ledger=tuple(LedgerEntry(e.label.text(lang), e.points, e.max_points) for e in ledger.lines),
        criteria={criterion.name: criterion.points for criterion in terms.criteria},
        deductions=terms.deductions,
        adjust=terms.adjust,
        line_comments=terms.line_comments,
        correction=terms.correction or None,
        concessions=tuple(concession.text(lang) for concession in terms.concessions),
        submitted=terms.submitted or None,
        lms_marks=terms.lms_marks,
        is_penalty_decided=terms.is_penalty_decided,
        members=tuple(
            MemberEntry(member.name, member.student_id, member.is_partner, points, member.comment)
            for member, points in zip(terms.members, ledger.member_points, strict=False)
        ),
        tutor=terms.tutor,
        reviewed=terms.reviewed,
        published_points=result.published.points if result.published else None,
    )


def _task(task: TaskResult, worth: float) -> TaskEntry:
    def scaled(percent: float) -> float:
        return round(percent * worth / MAX_SCORE, 4)

    tests = tuple(
        TestEntry(c.name, c.hidden, c.verdict, scaled(c.points), scaled(c.max_points))
        for c in task.cases
    )
    return TaskEntry(task.name, task.kind, scaled(task.earned), worth, tests)


def _finding(finding: Finding, lang: Lang, is_of_maze: bool) -> FindingEntry:
    return FindingEntry(
        code=finding.code,
        severity=finding.severity,
        title=finding_title(finding.code, lang),
        message=finding.message.text(lang),
        hint=_text(finding.hint, lang),
        detail=finding.detail,
        maze=finding.case if is_of_maze else None,
        task=finding.task or None,
        test=finding.case,
        ta_message=finding.revealed.message.text(lang) if finding.revealed else None,
        places=finding.places,
    )


def _text(message: Message | None, lang: Lang) -> str | None:
    return message.text(lang) if message else None


def _fix_entry(result: Result) -> FixEntry | None:
    """The fixes of all tasks as one, with the automatic score of the whole hand-in."""
    if not (fixes := taken_together(result.fixes)):
        return None
    tasks = {task.name: task for task in (*result.tasks, *map(result.task_after, fixes))}
    score = sum(task.weight * task.earned for task in tasks.values())
    return FixEntry("".join(fix.diff for fix in fixes), round(score, 2))
