"""The files about the whole class. All of them are for TAs."""

from grader.model.result import ClassResults
from grader.reports.file_names import page_paths
from grader.reports.grades_csv import render_grades_csv
from grader.reports.results_json import render_results_json


def render_class_files(class_results: ClassResults) -> dict[str, bytes]:
    paths = (path for result in class_results.results for path in page_paths(result.id))
    return {
        "index.html": "".join(f'<p><a href="{path}">{path}</a>' for path in paths).encode(),
        "results.json": render_results_json(class_results),
        "grades.csv": render_grades_csv(class_results),
    }
