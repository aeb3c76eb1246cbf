"""What a student's page shows of a failing test."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from grader.config.tasks import TaskTable
from grader.exercises.io.cases import Case
from grader.exercises.io.comparing import Comparison
from grader.exercises.io.findings import output_finding
from grader.exercises.io.judging import MAX_LINES, judged
from grader.exercises.io.pages.view import ProgramView
from grader.exercises.io.referee import ProgramRun


def shown(answer, printed, given="", lang="en", **keys):
    table = TaskTable("t", 1, "io", tests="t", solution="s", **keys)
    case = Case("one", False, "one.in", given, answer)
    record = judged(case, ProgramRun("returned"), printed, Comparison.of(table), "run")
    html = ProgramView(table).comparison(record, SimpleNamespace(lang=lang))
    return BeautifulSoup(html, "html.parser"), output_finding(record).message.text(lang)


def differing(page):
    return [[row.text for row in page.select(f".{side} .differs")] for side in ("expected", "got")]


@pytest.mark.parametrize(("lang", "label"), [("en", "Input"), ("de", "Eingabe")])
def test_invisible_characters_are_visible(lang, label):
    page, said = shown("a b c\nend", "a\tb\u00a0c\nend", "x\u200b\n", lang)
    assert differing(page) == [["a·b·c"], ["a→b<U+00A0>c"]]
    assert page.select_one("ol").text == "x<U+200B>"
    assert label in page.text
    assert "a b c" not in said


def test_a_missing_line_marks_no_other():
    lines = [f"line {number}" for number in range(1, 100)]
    page, said = shown("\n".join(lines), "\n".join(lines[:49] + lines[50:]))
    assert differing(page) == [["line·50"], []]
    assert page.select_one(".got ol")["start"] == "46"
    assert len(page.select(".got li")) == MAX_LINES + 1
    assert "line 50 of your output is `line 51`" in said


def test_what_the_task_forgives_is_not_marked():
    page, _ = shown("1.0\n2.0\n3.0", "9\n2.001\n3", tolerance=0.01)
    assert differing(page) == [["1.0"], ["9"]]


def test_a_difference_far_into_a_line_is_shown_and_markup_stays_text():
    page, _ = shown("x " * 5000 + "<b>1", "x " * 5000 + "<b>2", "<script>")
    assert [mark.text for mark in page.select("mark")] == ["1", "2"]
    assert not page.select("b, script")
    assert len(page.text) < 1000
