import csv
import io
import json
from dataclasses import replace

import pytest

from grader.lms.sheets.formulas import text_cell
from grader.messages import message
from grader.model.result import Result, Status
from grader.reports.class_files import render_class_files
from grader.reports.class_summary import make_row, rate_mazes, summarise_scores, tally_findings
from grader.resources import data_path
from tests.reports.markup import Page
from tests.reports.records import GERMAN, class_of, eventful_class, graded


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
    manual = data_path("docs/reports.md").read_text("utf-8")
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


def test_the_index_shows_what_the_course_and_the_last_run_add():
    text = Page(render_class_files(eventful_class())["index.html"].decode()).text
    for part in (
        "The roster has no column for groups.",
        "Needs a look 1 deniz Not graded deniz.zip is protected by a password",
        "Since the last run 3 bruno regressed 40 → 9.5 emil withdrawn 70",
        "Ada Müller improved 60 → 100",
        "bruno Overridden 0 → 9.5 Oral exam",
        "chiara Late \u221225 % 100 → 75",
        "Ada Müller ada.zip was unpacked.",
        "Handed in nothing 1 Fatima Invented 4711",
        "earlier: 85",
    ):
        assert part in text


def test_the_index_speaks_german():
    german = replace(eventful_class(), context=GERMAN)
    text = Page(render_class_files(german)["index.html"].decode()).text
    assert "Erfolgsquote je Irrgarten" in text
    assert "40 → 9,5" in text


def test_a_class_without_a_grade_has_an_index():
    refused = Result("ada", Status.NOT_GRADED, cause=message("intake.encrypted", path="a.zip"))
    for results in ([], [refused]):
        text = Page(render_class_files(class_of(results))["index.html"].decode()).text
        assert f"Hand-ins {len(results)} Passed 0" in text
        assert "Median" not in text


def test_not_graded_counts_in_no_statistic():
    results = eventful_class().results
    scores = summarise_scores(results)
    assert (scores.median, scores.mean) == (75, 61.5)
    assert [band for band in scores.bands if band[1]] == [(0, 1), (70, 1), (100, 1)]
    assert {(rate.passed, rate.runs) for rate in rate_mazes(results)} == {(2, 3)}


def test_mistakes_are_listed_by_frequency_with_who_made_them():
    faults = {"a": "border_twice", "b": "dots_for_paths", "c": "dots_for_paths", "d": "own_marks"}
    rows = [make_row(graded(fault, id=name)[0], None, "en") for name, fault in faults.items()]
    assert [(t.code, [row.label for row in t.rows], t.is_remark) for t in tally_findings(rows)] == [
        ("wrong_symbols", ["b", "c"], False),
        ("border", ["a"], False),
        ("no_marks", ["d"], True),
    ]
