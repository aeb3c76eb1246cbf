"""The class index: the TAs' page about the whole class."""

from collections import Counter

from grader.model.result import MAX_SCORE, ClassResults, ReportContext
from grader.reports import class_summary as summary
from grader.reports.changes_markdown import MOST_URGENT_FIRST
from grader.reports.rendering import assets, render
from grader.reports.wording import words_for


def render_index(class_results: ClassResults) -> bytes:
    context, results, changes = class_results.context, class_results.results, class_results.changes
    change_of = {change.id: change for change in changes or ()}
    rows = [summary.Row(result, change_of.get(result.id), context.lang) for result in results]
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
        causes=summary.group_looks(rows),
        by_tutor=summary.rows_by_tutor(rows),
        has_points=any(r.points != r.score or r.max_points != MAX_SCORE for r in results),
        max_points=results[0].max_points if results else MAX_SCORE,
        tags=Counter(tag for row in rows for tag in row.tags),
        scores=summary.summarise_scores(results),
        tallies=summary.tally_findings(rows),
        rates=summary.rate_cases(results),
        changes=changes and sorted(changes, key=lambda c: MOST_URGENT_FIRST.index(c.kind)),
    )
    return page.encode()


def render_not_compared(context: ReportContext) -> bytes:
    """What the index's link to the similarity page leads to until that is made."""
    page = render("not_compared.html", context.lang, assets=assets("base.css"), context=context)
    return page.encode()
