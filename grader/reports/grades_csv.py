"""grades.csv: one row per hand-in."""

import csv
import io
from collections.abc import Iterable

from grader.lms.sheets.formulas import text_cell
from grader.model.result import MAX_SCORE, PASSED, ClassResults, ReportContext, Result
from grader.reports.file_names import page_paths
from grader.reports.wording import leading_code

COLUMNS = (
    *("id", "name", "status", "score", "max_score", "passed", "language"),
    *("earned", "late_penalty", "override", "mazes_passed", "mazes", "mistake", "report"),
    *("student_ids", "points", "max_points", "tutor", "reviewed"),
)


def render_grades_csv(class_results: ClassResults) -> bytes:
    context, results = class_results.context, class_results.results
    # With prefixes, so that no task or criterion can take the name of another column.
    tasks = [f"task_{name}" for name in context.task_names or ()]
    criteria = [
        f"criterion_{each.name}" for result in results[:1] for each in result.terms.criteria
    ]
    heading = *COLUMNS, *map(text_cell, tasks + criteria)
    return csv_bytes([heading, *(_row(result, context) for result in results)])


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    text = table.getvalue()
    # Excel reads umlauts correctly only after a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _row(result: Result, context: ReportContext) -> tuple[object, ...]:
    mazes = [case.verdict for task in result.tasks if task.kind == "maze" for case in task.cases]
    points = {task.name: result.points_of(task) for task in result.tasks}
    is_automatic = not context.is_marked_by_people
    return (
        text_cell(result.id),
        text_cell(result.name),
        result.status,
        _number(result.score if is_automatic or result.terms.override is not None else None),
        MAX_SCORE,
        {True: "yes", False: "no", None: ""}[result.passed],
        result.language,
        _number(result.earned if is_automatic else None),
        _number(result.terms.late_penalty or None),
        _number(result.terms.override),
        mazes.count(PASSED) if mazes else "",
        len(mazes) or "",
        leading_code(result),
        page_paths(result.id)[0],
        text_cell(" ".join(result.terms.student_ids)),
        _number(result.points),
        _number(result.max_points),
        text_cell(result.terms.tutor),
        "yes" if result.terms.reviewed else "no",
        *(_number(points.get(name)) for name in context.task_names or ()),
        *(_number(criterion.points) for criterion in result.terms.criteria),
    )


def _number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"
