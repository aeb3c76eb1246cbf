"""What a student is told inside the LMS, in the language of the reports."""

from collections.abc import Sequence

from grader.messages import Lang, number, translate
from grader.model.finding import Severity
from grader.model.result import PASSED
from grader.model.results_file import CaseEntry, LedgerEntry, ResultsFile, Submission

_MAX_DETAIL = 4000


def summary(submission: Submission, lang: Lang, own_points: float | None = None) -> list[str]:
    """The points, and how they came about."""
    points = submission.points if own_points is None else own_points
    assert points is not None
    shown = {"points": number(points, lang), "maximum": number(submission.max_points, lang)}
    lines = [translate("export.score", lang, **shown)]
    if points != submission.points:
        lines.append(translate("export.set_apart", lang))
    if submission.override is not None:
        lines.append(translate("export.overridden", lang))
    elif submission.late_note:
        lines.append(submission.late_note)
    if len(submission.ledger) > 1:
        lines += [_ledger_line(entry, lang) for entry in submission.ledger]
    corrected = [translate("export.corrected", lang)] if submission.correction else []
    return list(filter(None, [*lines, *submission.concessions, *corrected]))


def comments(submission: Submission, lang: Lang) -> list[str]:
    """What tutors wrote, on the whole and on single lines."""
    on_lines = [
        translate("export.line_comment", lang, path=each.path, line=each.line, text=each.text)
        for each in submission.line_comments
    ]
    return list(filter(None, [submission.comment, *on_lines]))


def _ledger_line(entry: LedgerEntry, lang: Lang) -> str:
    points = number(entry.points or 0, lang)
    if entry.max_points is None:
        return f"{entry.label.rstrip('.')}: {points}."
    maximum = number(entry.max_points, lang)
    return translate("export.part", lang, label=entry.label, points=points, maximum=maximum)


def leading_mistake(submission: Submission) -> list[str]:
    mistakes = [each for each in submission.findings if each.severity is Severity.MISTAKE]
    shown = mistakes[:1] if submission.override is None else []
    return [f"{each.title.rstrip('.')}. {each.message}" for each in shown]


def secret_cases(submission: Submission, results: ResultsFile) -> list[CaseEntry]:
    return [case for case in submission.cases if case.hidden and not results.release_hidden]


def count_passed(cases: Sequence[CaseEntry], lang: Lang) -> str:
    passed = sum(case.verdict == PASSED for case in cases)
    return translate("export.passed", lang, passed=passed, count=len(cases))


def all_findings(submission: Submission, results: ResultsFile) -> list[str]:
    """One paragraph each. The detail of a hidden case may hold what the hand-in printed there."""
    secret = {case.name for case in secret_cases(submission, results)}
    paragraphs = []
    for finding in submission.findings:
        detail = "" if finding.case in secret else finding.detail[:_MAX_DETAIL]
        lines = (finding.title, finding.message, finding.hint, detail)
        paragraphs.append("\n".join(filter(None, lines)))
    return paragraphs
