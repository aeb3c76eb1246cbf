"""The two pages of a hand-in: the student's, and the TA's."""

from html import escape

from grader.model.result import Evidence, Result, Setting
from grader.reports.file_names import page_paths

__all__ = ["page_paths", "render_pages", "render_student_page"]


def render_pages(result: Result, evidence: Evidence, setting: Setting) -> dict[str, bytes]:
    return dict.fromkeys(page_paths(result.id), render_student_page(result, evidence, setting))


def render_student_page(result: Result, evidence: Evidence, setting: Setting) -> bytes:
    lines = [
        f"{result.id}: {result.score}",
        *(f.message.text(setting.lang) for f in result.findings),
    ]
    return ("<!doctype html><meta charset=utf-8><pre>" + escape("\n".join(lines))).encode(
        "utf-8", "replace"
    )
