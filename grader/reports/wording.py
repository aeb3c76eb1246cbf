"""Words and numbers as every report puts them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from grader.messages import Lang, Message, case_words, catalogue, translate
from grader.model.finding import Finding, Severity
from grader.model.result import NOT_RUN, PASSED, CaseResult, Fall, Result, TaskResult

_SENTENCE_END = re.compile(r"(?<=[.:])\s")
_PLACEHOLDER = re.compile(r"\{\w+\}")


@dataclass(frozen=True)
class Look:
    """A reason for a TA to look at a hand-in."""

    cause: str
    """The same words for every hand-in with this cause."""
    text: str
    """The whole reason, for this hand-in."""
    code: str
    """Names the cause in any language: a finding's code, or the last part of a message's key."""


def finding_title(code: str, lang: Lang) -> str:
    """The store may hold a code that this version has no headline for."""
    try:
        return catalogue("findings", lang)[f"title_{code}"]
    except KeyError:
        return code.replace("_", " ").capitalize()


def looks(result: Result, lang: Lang) -> list[Look]:
    """Why a TA should check this hand-in in person. For TAs only."""
    found = [_of_finding(finding, lang) for finding in result.findings if finding.needs_a_look]
    if result.cause and result.score is None:
        look = _of_message(result.cause, lang)
        # A refusal tells the student what to do. Other causes speak to nobody.
        is_refusal = result.cause.key.startswith("intake.")
        found.insert(0, replace(look, text=_quoted(result.cause, lang)) if is_refusal else look)
    return found + [_of_message(flag, lang) for flag in result.terms.flags]


def _of_message(message: Message, lang: Lang) -> Look:
    area, _, name = message.key.partition(".")
    sentence = _SENTENCE_END.split(catalogue(area, lang)[name], maxsplit=1)[0]
    return Look(_PLACEHOLDER.sub("…", sentence).rstrip(".:"), message.text(lang), name)


def _of_finding(finding: Finding, lang: Lang) -> Look:
    text = finding.revealed and finding.revealed.message.text(lang)
    title = finding_title(finding.code, lang)
    return Look(title, text or _quoted(finding.message, lang), finding.code)


def _quoted(message: Message, lang: Lang) -> str:
    """What speaks to the student reaches a TA as a quotation."""
    return translate("report.student_is_told", lang, text=message.text(lang))


def name_of(fall: Fall, result: Result) -> str:
    return f"{fall.member.name or fall.member.key} in {result.id}" if fall.member else result.id


def mistakes(result: Result) -> list[Finding]:
    """The findings that cost points, the leading one first."""
    return [finding for finding in result.findings if finding.severity is Severity.MISTAKE]


def leading_code(result: Result) -> str:
    """The code of the likely cause, if any. The mistakes after it are often its symptoms."""
    return next((finding.code for finding in mistakes(result)), "")


def failed_cases(cases: Iterable[CaseResult]) -> dict[str, list[str]]:
    """Their names, by verdict."""
    names: dict[str, list[str]] = {}
    for case in cases:
        if case.verdict != PASSED:
            names.setdefault(case.verdict, []).append(case.name)
    return names


def was_run(result: Result) -> bool:
    return any(case.verdict != NOT_RUN for case in result.cases)


def cases_passed(result: Result) -> int:
    return [case.verdict for case in result.cases].count(PASSED)


def is_flawless(result: Result) -> bool:
    return bool(result.cases) and cases_passed(result) == len(result.cases) and not mistakes(result)


def on_task(result: Result, task: TaskResult) -> Result:
    """The result with one task alone. A sheet's only task has all findings, and the fix."""
    if len(result.tasks) == 1:
        return result
    return replace(
        result,
        tasks=(task,),
        findings=tuple(finding for finding in result.findings if finding.task == task.name),
    ).with_fixes(fix for fix in result.fixes if fix.task == task.name)


def headline(result: Result, finding: Finding, lang: Lang) -> str:
    """A finding's title, after its task if the sheet has several."""
    title = finding_title(finding.code, lang)
    return f"{finding.task}: {title}" if finding.task and result.tasks[1:] else title


def words_for(results: Iterable[Result], lang: Lang) -> dict[str, str]:
    """What to call the cases of the sheet on which these were graded."""
    return case_words((task.kind for result in results for task in result.tasks), lang)
