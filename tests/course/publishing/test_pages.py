"""Pages are made from the store alone."""

from dataclasses import replace

import pytest

from grader.course.publishing import publish
from grader.grading.job import Grader
from grader.messages import message
from grader.reports.pages import render_pages
from grader.runner.sandbox_choice import make_sandbox
from tests.course.publishing.conftest import ADA, BOB, folder
from tests.support.course import correct


def remove_pages(course):
    for page in course.out.glob("*/*.html"):
        page.unlink()


def test_stored_evidence_gives_the_page_that_fresh_evidence_gives(course):
    order, class_results = course.order(), course.grade_here()
    with Grader(order.config.settings, order.sheet, make_sandbox("landlock")) as grader:
        evidence = grader.grade(order.hand_ins[0]).evidence
    for name, page in render_pages(
        order.sheet, class_results.results[0], evidence, class_results.context
    ).items():
        assert (course.out / name).read_bytes() == page


def test_workers_make_the_same_pages(course, monkeypatch):
    course.grade_here()
    before = course.reports()
    remove_pages(course)
    monkeypatch.setattr(publish, "_WORTH_WORKERS", 0)
    course.grade_here(jobs=2)
    assert course.reports() == before


def test_a_decision_writes_only_that_hand_ins_pages(course):
    before = {page: page.stat().st_ino for page in course.out.glob("*/*.html")}
    course.override(BOB, "score = 5")
    course.grade_here()
    assert [page.name[:3] for page in before if page.stat().st_ino != before[page]] == ["Bob"] * 2


def test_a_page_that_cannot_be_made_leaves_the_grade_standing(course):
    remove_pages(course)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publish, "decode_evidence", lambda *_: 1 / 0)
        course.grade_here()
    ada = course.results()[ADA]
    assert (ada["score"], ada["findings"]) == (66.67, [])
    assert "ZeroDivisionError" in ada["needs_a_look"][0]
    course.grade_here()
    assert course.results()[ADA]["findings"]
    assert "ZeroDivisionError" not in (course.out / ada["ta_report"]).read_text("utf-8")


def test_a_result_that_cannot_be_stored_costs_only_its_own_grade(course, monkeypatch):
    def spoiled(self, hand_in, records, grade=Grader.grade):
        graded = grade(self, hand_in, records)
        return replace(graded, result=replace(graded.result, notes=(message("a.b", n=True),)))

    monkeypatch.setattr(Grader, "grade", spoiled)
    course.hand_in(folder(ADA), correct())
    assert [result.score for result in course.grade_here().results] == [None, 100, 80]
