from dataclasses import replace

import pytest

from grader.reports.index import render_index
from tests.reports.records import GERMAN, class_of, decided, eventful_class, marked_class

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def index(class_results):
    return render_index(class_results).decode()


def names(page):
    return page.locator("#table tbody tr td:first-child a").all_text_contents()


def test_scores_sort_as_numbers_and_not_graded_comes_last(open_page):
    page = open_page(index(eventful_class()))
    page.click("#table th:has-text('Score') button")
    assert names(page) == ["bruno", "chiara", "Ada Müller", "deniz"]
    page.keyboard.press("Enter")
    assert names(page) == ["Ada Müller", "chiara", "bruno", "deniz"]
    page.click("#table th:has-text('Name') button")
    assert names(page) == ["Ada Müller", "bruno", "chiara", "deniz"]


def test_the_table_is_searched_and_filtered(open_page):
    page = open_page(index(eventful_class()))
    for words, found in (
        ("mueller", ["Ada Müller"]),
        ("MÜLLER ada", ["Ada Müller"]),
        ("wrong characters", ["bruno"]),
        ("wrong_symbols", ["bruno"]),
        ("0815", ["chiara"]),
        ("nobody", []),
    ):
        page.fill("#search", words)
        assert names(page) == found
    page.fill("#search", "")
    for choice, found in (
        ("is-failed", ["bruno", "chiara"]),
        ("needs-look", ["deniz"]),
        ("is-late", ["chiara"]),
        ("is-overridden", ["bruno"]),
        ("is-repaired", ["Ada Müller"]),
        ("is-changed", ["Ada Müller", "bruno"]),
        ("wrong_symbols", ["bruno"]),
    ):
        page.select_option("#show", choice)
        assert names(page) == found
    expect(page.locator("#shown")).to_have_text("1 of 5")


def test_two_thousand_students_can_be_sorted_and_searched(open_page):
    kinds = eventful_class().results[:3]
    results = [replace(kinds[n % 3], id=f"s{n}", name="", score=n / 20) for n in range(2000)]
    page = open_page(index(class_of(results)))
    page.dblclick("#table th:has-text('Score') button")
    assert names(page)[:2] == ["s1999", "s1998"]
    expect(page.locator("#table tbody tr").nth(199)).to_be_visible()
    expect(page.locator("#table tbody tr").nth(200)).to_be_hidden()
    page.fill("#search", "s1234")
    assert names(page) == ["s1234"]
    expect(page.locator("#all-rows")).to_be_hidden()
    page.fill("#search", "s1")
    page.click("#all-rows")
    expect(page.locator("#table tbody tr").last).to_be_visible()
    assert names(page)[-2:] == ["s10", "s1"]


def test_nothing_sticks_out_on_a_phone(open_page):
    for each in (eventful_class(), marked_class()):
        page = open_page(
            index(replace(each, context=GERMAN)), viewport={"width": 320, "height": 600}
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_search_finds_members_absentees_and_names_however_they_are_typed(open_page):
    page = open_page(index(marked_class()))
    for words, found in (
        ("Müller, Jörg", "Jörg Müller"),
        ("lukasz", "team"),
        ("Łukasz", "team"),
        ("soren o'invented", "team"),
        ("222", "team"),
        ("fatima", "Handed in nothing"),
    ):
        page.fill("#search", words)
        expect(page.locator("#table tbody tr")).to_have_count(1)
        expect(page.locator("#table tbody tr")).to_contain_text(found)


def test_a_tutors_sorted_view_survives_going_away_and_back(open_page):
    page = open_page(index(marked_class()))
    page.click("#progress a:has-text('Tara')")
    assert names(page) == ["Jörg Müller", "team"]
    page.dblclick("#table th:has-text('Points of 12') button")
    page.select_option("#show", "is-passed")
    assert names(page) == ["team", "Jörg Müller"]
    page.goto("about:blank")
    page.go_back()
    assert names(page) == ["team", "Jörg Müller"]
    expect(page.locator("[aria-sort=descending]")).to_have_text("Points of 12")


def test_a_note_under_a_score_stays_on_one_line_on_a_laptop(open_page):
    results = marked_class().results
    late = decided(results[0], tutor="Tara", late_penalty=12.5)
    everyone = class_of([late, *results[1:]])
    page = open_page(index(everyone), viewport={"width": 1280, "height": 700})
    note = page.locator("#table .figure small", has_text="before penalty")
    assert note.bounding_box()["height"] < 25
    assert page.evaluate("document.documentElement.scrollWidth") == 1280
