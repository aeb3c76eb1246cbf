"""The pages of a hand-in: the student's, the TA's and the self-check's. Each is one whole file."""

from collections.abc import Mapping

from markupsafe import Markup

from grader.exercises.maze.model.evidence import MazeEvidence, maze_evidence
from grader.exercises.maze.pages.writer import WorkWriter
from grader.model.result import Evidence, ReportContext, Result
from grader.reports.audience import for_staff, for_student
from grader.reports.file_names import page_paths
from grader.reports.rendering import assets, render
from grader.reports.wording import looks

_ASSETS = (
    *("base.css", "picture.css", "page.css", "replay.css", "code.css"),
    *("walk.js", "stage.js", "source.js", "debugger.js", "replay.js", "page.js"),
)


def render_pages(
    result: Result, by_task: Mapping[str, Evidence], context: ReportContext
) -> dict[str, bytes]:
    """The student's and the TA's page, by their paths in the output folder."""
    evidence = maze_evidence(by_task)
    writer = WorkWriter(evidence.sources, result.language, context.lang)
    shown, shown_evidence = for_student(result, evidence, context)
    whole = for_staff(result)
    work = staff_work = writer.write(shown, shown_evidence, reveal=context.release_hidden)
    is_whole = (shown.findings, shown.cases) == (whole.findings, whole.cases)
    if result.suggested_fix or not is_whole or shown_evidence != evidence:
        staff_work = writer.write(whole, evidence, reveal=True, staff=True)
    student_path, staff_path = page_paths(result.id)
    reasons = looks(result, context.lang)
    return {
        student_path: _page(shown, writer, work, context),
        staff_path: _page(whole, writer, staff_work, context, staff=True, looks=reasons),
    }


def render_check_page(
    result: Result,
    evidence: MazeEvidence,
    context: ReportContext,
    passed: bool | None,
    verdict: str,
) -> bytes:
    """Shows the terminal's `verdict` in place of a score. With `passed` None it is neutral."""
    writer = WorkWriter(evidence.sources, result.language, context.lang)
    shown, evidence = for_student(result, evidence, context)
    work = writer.write(shown, evidence, reveal=context.release_hidden, points=False)
    return _page(shown, writer, work, context, check=(passed, verdict))


def _page(
    result: Result, writer: WorkWriter, work: Markup, context: ReportContext, **options: object
) -> bytes:
    page = render(
        "page.html",
        context.lang,
        **{"staff": False, "looks": (), "check": None, **options},
        assets=assets(*_ASSETS),
        context=context,
        result=result,
        sources=writer.sources,
        work=work,
    )
    return page.encode()
