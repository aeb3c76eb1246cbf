"""The two pages of a hand-in: the student's, and the TA's. Each is one self-contained file."""

from markupsafe import Markup

from grader.model.result import Evidence, ReportContext, Result
from grader.reports.audience import for_student
from grader.reports.file_names import page_paths
from grader.reports.rendering import assets, render
from grader.reports.wording import mazes_passed, needs_a_look
from grader.reports.work import WorkWriter, was_run

__all__ = ["page_paths", "render_pages", "render_student_page"]

_ASSETS = (
    *("base.css", "picture.css", "page.css"),
    *("walk.js", "stage.js", "replay.js", "source.js", "page.js"),
)


def render_pages(result: Result, evidence: Evidence, context: ReportContext) -> dict[str, bytes]:
    """Both pages, by their paths in the output folder."""
    writer = WorkWriter(evidence.sources, context.lang)
    shown, shown_evidence = for_student(result, evidence, context)
    student_work = staff_work = writer.write(shown, shown_evidence, reveal=context.release_hidden)
    if shown.findings != result.findings or any(maze.hidden for maze in result.mazes):
        staff_work = writer.write(result, evidence, reveal=True)
    student_path, staff_path = page_paths(result.id)
    return {
        student_path: _page(shown, student_work, context, staff=False),
        staff_path: _page(result, staff_work, context, staff=True),
    }


def render_student_page(result: Result, evidence: Evidence, context: ReportContext) -> bytes:
    writer = WorkWriter(evidence.sources, context.lang)
    shown, shown_evidence = for_student(result, evidence, context)
    work = writer.write(shown, shown_evidence, reveal=context.release_hidden)
    return _page(shown, work, context, staff=False)


def _page(result: Result, work: Markup, context: ReportContext, *, staff: bool) -> bytes:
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
        work=work,
    )
    return page.encode()
