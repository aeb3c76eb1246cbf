"""changes.md, as a Markdown parser reads it."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.messages import message
from grader.model.result import Change, ChangeKind, Result, Status
from grader.reports.changes_markdown import MAX_ROWS, render_changes_markdown
from tests.reports.records import CONTEXT, GERMAN, class_of, eventful_class

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tokens_of(class_results):
    return PARSER.parse(render_changes_markdown(class_results).decode())


def sections_of(class_results):
    """By heading, the table's rows."""
    sections, rows = {}, []
    tokens = tokens_of(class_results)
    for before, token in pairwise(tokens):
        text = "".join(child.content for child in token.children or ())
        if before.type == "heading_open" and before.tag == "h3":
            sections[text] = rows = []
        elif before.type == "tr_open" and token.type == "td_open":
            rows.append([])
        elif before.type == "td_open":
            rows[-1].append(text)
    return sections


def refused(text):
    return Result(text, Status.NOT_GRADED, f"{text}!", cause=message("grading.failure", cause=text))


def test_changes_are_grouped_with_the_most_urgent_first():
    eventful = eventful_class()
    more = (
        Change("chiara", ChangeKind.NEW, None, 75),
        Change("deniz", ChangeKind.NOT_GRADED, 85, None),
    )
    sections = sections_of(replace(eventful, changes=eventful.changes + more))
    assert list(sections.items()) == [
        ("Not graded (1)", [["deniz", "85", "", eventful.results[3].cause.text("en")]]),
        ("Regressed (1)", [["bruno", "40", "9.5", "Score set by a TA"]]),
        ("Withdrawn (1)", [["emil", "70", "", ""]]),
        ("Improved (1)", [["ada Ada Müller", "60", "100", ""]]),
        ("New (1)", [["chiara", "", "75", "Late penalty"]]),
    ]


def test_it_follows_the_language_of_the_reports():
    sections = sections_of(replace(eventful_class(), context=GERMAN))
    assert sections["Verschlechtert (1)"][0][:3] == ["bruno", "40", "9,5"]


@pytest.mark.parametrize(
    ("changes", "sentence", "headings"),
    [(None, "no earlier run", ["Not graded (1)"]), ((), "No score has changed", [])],
)
def test_a_first_run_differs_from_a_quiet_one(changes, sentence, headings):
    class_results = replace(eventful_class(), changes=changes)
    assert sentence in render_changes_markdown(class_results).decode()
    assert list(sections_of(class_results)) == headings


@given(st.text("`|\\ \n\r<>*_[]()#&;:@a\0\u2028\udc80"))
@example("[x](https://example.org) <img src=x> @ada :tada: **b**\n# h")
@example("a\\|b")
@example("`")
def test_names_stay_text(text):
    def shape(name):
        tokens = tokens_of(class_of([refused(name)], replace(CONTEXT, title=name)))
        outside_code = [
            [(c.type, c.content) for c in token.children or () if c.type != "code_inline"]
            for token in tokens
        ]
        return [token.type for token in tokens], outside_code

    assert shape(text) == shape("ada")


def test_a_large_class_lists_the_largest_changes_and_counts_the_rest():
    results = [refused(f"{number} " + "`" * 5000) for number in range(2000)]
    changes = [
        Change(result.id, kind, 0, number / 20)
        for kind in ChangeKind
        for number, result in enumerate(results)
    ]
    class_results = class_of(results, changes=tuple(changes))
    text = render_changes_markdown(class_results)
    assert len(text) < 1 << 20
    assert text.count(b"And 1900 more") == len(ChangeKind)
    rows = sections_of(class_results)["Improved (2000)"]
    assert (len(rows), rows[0][2]) == (MAX_ROWS, "99.95")
