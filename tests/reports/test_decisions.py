"""What people decided about a hand-in, on its two pages."""

from dataclasses import replace

from grader.config.settings import Scoring
from grader.messages import message
from grader.model.result import HistoryEntry, Published
from grader.model.terms import Deduction, LineComment, Member, Terms
from grader.scoring.score import with_terms
from tests.reports.markup import Page
from tests.reports.records import (
    DIFF,
    GERMAN,
    TEE,
    as_maze,
    both_pages,
    correct_attempt,
    decided,
    records,
)

RESULT, EVIDENCE = records([correct_attempt(as_maze(TEE))])


def texts(result, *context):
    return [Page(html).text for html in both_pages(result, EVIDENCE, *context)]


def test_the_points_are_told_line_by_line_on_the_courses_scale():
    deduction = Deduction("names", 1, "Names say nothing")
    for text in texts(decided(RESULT, 1, late_penalty=50, deductions=(deduction,), adjust=0.5)):
        assert "5 / 12 Not passed Pass mark: 9.6" in text
        assert (
            "Mazes 10 / 10 style 1 / 2 Late penalty of 50% \u22125.5 Names say nothing \u22121 "
            "Adjustment by your TA +0.5 Total 5 / 12"
        ) in text


def test_a_total_that_is_not_the_sum_says_that_it_is_rounded():
    assert "Total (rounded) 11.5 / 12" in texts(decided(RESULT, 1.3))[0]


def test_an_unmarked_criterion_gives_no_grade_and_no_verdict():
    for html in both_pages(decided(RESULT, None), EVIDENCE):
        page = Page(html)
        assert "Not fully marked yet" in page.text
        assert "style not marked yet / 2" in page.text
        assert "score" not in page.values("id")


def test_the_score_before_an_override_stays_visible():
    text, _ = texts(with_terms(RESULT, Terms(override=55, comment="See me."), Scoring()))
    assert "Set by your TA 55 / 100" in text
    assert "The code alone earned 100 of 100." in text
    assert "See me." in text


def test_an_extension_shows_with_a_date_in_the_readers_language():
    extension = message("marking.extension", due_at="2030-01-05T12:00")
    for text in texts(with_terms(RESULT, Terms(concessions=(extension,)), Scoring()), GERMAN):
        assert "05.01.2030, 12:00" in text


def test_a_comment_stands_under_its_line_and_none_is_lost():
    comments = LineComment("explorer.py", 2, "Why?", "Tara"), LineComment("gone.py", 9, "Unused.")
    for text in texts(decided(RESULT, line_comments=comments)):
        assert '# walks Tara Why? return "#" * 3' in text
        assert "gone.py, line 9 Unused." in text


def test_long_and_many_comments_arrive_whole_with_their_indentation(open_page):
    code = "for d in Direction:\n    if ok(d):\n\t\tgo(d)\n" + "ü & " * 2400 + "End."
    comments = [LineComment("explorer.py", 2, f"{number} {code}") for number in range(45)]
    html, _ = both_pages(decided(RESULT, comment=code * 2, line_comments=comments), EVIDENCE)
    page = open_page(html)
    said = page.locator("#comments blockquote").all_inner_texts()
    assert said == [code * 2, *(each.text for each in comments)]
    assert page.locator(".tutor-says").first.inner_text().endswith(f"\n0 {code}")


def test_a_corrected_copy_shows_its_diff_and_earns_the_student_no_praise():
    for html in both_pages(decided(RESULT, correction=DIFF), EVIDENCE):
        page = Page(html)
        assert [line["value"] for line in page.having("removed") + page.having("added")] == [
            "3"
        ] * 2
        assert 'return "#" * 3 return "#" * 4' in page.text
        assert "Well done" not in page.text


def test_members_tutor_and_history_are_for_tas_only():
    members = Member("Ada", "111"), Member("Bo", "222", adjust=-1, reason="Absent", comment="Hi")
    history = (
        HistoryEntry("2030-01-01T09:00:00", "not_graded", None, "a"),
        HistoryEntry("2030-01-02T09:00:00", "graded", 100, "b", 12),
    )
    result = decided(RESULT, members=members, tutor="Tara", reviewed=True)
    student, staff = texts(
        replace(result, history=history, published=Published(100, 12, "2030-01-03T10:00:00"))
    )
    for part in (
        "Tutor: Tara",
        "Reviewed",
        "Bo 222 \u22121 Absent Hi 11",
        "2030-01-02 09:00 12 2030-01-01 09:00 not graded",
        "Published on 2030-01-03 10:00: 12 points.",
    ):
        assert part in staff
    assert student == texts(decided(RESULT))[0]
