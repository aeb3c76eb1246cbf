"""Points on the course's own scale. The expected values were worked out by hand."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.config.settings import Scoring
from grader.messages import message
from grader.model.finding import Finding
from grader.model.result import Published, Result, Status
from grader.model.terms import CriterionMark, Deduction, Member, Terms
from grader.reports.wording import looks
from grader.scoring.score import with_terms

TWELVE = Scoring(points=12, round_to=0.5)
STYLE = (CriterionMark("style", 2, 1.5),)
UNMARKED = (CriterionMark("style", 2),)
BORDER = (Deduction("border", 1, "No border"),)


def marked(earned, scoring=TWELVE, exactly="", findings=(), **terms):
    result = Result("x", Status.GRADED, earned=earned, earned_exactly=exactly, findings=findings)
    return with_terms(result, Terms(**terms), scoring)


@pytest.mark.parametrize(
    ("earned", "terms", "points"),
    [
        (100, {}, 12),
        (67.64, {}, 8),
        (31.25, {}, 4),
        (100, {"criteria": STYLE}, 11.5),
        (100, {"criteria": UNMARKED}, None),
        (50, {"criteria": STYLE, "late_penalty": 20}, 5),
        (100, {"criteria": STYLE, "late_penalty": 50, "adjust": -1}, 5),
        (100, {"criteria": STYLE, "deductions": BORDER, "adjust": 0.25}, 11),
        (0, {"deductions": BORDER}, 0),
        (100, {"adjust": 1}, 13),
        (10, {"criteria": UNMARKED, "late_penalty": 50, "override": 75}, 9),
        (10, {"override": 75, "deductions": BORDER}, 8),
        (None, {"criteria": STYLE}, None),
        (None, {"override": 50}, 6),
        (50, {"at_least": 9}, 9),
        (100, {"at_least": 9}, 12),
        (None, {"at_least": 9}, None),
    ],
)
def test_points(earned, terms, points):
    assert marked(earned, **terms).ledger.points == points


def test_points_are_rounded_once():
    """7 of 48 mazes are 1.75 of 12 points. From the rounded 14.58 they would be 1.7496."""
    assert marked(14.58, exactly="175/12").ledger.points == 2


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.fractions(0, 100, max_denominator=5000), st.integers(0, 100))
def test_without_a_scale_the_points_are_the_score(exactly, penalty):
    result = marked(round(float(exactly), 2), Scoring(), str(exactly), late_penalty=penalty)
    assert result.ledger.points == result.score


def test_the_score_keeps_its_meaning_and_passing_follows_the_points():
    result = marked(100, criteria=STYLE, adjust=-4)
    assert (result.score, result.ledger.points, result.passed) == (100, 7.5, False)


def test_the_lines_say_where_the_points_come_from():
    ledger = marked(50, criteria=STYLE, late_penalty=20, deductions=BORDER, at_least=6).ledger
    assert [(line.label.text("en"), line.points, line.max_points) for line in ledger.lines] == [
        ("Tasks", 5, 10),
        ("style", 1.5, 2),
        ("Late penalty of 20%", -1.3, None),
        ("No border", -1, None),
        ("You keep the points that were published", 1.8, None),
    ]


def test_each_member_can_have_points_of_their_own():
    members = Member("A", "1"), Member("B", "2", adjust=-2), Member("C", "3", override=0)
    assert marked(75, members=members).ledger.member_points == (9, 7, 0)
    assert marked(75, members=members, criteria=UNMARKED).ledger.member_points == (None, None, 0)


def test_points_above_the_maximum_need_a_look_until_reviewed():
    assert "above the maximum" in needs_a_look(marked(100, adjust=1), "en")[0]
    assert needs_a_look(marked(100, adjust=1, reviewed=True), "en") == []


def test_a_finding_needs_no_look_once_a_person_has_decided():
    findings = (Finding("x", message("marking.text", text="Look"), needs_a_look=True),)
    assert needs_a_look(marked(0, findings=findings), "en") == ["The student is told: “Look”"]
    assert needs_a_look(marked(0, findings=findings, is_settled=True), "en") == []


@pytest.mark.parametrize(("style", "points", "passed"), [(1.8, 12, True), (1.7, 11.5, False)])
def test_passing_follows_the_points_that_are_shown(style, points, passed):
    scoring, criteria = Scoring(points=15, round_to=0.5), (CriterionMark("style", 5, style),)
    result = marked(100, scoring, criteria=criteria)
    assert (result.points, result.passed) == (points, passed)


def test_without_points_or_without_a_pass_mark_nobody_passes_or_fails():
    assert marked(100, criteria=UNMARKED).passed is None
    assert marked(0, Scoring(pass_mark=0)).passed is None


def test_a_members_score_counts_the_groups_deductions_and_adjustment():
    members = Member("A", "1", override=75), Member("B", "2", override=75, adjust=2)
    assert marked(0, members=members, deductions=BORDER, adjust=-1).ledger.member_points == (7, 9)


def test_a_member_falls_below_their_own_published_points_until_they_are_kept():
    def falls(**bobs):
        result = marked(75, members=(Member("A", "1"), Member("B", "2", **bobs)))
        result = replace(result, published=Published(75, 9, "", {"1": 9, "2": 11}))
        return [(each.member.name, each.published, each.points) for each in result.falls]

    assert (falls(adjust=1), falls(adjust=1, at_least=11)) == ([("B", 11, 10)], [])


def test_a_ledger_below_zero_says_so_and_adds_up():
    lines = marked(0, deductions=BORDER).ledger.lines
    assert [line.points for line in lines] == [0, -1, 1]
    assert lines[-1].label.text("en") == "Points do not go below 0"


def test_a_german_percentage_has_a_comma():
    label = marked(100, late_penalty=12.5).ledger.lines[1].label
    assert ("12,5" in label.text("de"), "12.5%" in label.text("en")) == (True, True)


def needs_a_look(result, lang):
    return [look.text for look in looks(result, lang)]
