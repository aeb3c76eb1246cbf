from dataclasses import replace

from grader.messages import message
from grader.model.finding import Finding
from grader.model.result import Change, ChangeKind, Result, Status
from grader.model.terms import Terms
from grader.reports.index import (
    Row,
    group_looks,
    render_index,
    summarise_scores,
    tally_findings,
)
from grader.reports.task_summary import rate_cases
from grader.reports.wording import looks
from tests.reports.markup import Page
from tests.reports.records import GERMAN, class_of, eventful_class, graded, marked_class


def text_of(class_results):
    return Page(render_index(class_results).decode()).text


def rows_of(results):
    return [Row(result, None, "en") for result in results]


def test_the_index_shows_what_the_course_and_the_last_run_add():
    text = text_of(eventful_class())
    for part in (
        "The roster has no column for groups.",
        "Needs a look 1 … is protected by a password 1 deniz Not graded The student is told",
        "Since the last run 3 bruno regressed 40 → 9.5 emil withdrawn 70",
        "Ada Müller improved 60 → 100",
        "bruno Overridden 0 → 9.5 Oral exam",
        "chiara Late \u221225 % 100 → 75",
        "Ada Müller ada.zip was unpacked.",
        "Handed in nothing 1 Fatima Invented 4711",
        "earlier: 85",
    ):
        assert part in text
    assert "Marking" not in text


def test_the_index_speaks_german():
    text = text_of(replace(eventful_class(), context=GERMAN))
    assert "Erfolgsquote je Irrgarten" in text
    assert "40 → 9,5" in text
    assert "Bewertet am 02.01.2030, 03:04" in text


def test_a_class_without_a_grade_has_an_index():
    refused = Result("ada", Status.NOT_GRADED, cause=message("intake.encrypted", path="a.zip"))
    for results in ([], [refused]):
        text = text_of(class_of(results))
        assert f"Hand-ins {len(results)} Passed 0" in text
        assert "Median" not in text


def test_not_graded_counts_in_no_statistic():
    results = eventful_class().results
    scores = summarise_scores(results)
    assert (scores.median, scores.mean) == (75, 61.5)
    assert [band for band in scores.bands if band[1]] == [(0, 1), (70, 1), (100, 1)]
    assert {(rate.passed, rate.runs) for rate in rate_cases(results)} == {(2, 3)}


def test_mistakes_are_listed_by_frequency_with_who_made_them():
    faults = {"a": "border_twice", "b": "dots_for_paths", "c": "dots_for_paths", "d": "own_marks"}
    rows = rows_of(graded(fault, id=name)[0] for name, fault in faults.items())
    assert [(t.code, [row.label for row in t.rows], t.is_remark) for t in tally_findings(rows)] == [
        ("wrong_symbols", ["b", "c"], False),
        ("border", ["a"], False),
        ("no_marks", ["d"], True),
    ]


def test_who_needs_a_look_is_grouped_by_cause_and_the_ungraded_come_first():
    told = message("cases.all_passed_text")
    finding = Finding("no_explorer", told, needs_a_look=True)
    zeros = [Result(name, Status.GRADED, score=0, findings=(finding,)) for name in "abc"]
    locked = [
        Result(name, Status.NOT_GRADED, cause=message("intake.encrypted", path=f"{name}.zip"))
        for name in "de"
    ]
    first, second = group_looks(rows_of(zeros + locked))
    assert (first.title, first.count) == ("… is protected by a password", 2)
    assert [text[22:27] for text in first.rows_by_text] == ["d.zip", "e.zip"]
    assert (second.title, second.count) == ("No Explorer found", 3)
    assert list(second.rows_by_text) == [f"The student is told: “{told.text('en')}”"]


def test_a_refused_hand_in_that_a_ta_has_graded_needs_no_look():
    refused = eventful_class().results[-1]
    assert looks(refused, "en")
    assert not looks(replace(refused, score=50, terms=Terms(override=50)), "en")


def test_an_arrow_follows_the_score_and_not_the_kind_of_change():
    ada = eventful_class().results[0]
    for before, arrows in ((60, "↑"), (100, ""), (None, "")):
        text = text_of(class_of([ada], changes=(Change("ada", ChangeKind.NEW, before, 100),)))
        assert "".join(sign for sign in text if sign in "↑↓") == arrows


def test_marking_shows_on_the_courses_scale_with_progress_by_tutor():
    marked = marked_class()
    text = text_of(marked)
    for part in (
        "Pass mark: 9.6",
        "Passed 2 Not fully marked yet 1",
        "Points of 12",
        "Tara 1 / 2 2 / 2 0 Theo 0 / 1 0 / 1 0",
        "The deadline was extended to 2030-01-05 12:00.",
        "Below the published grade 1 Jörg Müller 12 → 10.5",
        "Until all are fully marked",
    ):
        assert part in text
    scores = summarise_scores(marked.results[:2])
    assert (scores.median, scores.maximum, scores.is_final) == (11.25, 12, True)
    assert [band for band in scores.bands if band[1]] == [(9.6, 1), (12, 1)]
