"""The class index: the TAs' page about the whole class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

from grader.messages import Lang
from grader.model.finding import Severity
from grader.model.result import (
    MAX_SCORE,
    Change,
    ClassResults,
    ReportContext,
    Result,
)
from grader.reports.changes_markdown import MOST_URGENT_FIRST
from grader.reports.file_names import page_paths
from grader.reports.rendering import assets, render
from grader.reports.task_summary import failures_of, group_alike, rate_cases, rate_tasks
from grader.reports.wording import cases_passed, headline, looks, mistakes, words_for

BANDS = 10


class Row:
    """What the index says about one hand-in."""

    def __init__(self, result: Result, change: Change | None, lang: Lang) -> None:
        self.result, self.change, self.label = result, change, result.name or result.id
        self.student_path, self.staff_path = page_paths(result.id)
        self.cases_passed, self.looks = cases_passed(result), looks(result, lang)
        self.mistakes = _codes(result, Severity.MISTAKE)
        self.lead = next((headline(result, each, lang) for each in mistakes(result)), "")
        self.remarks = _codes(result, Severity.REMARK)

    @property
    def other_names(self) -> str:
        """The hand-in's id, and the names and ids of the students whom it counts for."""
        terms = self.result.terms
        people = (text for each in terms.members for text in (each.name, each.student_id))
        names = dict.fromkeys((self.result.id, *people, *terms.student_ids))
        return " · ".join(each for each in names if each and each != self.label)

    @property
    def state(self) -> str:
        if self.result.points is None:
            return "ungraded" if self.result.score is None else "incomplete"
        return {True: "passed", False: "failed", None: "graded"}[self.result.passed]

    @cached_property
    def tags(self) -> list[str]:
        """What the table can be filtered by, besides the codes. Unlike those, each has a dash."""
        terms, origin = self.result.terms, self.result.origin
        applies = {
            f"is-{self.state}": True,
            "needs-look": self.looks,
            "is-reviewed" if terms.reviewed else "not-reviewed": True,
            "is-late": terms.late_penalty or (origin and origin.marked_late),
            "has-concession": terms.concessions,
            "is-overridden": terms.override is not None,
            "is-corrected": terms.correction,
            "is-repaired": self.result.notes,
            "is-changed": self.change,
            "below-published": self.result.is_below_published,
        }
        tasks = enumerate(self.result.tasks, start=1)
        applies |= {f"fails-{number}": task.earned < MAX_SCORE for number, task in tasks}
        return [tag for tag, wanted in applies.items() if wanted]


@dataclass(frozen=True)
class Scores:
    mean: float
    median: float
    bands: list[tuple[float, int]]
    """Each band's lowest value and its number of hand-ins. Full marks are a band of their own."""
    maximum: float
    is_final: bool
    """They are the course's points. While some are not fully marked, they are automatic scores."""


@dataclass(frozen=True)
class Cause:
    """Why some hand-ins need a look."""

    title: str
    rows_by_text: dict[str, list[Row]]

    @property
    def count(self) -> int:
        return len({row.result.id for rows in self.rows_by_text.values() for row in rows})


@dataclass(frozen=True)
class Tally:
    code: str
    rows: list[Row]
    leading: int
    """For how many of them it is the likely cause."""
    is_remark: bool


def render_index(class_results: ClassResults) -> bytes:
    context, results, changes = class_results.context, class_results.results, class_results.changes
    scores = summarise_scores(results)
    change_of = {change.id: change for change in changes or ()}
    rows = [Row(result, change_of.get(result.id), context.lang) for result in results]
    has_several_tasks = len(context.task_names or ()) > 1
    page = render(
        "index.html",
        context.lang,
        assets=assets("base.css", "index.css", "index.js"),
        context=context,
        words=words_for(results, context.lang),
        graded_at=class_results.graded_at,
        notices=class_results.notices,
        absentees=class_results.absentees,
        rows=rows,
        rows_by_id={row.result.id: row for row in rows},
        states=Counter(row.state for row in rows),
        causes=group_looks(rows),
        by_tutor=rows_by_tutor(rows),
        has_points=context.is_marked_by_people
        or any(r.points != r.score or r.max_points != MAX_SCORE for r in results),
        max_points=results[0].max_points if results else MAX_SCORE,
        tags=Counter(tag for row in rows for tag in row.tags),
        scores=scores if scores and (scores.is_final or not context.is_marked_by_people) else None,
        tallies=tally_findings(rows),
        rates=rate_cases(results),
        task_rates=rate_tasks(results) if has_several_tasks else [],
        alike=group_alike(f for r in results for f in failures_of(r)) if context.task_names else [],
        changes=changes and sorted(changes, key=lambda c: MOST_URGENT_FIRST.index(c.kind)),
    )
    return page.encode()


def render_not_compared(context: ReportContext) -> bytes:
    """What the index's link to the similarity page leads to until that is made."""
    page = render("not_compared.html", context.lang, assets=assets("base.css"), context=context)
    return page.encode()


def _leading_codes(result: Result) -> set[str]:
    """That of each task."""
    return {*{finding.task: finding.code for finding in reversed(mistakes(result))}.values()}


def _codes(result: Result, severity: Severity) -> tuple[str, ...]:
    """The leading one first."""
    return tuple(dict.fromkeys(f.code for f in result.findings if f.severity is severity))


def summarise_scores(results: Sequence[Result]) -> Scores | None:
    graded = [result for result in results if result.score is not None]
    if not graded:
        return None
    is_final = all(result.points is not None for result in graded)
    values = [(result.points if is_final else result.score) or 0 for result in graded]
    maximum = graded[0].max_points if is_final else MAX_SCORE
    counts = Counter(min(int(round(BANDS * value / maximum, 6)), BANDS) for value in values)
    bands = [(band * maximum / BANDS, counts[band]) for band in range(BANDS + 1)]
    return Scores(fmean(values), median(values), bands, maximum, is_final)


def group_looks(rows: Sequence[Row]) -> list[Cause]:
    """Who needs a look, by cause: first what prevents a grade, then the commonest."""
    causes: dict[str, Cause] = {}
    urgent = {row.looks[0].cause for row in rows if row.looks and row.state == "ungraded"}
    for row in rows:
        for look in dict.fromkeys(row.looks):
            cause = causes.setdefault(look.cause, Cause(look.cause, {}))
            cause.rows_by_text.setdefault(look.text, []).append(row)
    return sorted(causes.values(), key=lambda cause: (cause.title not in urgent, -cause.count))


def rows_by_tutor(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Hand-ins without a tutor come last, under an empty name. Empty if nobody marks."""
    all_terms = [row.result.terms for row in rows]
    if not any(terms.tutor or terms.criteria or terms.reviewed for terms in all_terms):
        return {}
    tutors = sorted({terms.tutor for terms in all_terms}, key=lambda name: (not name, name))
    return {name: [row for row in rows if row.result.terms.tutor == name] for name in tutors}


def tally_findings(rows: Sequence[Row]) -> list[Tally]:
    """Who has each finding: mistakes before remarks, and the most frequent first."""
    made_by: defaultdict[tuple[bool, str], list[Row]] = defaultdict(list)
    for row in rows:
        for is_remark, codes in ((False, row.mistakes), (True, row.remarks)):
            for code in codes:
                made_by[is_remark, code].append(row)
    leading = Counter(code for row in rows for code in _leading_codes(row.result))
    tallies = [
        Tally(code, who, 0 if is_remark else leading[code], is_remark)
        for (is_remark, code), who in made_by.items()
    ]
    return sorted(tallies, key=lambda t: (t.is_remark, -len(t.rows), -t.leading, t.code))
