"""Pages and class files for a sheet of tasks."""

import csv
import io
import re
from dataclasses import replace

import pytest

from grader.config.settings import Scoring
from grader.exercises.tests.pages.difference import first_difference
from grader.exercises.tests.records import TestResult, Verdict
from grader.messages import LANGS, catalogue, message
from grader.model.finding import Finding
from grader.model.fix import SuggestedFix
from grader.model.hand_in import SourceFile
from grader.model.result import Result, Status
from grader.model.run import Failure, Location
from grader.model.terms import CriterionMark, Terms
from grader.reports.class_files import render_class_files
from grader.reports.task_summary import failures_of, group_alike
from grader.scoring.score import with_terms
from tests.reports.markup import Page
from tests.reports.records import DIFF, class_of, graded
from tests.reports.sheets import (
    CRASH,
    OF_TASKS,
    WRONG,
    hand_in,
    pages_of,
    passing,
    task_of,
    with_secrets,
)


@pytest.mark.parametrize(
    ("expected", "got", "marks"),
    [
        ("[1, 25, 3]", "[1, 24, 4]", ("25", "24")),
        ("[1, 2, 3]", "[3, 2, 1]", ("1", "3")),
        ("True", "False", ("True", "False")),
        ("'a b'", "'a b '", ("", "·")),
        ("[1, 2, 3]", "[1, 2]", (", 3", "")),
        ("'a\\nb'", "'a b'", ("\\n", "·")),
        ("ab", "ab\n", ("", "↵\n")),
        ("", "x", ("", "x")),
        ("x" * 5000 + "a", "x" * 5000 + "b", ("a", "b")),
    ],
    ids=range(9),
)
def test_the_first_difference_is_marked(expected, got, marks):
    one, other = first_difference(expected, got)
    assert (one.differing, other.differing) == marks
    assert one.before == other.before
    assert len(one.before) <= 301


def test_a_page_shows_each_task_and_what_its_failing_test_did():
    html = pages_of(*hand_in())[0]
    page = Page(html)
    for part in (
        "digits 3 of 3 passed 2 / 2 stats 1 of 2 passed 1.5 / 3 words 3 of 4 passed 3.75 / 5",
        "Call longest('to be or not') Expected ['not', 'be', 'or', 'to'] Your result ['be',",
        "ZeroDivisionError: division by zero",
        "stats.py, line 7 · spread return max(values) - mean(values)",
        "What your program printed []",
        "Hidden tests: 1 of 1 passed.",
    ):
        assert part in page.text
    assert set(re.findall("<mark>(.*?)</mark>", html)) == {"not", "be"}
    assert not re.search("(?i)maze(?!-grader)|explorer", html)


def test_every_verdict_has_its_words():
    for lang in LANGS:
        assert {f"verdict_{each}" for each in Verdict} <= catalogue("report", lang).keys()


@pytest.mark.parametrize("lang", LANGS)
def test_beside_the_maze_every_link_has_one_target(lang):
    maze, of_maze = graded("no_dead_ends")
    findings = [replace(each, task="maze") for each in maze.findings]
    mixed = hand_in(task_of("stats", [CRASH, WRONG]), (maze.tasks[0], of_maze, findings))
    for page in map(Page, pages_of(*mixed, replace(OF_TASKS, lang=lang))):
        ids = page.values("id")
        assert len(ids) == len(set(ids))
        assert {each[1:] for each in page.values("href") if each.startswith("#")} <= set(ids)
        assert len(page.having("source")) == len(page.having("lead")) == 2


def test_a_fix_stands_in_its_own_task():
    result, evidence = hand_in()
    html = pages_of(replace(result, suggested_fix=SuggestedFix(DIFF, 9, task="words")), evidence)[1]
    assert html.count('class="fix"') == 1
    assert html.index('class="fix"') > html.index('id="task-3"')


def test_a_students_page_is_the_same_whatever_the_hidden_tests_hold():
    (student, staff), (other, other_staff) = (pages_of(*with_secrets(n)) for n in (0, 1))
    assert student == other
    assert staff != other_staff
    assert "Hidden tests: 1 of 2 passed" in Page(student).text
    released = pages_of(*with_secrets(0), replace(OF_TASKS, release_hidden=True))[0]
    for part in ("name", "call", "got", "print"):
        assert f"secret0 {part}" in Page(staff).text
        assert f"secret0 {part}" in Page(released).text


def test_a_finding_that_names_a_hidden_test_is_kept_from_the_student():
    result, evidence = with_secrets(0)
    careless = Finding("crash", message("marking.text", text="secret"), case="secret0 name")
    assert "secret" not in pages_of(replace(result, findings=(careless,)), evidence)[0]


def test_a_public_test_may_have_the_name_of_another_tasks_hidden_one():
    tasks = task_of("stats", [CRASH]), task_of("words", passing("a"), passing(CRASH.name))
    assert "It shows here: stats.py, line 3" in Page(pages_of(*hand_in(*tasks))[0]).text


def failing_with(text, count=1):
    place = Location(text, 1, text)
    filled = TestResult(
        *("", Verdict.FAILED, text, (text, text + "!"), text + "a", "==", text + "b", text, text),
        *(Failure(text, text), (place,), place),
    )
    others = replace(filled, relation=text), replace(filled, verdict=Verdict.MISSING)
    return [
        replace(each, name=f"{text}.py::{text} {number} {kind}")
        for number in range(count)
        for kind, each in enumerate((filled, *others))
    ]


def test_text_from_tests_and_hand_ins_stays_text():
    def elements(text):
        task = task_of("words", failing_with(text), files=(SourceFile(text, text),))
        result, evidence = hand_in(task, task_of("stats", [CRASH]))
        index = render_class_files(class_of([result, replace(result, id="bob")], OF_TASKS))
        pages = (*pages_of(result, evidence), index["index.html"].decode())
        return [[(tag, [*attrs]) for tag, attrs in Page(each).elements] for each in pages]

    assert elements("<img src=x onerror=a()>\"'{{ 7 }}&lt;") == elements("plain text=a()")


@pytest.mark.parametrize(("tasks", "megabytes"), [(1, 1), (50, 3)])
def test_a_page_is_bounded_however_much_fails(tasks, megabytes):
    task, evidence, findings = task_of("words", failing_with('"' * 3000, 40))
    many = [
        (replace(task, name=f"t{n}"), evidence, [replace(f, task=f"t{n}") for f in findings] * 6)
        for n in range(tasks)
    ]
    assert max(len(page.encode()) for page in pages_of(*hand_in(*many))) < megabytes * 1_000_000


def test_hand_ins_are_grouped_if_the_same_tests_fail_in_the_same_way():
    ways = {"ada": WRONG, "bob": replace(WRONG, got="[]"), "cem": replace(CRASH, name=WRONG.name)}
    results = [hand_in(task_of("words", [way]), name=name)[0] for name, way in ways.items()]
    (group,) = group_alike(each for result in results for each in failures_of(result))
    assert (group.ids, group.failing) == (["ada", "bob"], [WRONG.name])


def test_the_class_files_go_by_task():
    results = hand_in()[0], hand_in(name="bob")[0], Result("cem", Status.NOT_GRADED)
    files = render_class_files(class_of(results, OF_TASKS))
    index = Page(files["index.html"].decode()).text
    for part in ("words 0 / 2 3.75 / 5", "stats: test_empty", "stats: The program crashed 1 of 2"):
        assert part in index
    ada, _, cem = csv.DictReader(io.StringIO(files["grades.csv"].decode()))
    assert (ada["task_stats"], ada["task_words"], ada["mazes"], cem["task_stats"]) == (
        *("1.5", "3.75", "", ""),
    )
    assert "stats: 1.5/3" in files["junit.xml"].decode()


@pytest.mark.parametrize("given", [None, 7])
def test_a_sheet_that_people_alone_mark_has_no_automatic_score(given):
    terms = Terms(criteria=(CriterionMark("essay", 10, given),))
    result = with_terms(Result("ada", Status.GRADED, score=0, earned=0), terms, Scoring(points=10))
    context = replace(OF_TASKS, task_names=())
    files = render_class_files(class_of([result], context))
    pages = *pages_of(result, {}, context), files["index.html"].decode()
    for text in (*(Page(page).text for page in pages), files["junit.xml"].decode()):
        assert not re.search(r"(?i)maze(?!-grader)|explorer|automatic|\b100\b|hidden|Sandbox", text)
    assert ("7 / 10" if given else "Not fully marked") in Page(pages[0]).text


def test_a_missing_name_stands_beside_the_nearest_one():
    missing = TestResult("test_push", Verdict.MISSING, message="Stack.push", got="Stack.Push")
    html = pages_of(*hand_in(task_of("words", [missing, WRONG])))[0]
    assert "Stack.<mark>push</mark>" in html
    assert "Stack.<mark>Push</mark>" in html
    assert Page(html).values("data-code") == ["missing_name", "test_failed"]


def test_on_a_phone_blanks_in_a_value_are_kept_and_nothing_sticks_out(open_page):
    wrong = replace(WRONG, call="f('a  b')", got="x" * 900, name="test_" + "long" * 60)
    html = pages_of(*hand_in(task_of("words", [wrong]), task_of("stats", [CRASH])))[0]
    page = open_page(html, viewport={"width": 360, "height": 700})
    assert "f('a  b')" in page.locator("#lead .finding").inner_text()
    page.locator("#task-2-test-1 > summary").click()
    page.locator("#task-2-test-1").get_by_text("stats.py, line 7").click()
    assert "max(values)" in page.locator(".visited").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
