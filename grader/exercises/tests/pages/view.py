"""A task's tests on a page: what each failing one did, and which pass."""

from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from grader.exercises.tests.findings import function_of
from grader.exercises.tests.pages.difference import first_difference
from grader.exercises.tests.pages.stepper import stepper_for
from grader.exercises.tests.records import TestResult, TestsEvidence, Verdict
from grader.model.finding import Finding, Severity
from grader.model.result import CaseResult
from grader.model.run import Location
from grader.reports.rendering import macro, render
from grader.reports.task_view import Part, Work
from grader.reports.wording import was_run

MAX_FRAMES = 8
MAX_ROWS = 100
_ROW_BYTES = 500
_RELATIONS = {
    **{"!=": "unequal", "<": "less", "<=": "at_most", ">": "greater", ">=": "at_least"},
    **{"in": "in", "not in": "not_in", "contains": "contains", "lacks": "lacks"},
    **{"has the items of": "items", "is": "same", "is not": "other"},
}
_CONSTANTS = {"is": "==", "is not": "!="}
"""With True, False or None, identity is what a beginner knows as equality."""
TestsWork = Work[TestsEvidence]


@dataclass(frozen=True)
class FailingTest:
    case: CaseResult
    anchor: str
    account: str = ""
    """Markup. Empty if the page has no room for it."""


class TestsView:
    """A kind that compares something else than values replaces `comparison`."""

    __test__ = False
    assets: tuple[str, ...] = ("tests/tests.css", "tests/stepper.css", "tests/stepper.js")

    def draw(self, work: TestsWork) -> Part:
        result, evidence = work.result, work.evidence
        records = {each.name: each for each in (*evidence.failures, *evidence.hidden_failures)}
        named = [case for case in result.cases if work.shows_hidden or not case.hidden]
        failed = [case for case in named if case.verdict not in (Verdict.PASSED, Verdict.NOT_RUN)]
        if all(case.verdict == Verdict.NOT_COMPILED for case in failed) and result.findings:
            records = {}  # A failed build is one message, not thirty.
        most = min(MAX_ROWS, work.room // 4 // _ROW_BYTES)
        rows = self._rows(failed[:most], records, work)
        html = render(
            "tests/work.html",
            work.lang,
            failing=rows if records else [],
            left_out=len(failed) - len(rows) if records else 0,
            passed=[case for case in named if case.verdict == Verdict.PASSED],
            not_run=[case for case in named if case.verdict == Verdict.NOT_RUN],
            secret=[case for case in result.cases if case.hidden and not work.shows_hidden],
            most=most,
            example=self._example(work),
        )
        anchors = {row.case.name: row.anchor for row in rows if row.account}
        links = {
            number: macro("tests/parts.html", "link", work.lang, anchors[f.case], f.case)
            for number, f in enumerate(result.findings)
            if f.case in anchors
        }
        functions = {n: function_of(records[result.findings[n].case or ""]) for n in links}
        firsts = {function: n for n, function in reversed(functions.items()) if function}.values()
        told = [n for n in links if n not in firsts and _is_bare(result.findings[n])]
        lines = [at for name in anchors for at, _ in _frames(records[name])[:MAX_FRAMES]]
        exhibits = self._exhibit(records, work)
        return Part(html if was_run(result) else Markup(), exhibits, links, told, lines)

    def comparison(self, record: TestResult, work: TestsWork) -> Markup:
        """The calls, and what was expected of the last: terms and details of a `<dl>`."""
        relation = record.relation
        if record.expected in ("True", "False", "None"):
            relation = _CONSTANTS.get(relation, relation)
        is_equality, marked = relation == "==", None
        if record.verdict is Verdict.MISSING and record.got:
            marked = first_difference(record.message, record.got)
        elif is_equality:
            marked = first_difference(record.expected, record.got)
        return render(
            "tests/comparison.html",
            work.lang,
            record=record,
            before=record.calls_before[-5:],
            is_equality=is_equality,
            relation=_RELATIONS.get(relation),
            marked=marked,
        )

    def _example(self, work: TestsWork) -> Markup:
        example = work.evidence.example or work.evidence.hidden_example
        if not (example and (example.steps or example.result.name != example.test)):
            return Markup()
        html = render(
            "tests/example.html",
            work.lang,
            example=example,
            hidden=not work.evidence.example,
            comparison=self.comparison(example.result, work),
            stepper=stepper_for(example, work),
        )
        return Markup(html)

    def _rows(
        self, failed: list[CaseResult], records: dict[str, TestResult], work: TestsWork
    ) -> list[FailingTest]:
        rows, room = [], work.room // 2
        for number, case in enumerate(failed, start=1):
            record = records.get(case.name)
            account = self._account(record, work) if record and room > 0 else ""
            room -= len(account.encode())
            anchor = f"{work.anchor}-test-{number}"
            rows.append(FailingTest(case, anchor, account if room >= 0 else ""))
        return rows

    def _exhibit(self, records: dict[str, TestResult], work: TestsWork) -> dict[int, Markup]:
        """The test that the leading mistake speaks of, beside it."""
        for number, finding in enumerate(work.result.findings):
            if finding.severity is Severity.MISTAKE:
                record = records.get(finding.case or "")
                return {number: self._account(record, work, finding)} if record else {}
        return {}

    def _account(
        self, record: TestResult, work: TestsWork, beside: Finding | None = None
    ) -> Markup:
        return render(
            "tests/account.html",
            work.lang,
            record=record,
            beside=beside,
            hidden=record in work.evidence.hidden_failures,
            comparison=self.comparison(record, work),
            frames=_frames(record),
            max_frames=MAX_FRAMES,
            sources=work.sources,
        )


def _is_bare(finding: Finding) -> bool:
    """It only says that a test has another result than expected."""
    return finding.code == "test_failed" and not (finding.places or finding.why)


def _frames(record: TestResult) -> list[tuple[Location, int]]:
    """The stack trace, with how often each frame repeats."""
    return [(frame, len(list(alike))) for frame, alike in groupby(record.trace)]
