"""grades.csv: one row per hand-in."""

import csv
import io
from collections.abc import Iterable

from grader.lms.sheets.formulas import text_cell
from grader.model.result import MAX_SCORE, ClassResults, Result
from grader.reports.file_names import page_paths
from grader.reports.wording import cases_passed, leading_code

COLUMNS = (
    *("id", "name", "status", "score", "max_score", "passed", "language"),
    *("earned", "late_penalty", "override", "mazes_passed", "mazes", "mistake", "report"),
    *("student_ids", "points", "max_points", "tutor", "reviewed"),
)


def render_grades_csv(class_results: ClassResults) -> bytes:
    results = class_results.results
    # With a prefix, so that no criterion can take the name of another column.
    criteria = [
        f"criterion_{each.name}" for result in results[:1] for each in result.terms.criteria
    ]
    return csv_bytes([(*COLUMNS, *map(text_cell, criteria)), *map(_row, results)])


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    text = table.getvalue()
    # Excel reads umlauts correctly only after a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _row(result: Result) -> tuple[object, ...]:
    return (
        text_cell(result.id),
        text_cell(result.name),
        result.status,
        _number(result.score),
        MAX_SCORE,
        {True: "yes", False: "no", None: ""}[result.passed],
        result.language,
        _number(result.earned),
        _number(result.terms.late_penalty or None),
        _number(result.terms.override),
        cases_passed(result) if result.cases else "",
        len(result.cases) or "",
        leading_code(result),
        page_paths(result.id)[0],
        text_cell(" ".join(result.terms.student_ids)),
        _number(result.points),
        _number(result.max_points),
        text_cell(result.terms.tutor),
        "yes" if result.terms.reviewed else "no",
        *(_number(criterion.points) for criterion in result.terms.criteria),
    )


def _number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"
