"""The two pages of a hand-in: the student's, and the TA's. Each is one self-contained file."""

from grader.model.result import Evidence, ReportContext, Result
from grader.reports.audience import for_student
from grader.reports.file_names import page_paths
from grader.reports.rendering import assets, render
from grader.reports.wording import mazes_passed, needs_a_look
from grader.reports.work import WorkWriter, was_run

_ASSETS = (
    *("base.css", "picture.css", "page.css"),
    *("walk.js", "stage.js", "replay.js", "source.js", "page.js"),
)


def render_pages(result: Result, evidence: Evidence, context: ReportContext) -> dict[str, bytes]:
    """Both pages, by their paths in the output folder."""
    writer = WorkWriter(evidence.sources, context.lang)
    pages = (_page(result, evidence, context, writer, staff=staff) for staff in (False, True))
    return dict(zip(page_paths(result.id), pages, strict=True))


def render_student_page(result: Result, evidence: Evidence, context: ReportContext) -> bytes:
    return _page(result, evidence, context, WorkWriter(evidence.sources, context.lang), staff=False)


def _page(
    result: Result, evidence: Evidence, context: ReportContext, writer: WorkWriter, *, staff: bool
) -> bytes:
    if not staff:
        result, evidence = for_student(result, evidence, context)
    page = render(
        "page.html",
        context.lang,
        assets=assets(*_ASSETS),
        context=context,
        staff=staff,
        student_path=page_paths(result.id)[0],
        result=result,
        reasons=needs_a_look(result, context.lang) if staff else [],
        was_run=was_run(result),
        mazes_passed=mazes_passed(result),
        work=writer.write(result, evidence, reveal=staff or context.release_hidden),
    )
    return page.encode()
