"""The files about the whole class. All of them are for TAs."""

from grader.model.result import ClassResults
from grader.reports.changes_markdown import render_changes_markdown
from grader.reports.grades_csv import render_grades_csv
from grader.reports.index import render_index
from grader.reports.junit import render_junit
from grader.reports.results_json import render_results_json

CLASS_FILES = {
    "index.html": render_index,
    "results.json": render_results_json,
    "grades.csv": render_grades_csv,
    "changes.md": render_changes_markdown,
    "junit.xml": render_junit,
}


def render_class_files(class_results: ClassResults) -> dict[str, bytes]:
    return {name: render(class_results) for name, render in CLASS_FILES.items()}
