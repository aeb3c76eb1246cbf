import csv
import io
import json

import pytest

from grader.lms.sheets.formulas import text_cell
from grader.model.result import Result, Status
from grader.reports.class_files import render_class_files
from grader.resources import data_path
from tests.reports.records import class_of, eventful_class


def csv_rows(files):
    return list(csv.DictReader(io.StringIO(files["grades.csv"].decode("utf-8-sig"), newline="")))


def test_results_json_has_the_promised_fields():
    document = json.loads(render_class_files(eventful_class())["results.json"])
    assert (document["format"], document["sandbox"]) == (1, "landlock")
    ada, bruno, chiara, deniz = document["submissions"]
    assert [ada[key] for key in ("id", "language", "status", "score", "max_score", "report")] == [
        *("ada", "python", "graded", 100, 100, "students/ada.html")
    ]
    assert {maze["verdict"] for maze in ada["mazes"]} == {"passed"}
    assert all(maze["walks"] > 0 for maze in ada["mazes"])
    assert bruno["findings"][0]["code"] == "wrong_symbols"
    assert (chiara["earned"], chiara["late_penalty"], chiara["score"]) == (100, 25, 75)
    assert chiara["student_ids"] == ["0815"]
    assert (deniz["status"], deniz["score"], deniz["earlier_score"]) == ("not_graded", None, 85)


def test_the_manual_names_every_field_and_column():
    files = render_class_files(eventful_class())
    document = json.loads(files["results.json"])
    bruno = document["submissions"][1]
    records = (document, bruno, bruno["origin"], bruno["findings"][0], bruno["mazes"][0])
    manual = data_path("docs/tutor/reports.md").read_text("utf-8")
    names = {name for record in (*records, csv_rows(files)[0]) for name in record}
    assert {name for name in names if f"`{name}`" not in manual} == set()


def test_grades_csv_leaves_a_missing_score_empty():
    rows = csv_rows(render_class_files(eventful_class()))
    assert [(row["name"], row["score"], row["passed"], row["mistake"]) for row in rows] == [
        ("Ada Müller", "100", "yes", ""),
        ("", "9.5", "no", "wrong_symbols"),
        ("", "75", "no", ""),
        ("", "", "", ""),
    ]


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("Ada-Marie", "Ada-Marie"),
        ("=1+1", "'=1+1"),
        (" +1", "' +1"),
        ("-1", "'-1"),
        ("@x", "'@x"),
        ("a;=1+1", "a;'=1+1"),
        ("a\x00\udc80", "a\ufffd\ufffd"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(value, cell):
    assert text_cell(value) == cell
    result = Result(value, Status.NOT_GRADED, value)
    (row,) = csv_rows(render_class_files(class_of([result])))
    assert (row["id"], row["name"]) == (cell, cell)
