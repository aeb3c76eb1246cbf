from dataclasses import replace

import pytest

from grader.exercises.maze.model.evidence import MazeEvidence
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.pages.exhibit import exhibit_of
from grader.exercises.maze.rules import judge
from grader.messages import message
from grader.model.finding import Finding, Place, Severity
from grader.model.hand_in import SourceFile
from grader.model.result import Result, Status
from grader.model.run import Failure, Location
from grader.reports.file_names import page_paths
from grader.reports.pages import render_check_page, render_pages
from tests.reports.markup import Page
from tests.reports.records import (
    CONTEXT,
    GERMAN,
    SHEET,
    TEE,
    as_maze,
    both_pages,
    correct_attempt,
    graded,
    records,
    traced,
)

FAULTS = ("no_turn_round", "dots_for_paths", "no_dead_ends", "never_walks", "prints_the_map")


def student_page(result, evidence, context=CONTEXT):
    return Page(both_pages(result, evidence, context)[0])


def test_a_correct_hand_in_is_told_so():
    page = student_page(*graded("by_the_sheet"))
    assert "100 / 100 Passed" in page.text
    assert "Every maze passed" in page.text
    assert "Fix this first" not in page.text


@pytest.mark.parametrize("context", [CONTEXT, GERMAN], ids=["en", "de"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_page_says_every_finding_and_links_only_to_what_it_holds(fault, context):
    result, evidence = graded(fault)
    page = student_page(result, evidence, context)
    assert page.values("lang") == [context.lang]
    assert page.values("data-code") == [finding.code for finding in result.findings]
    for finding in result.findings:
        for text in (finding.message, finding.hint):
            assert " ".join(text.text(context.lang).replace("`", "").split()) in page.text
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) <= {"data:,", *(f"#{each}" for each in ids)}


def test_words_picture_and_replay_speak_of_one_maze_and_step():
    result, evidence = graded("wall_follower")
    lead, page = result.findings[0], student_page(result, evidence)
    assert exhibit_of(result, evidence).attempt is evidence.counter_example.attempt
    assert f"The walk up to step {lead.step}." in page.text
    assert page.values("data-step")[0] == str(lead.step)
    elsewhere = replace(lead, case=evidence.attempts[-1].maze.name)
    exhibit = exhibit_of(replace(result, findings=(elsewhere,)), evidence)
    assert exhibit.attempt is evidence.attempts[-1]


def test_a_wrong_map_stands_beside_the_expected_one():
    wrong = judge(as_maze(TEE), Run(Ending.RETURNED, b"ES", TEE.text.replace("## ##", "#####")))
    page = student_page(*records([wrong]))
    assert "One cell is wrong, at x=2, y=2." in page.text
    assert page.having("crossed")[0]["d"] == page.having("framed")[0]["d"] == "M0 2.5m2 0h1"


def test_the_same_records_give_the_same_bytes():
    result, evidence = graded("no_turn_round")
    pages = both_pages(result, evidence, CONTEXT)
    both_pages(*graded("dots_for_paths"), GERMAN)
    assert both_pages(*graded("no_turn_round"), CONTEXT) == pages
    paths = tuple(render_pages(SHEET, result, {}, CONTEXT))
    assert paths == page_paths("ada") == ("students/ada.html", "ta-only/ada.ta-only.html")


def test_a_failed_build_is_one_message():
    finding = Finding(
        "compile_error",
        message("report.verdict_not_run"),
        location=Location("explorer.py", 2),
        detail="SyntaxError: expected ':'",
    )
    skipped = judge(as_maze(TEE), Run(Ending.SKIPPED))
    page = student_page(*records([skipped], [finding]))
    assert "SyntaxError: expected ':'" in page.text
    assert page.values("data-note") == ["look here"]
    assert "All mazes" not in page.text


def test_a_trace_folds_recursion_and_output_is_capped():
    run = Run(
        Ending.RAISED,
        failure=Failure("RecursionError", "too deep"),
        trace=(Location("explorer.py", 3, "go"),) * 40 + (Location("explorer.py", 2, "start"),),
        output="first\n" + "x" * 100_000 + "last",
    )
    text = student_page(*records([judge(as_maze(TEE), run)])).text
    assert "RecursionError: too deep" in text
    assert '40× explorer.py, line 3 · go return "#" * 3 explorer.py, line 2' in text  # noqa: RUF001
    assert "first xxx" in text
    assert "xlast" not in text
    assert "The rest is left out." in text


def test_the_line_of_a_crash_is_shown_however_long_the_file():
    lines = [f"value_{number} = {number}" for number in range(1, 50_001)]
    run = Run(Ending.RAISED, failure=Failure("E"), trace=(Location("explorer.py", 40_000),))
    source = SourceFile("explorer.py", "\r\n".join(lines))
    page = student_page(*records([judge(as_maze(TEE), run)], sources=[source]))
    marked = next(attrs for tag, attrs in page.elements if tag == "ol" and "data-note" in attrs)
    assert (marked["start"], marked["data-note"]) == ("40000", "crashed here")
    assert "value_39999 = 39999 value_40000 = 40000" in page.text
    assert "Lines left out" in page.text


def test_not_graded_is_no_zero_and_an_earlier_score_is_shown_as_such():
    cause = message("intake.encrypted", path="ada.zip")
    result = Result("ada", Status.NOT_GRADED, cause=cause, earlier_score=85.5)
    text = student_page(result, MazeEvidence()).text
    assert cause.text("en") in text
    assert "An earlier grading gave 85.5 of 100" in text
    assert "/ 100" not in text


def test_repairs_are_noted_on_both_pages():
    note = message("intake.renamed", path="Explorer (2).java", name="Explorer.java")
    for html in both_pages(*records([], notes=(note,))):
        assert note.text("en") in Page(html).text


def test_the_first_finding_quotes_its_place_and_marks_it_in_the_source():
    page = student_page(*traced())
    assert "Look here: explorer.py, line 3 class Explorer:" in page.text
    assert "It is upside down. Your y is 0." in page.text
    assert [line.get("value") or line["id"] for line in page.having("suspect")] == ["3", "line-0-3"]


def test_further_places_come_after_the_hint_and_are_marked_more_faintly():
    result, evidence = traced()
    places = (*result.findings[0].places, Place("explorer.py", 1, 1))
    lead = replace(result.findings[0], places=places, hint=message("report.map_wrong"))
    page = student_page(replace(result, findings=(lead,)), evidence)
    assert "Place 1 of 2 to check: explorer.py, line 3" in page.text
    assert "The map is wrong Place 2 of 2 to check: explorer.py, line 1" in page.text
    assert "Look here" not in page.text
    assert [line["id"] for line in page.having("possible")] == ["line-0-1"]


def test_a_first_wrong_step_is_the_diagnosed_one_or_absent():
    third_walk = judge(as_maze(TEE), Run(Ending.ILLEGAL_STEP, b"ESNSN0"))
    assert student_page(*records([third_walk])).runs["maze-1"]["wrongStep"] is None
    known = student_page(*records([third_walk], wrong_steps={"tee": 2}))
    assert known.runs["maze-1"]["wrongStep"] == 2


def test_mazes_that_were_not_run_are_explained():
    endings = [Ending.CPU_TIME] * 3 + [Ending.SKIPPED] * 2
    attempts = [judge(as_maze(TEE, f"m{n}"), Run(ending)) for n, ending in enumerate(endings)]
    assert (
        "Not run: 2. After 3 mazes on which the time ran" in student_page(*records(attempts)).text
    )
    assert "Not run" not in student_page(*records(attempts[:3])).text


@pytest.mark.parametrize("ending", [Ending.RETURNED, Ending.SKIPPED])
def test_a_remark_is_called_harmless_only_if_the_code_ran_without_a_mistake(ending):
    remark = Finding("signature", message("report.map_right"), severity=Severity.REMARK)
    text = student_page(*records([judge(as_maze(TEE), Run(ending, b"ES", ""))], [remark])).text
    assert ("This cost no points." in text) is (ending is Ending.RETURNED)
    result, evidence = traced()
    both = replace(result, findings=(*result.findings, remark))
    assert "This cost no points." not in student_page(both, evidence).text


@pytest.mark.parametrize(("passed", "colour"), [(True, "passed"), (False, "failed"), (None, "")])
def test_the_checks_page_has_the_terminals_verdict_and_no_other(passed, colour):
    result, evidence = records([correct_attempt(as_maze(TEE))])
    page = Page(
        render_check_page(SHEET, result, {"maze": evidence}, CONTEXT, passed, "So it is.").decode()
    )
    assert [each["class"].strip() for each in page.having("outcome")] == [
        f"card outcome {colour}".strip()
    ]
    assert "So it is." in page.text
    assert not page.having("score") + page.having("success")
