"""What a student is told inside the LMS, in the language of the reports."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.messages import Lang, case_words, number, translate
from grader.model.finding import Severity
from grader.model.result import PASSED
from grader.model.results_file import (
    FindingEntry,
    LedgerEntry,
    ResultsFile,
    Submission,
    TaskEntry,
    TestEntry,
)

_MAX_DETAIL = 4000


@dataclass(frozen=True)
class Cases:
    """A task's cases that the student may see, or its secret ones, which are only counted."""

    task: str
    title: str
    prefix: str
    """The task's name and a colon, if the sheet has several."""
    tests: Sequence[TestEntry]
    is_secret: bool

    def tally(self, lang: Lang) -> str:
        passed = sum(test.verdict == PASSED for test in self.tests)
        return translate("export.passed", lang, passed=passed, count=len(self.tests))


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
    ledger = submission.ledger
    if submission.tasks[1:] and submission.override is None:
        # The ledger's first line is the sum of the tasks.
        ledger = (
            *(LedgerEntry(t.name, t.points, t.max_points) for t in submission.tasks),
            *ledger[1:],
        )
    if len(ledger) > 1:
        lines += [_ledger_line(entry, lang) for entry in ledger]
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


def leading_mistakes(submission: Submission) -> list[str]:
    """That of each task."""
    leading: dict[str | None, FindingEntry] = {}
    for finding in submission.findings if submission.override is None else ():
        if finding.severity is Severity.MISTAKE:
            leading.setdefault(finding.task, finding)
    return [f"{_title(f, submission).rstrip('.')}. {f.message}" for f in leading.values()]


def cases_of(submission: Submission, results: ResultsFile) -> Iterator[Cases]:
    for task in submission.tasks:
        words = case_words([task.kind], results.lang)
        prefix = f"{task.name}: " if submission.tasks[1:] else ""
        secret = _secret(task, results)
        if shown := [test for test in task.tests if results.release_hidden or not test.hidden]:
            yield Cases(task.name, prefix + words["cases"], prefix, shown, is_secret=False)
        if secret:
            yield Cases(task.name, prefix + words["hidden_cases"], prefix, secret, is_secret=True)


def all_findings(submission: Submission, results: ResultsFile) -> list[str]:
    """One paragraph each. The detail of a hidden case may hold what the hand-in printed there."""
    secret = {test.name for task in submission.tasks for test in _secret(task, results)}
    paragraphs = []
    for finding in submission.findings:
        detail = "" if finding.case in secret else finding.detail[:_MAX_DETAIL]
        lines = (_title(finding, submission), finding.message, finding.hint, detail)
        paragraphs.append("\n".join(filter(None, lines)))
    return paragraphs


def _secret(task: TaskEntry, results: ResultsFile) -> list[TestEntry]:
    return [test for test in task.tests if test.hidden and not results.release_hidden]


def _title(finding: FindingEntry, submission: Submission) -> str:
    return (
        f"{finding.task}: {finding.title}"
        if finding.task and submission.tasks[1:]
        else finding.title
    )
