"""Findings end in the student's own lines. The trace has to find them here without trial edits."""

import base64
import json
import shutil
import zlib
from dataclasses import replace

import pytest

from benchmarks.places import SETS, Case, labels_of
from grader.config.settings import Settings
from grader.diagnosis.places import places_of
from grader.diagnosis.program import Program
from grader.exercises.maze.diagnosis.tracing import CALLS, WATCHERS, read_trace
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.referee.session import run_key
from grader.grading.job import Grader
from grader.languages.python.tracing import traced_copy
from grader.model.finding import Place
from grader.model.run import Location
from reference.direction import Heading
from tests.exercises.maze.diagnosis.trials import attempt, modest_mazes, plan, specimen
from tests.support.grading import (
    StartsNothing,
    default_suite,
    hand_in,
    maze_grader,
    sandbox_named,
    suite_of,
)
from tests.support.intake import read_hand_in

FIRST, SECOND = SETS / "first", SETS / "second"
SAMPLES = SETS.parents[3] / "submissions"
CODES = {
    "j02": "wrong_heading",
    "j04": "wrong_map",
    "j06": "missed_junction",
    "j07": "no_turn_back",
    "j09": "rotated",
    "j12": "wrong_heading",
    "j17": "wrong_heading",
    "p19": "wrong_map",
    "p20": "wrong_heading",
    "p21": "stopped_early",
    "p22": "wrong_heading",
    "p24": "wrong_marks",
    "p25": "wrong_heading",
    "p26": "needless_turn_back",
}
# Each was once sent to correct code, or told of a mistake that it does not have.
SECOND_CODES = {
    "crash": "j05 p06 p26",
    "dead_end": "p18",
    "hit_wall": "j01",
    "mirrored": "p07",
    "missing_cells": "j13",
    "needless_turn_back": "j17",
    "never_stops": "j22",
    "no_turn_back": "j20",
    "rotated": "j12",
    "sheared": "j23 j24 p25 p29 p30 p31",
    "size_swapped": "j19",
    "unknown_cells": "j08",
    "wrong_heading": "j02 j03 j04 p09 j11 j14 p15 p16 j21",
    "wrong_map": "p10",
}

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")


@pytest.fixture(scope="module")
def grader():
    suite = replace(default_suite(), mazes=default_suite().mazes[:23])
    with maze_grader(Settings(), suite, sandbox_named("auto")) as grader:
        yield grader


def slip(name):
    return read_hand_in(FIRST / "class" / name)


def changed(name, old, new):
    (file,) = slip(name).files
    assert old in file.text
    return hand_in({file.path: file.text.replace(old, new, 1)})


def mended(*changes):
    """p20 without its slip, and with these."""
    (file,) = changed("p20", '    blick == "N"', '    blick = "N"').files
    text = file.text
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return hand_in({file.path: text})


@pytest.mark.parametrize(("name", "code"), CODES.items())
@pytest.mark.sampled
def test_the_first_finding_names_the_slip_and_covers_it(grader, without_edits, name, code):
    case = Case(name, labels_of(FIRST)[name], grader.grade(slip(name)).result)
    assert (case.mistakes[0].code, case.outcome) == (code, "covered")


def second(grader, name):
    result = grader.grade(read_hand_in(SECOND / "class" / name)).result
    return Case(name, labels_of(SECOND)[name], result)


@pytest.mark.parametrize(
    ("name", "code"), [(n, code) for code, names in SECOND_CODES.items() for n in names.split()]
)
@pytest.mark.sampled
def test_slips_that_lie_away_from_where_they_show(grader, without_edits, name, code):
    case = second(grader, name)
    assert (case.mistakes[0].code, case.outcome) == (code, "covered")
    # In none of them is the position at fault a second time.
    assert "sheared" not in [each.code for each in case.mistakes[1:]]


def test_a_missing_global_is_found_by_an_edit(grader):
    case = second(grader, "p28")
    assert case.outcome == "covered"
    assert "+    global grad, ort" in case.result.suggested_fix.diff


def test_a_compass_that_rotates_is_not_taken_for_the_map(grader, without_edits):
    lead = grader.grade(read_hand_in(SAMPLES / "mila")).result.findings[0]
    assert (lead.code, lead.why) == ("wrong_symbols", ())
    assert lead.places[0].line <= 7 <= lead.places[0].last_line


@pytest.mark.parametrize(
    ("changes", "code", "line"),
    [
        (('blick = "S"\n        karte', 'blick = "O"\n        karte'), "rotated", 11),
        (("x = 1\n        y = 1", "x = 0\n        y = 0"), "shifted", 9),
        (("y + 1", "y @ 1", "y - 1", "y + 1", "y @ 1", "y - 1"), "mirrored", None),
        (('text + "\\n"', 'text + "/n"'), "wrong_format", 106),
        (("in range(hoehe)]", "in range(hoehe + 2)]"), "border", 8),
        (
            ("wahl = Direction.BACK\n            maze.walk", "wahl = None\n            maze.walk"),
            "dead_end",
            49,
        ),
    ],
)
def test_further_kinds(grader, without_edits, changes, code, line):
    lead = grader.grade(mended(*changes)).result.findings[0]
    assert lead.code == code
    assert line is None or any(p.line <= line <= p.last_line for p in lead.places)


def test_one_wrong_sign_among_sixteen(grader, without_edits):
    graded = grader.grade(slip("j01"))
    lead, example = graded.result.findings[0], graded.evidence["maze"].counter_example
    assert "goes RIGHT while facing west" in lead.message.text("en")
    assert lead.places == (Place("Explorer.java", 119, 120),)
    assert "`y = " in lead.why[0].text("de")
    assert (lead.case, lead.step) == (example.attempt.maze.name, example.step)
    steps = example.trace.steps
    cells = [
        event.towards.step(event.cell)
        for event in example.attempt.run.replay()
        if event.kind == "walk"
    ]
    assert [step.position for step in steps[1 : lead.step]] == cells[: lead.step - 1]
    wrong, (x, y) = steps[lead.step], cells[lead.step - 1]
    assert (wrong.position, wrong.heading, wrong.wrong) == ((x, y + 2), Heading.NORTH, ("y",))
    assert ("Explorer.java", 119) in wrong.lines
    assert dict(wrong.variables)["y"] == str(y + 2)
    moves = {a.maze.name: a.run.moves for a in graded.evidence["maze"].attempts}
    assert graded.evidence["maze"].wrong_steps
    for maze, step in graded.evidence["maze"].wrong_steps.items():
        assert step == moves[maze].index(b"WN") + 2


def test_the_line_of_a_confirmed_edit_comes_first(grader):
    lead = grader.grade(slip("p20")).result.findings[0]
    assert lead.places[0] == Place("explorer.py", 67, 67)


def test_a_second_slip_gets_a_finding_and_places_of_its_own(grader, without_edits):
    case = Case("p28", labels_of(FIRST)["p28"], grader.grade(slip("p28")).result)
    findings = case.mistakes[:2]
    assert [each.code for each in findings] == ["wrong_heading", "stopped_early"]
    for finding, label in zip(findings, case.slips, strict=True):
        assert replace(case, slips=[label]).covers(finding.places)


def test_the_first_wrong_step_is_the_wrong_turn_and_not_the_stop(grader, without_edits):
    assert grader.grade(read_hand_in(SAMPLES / "greta")).evidence["maze"].wrong_steps["tall"] == 76


def test_traces_are_stored_and_a_correct_one_has_none(grader, without_edits):
    faulty, correct = {}, {}
    first = grader.grade(slip("p20"), faulty)
    with Grader(grader._settings, grader._sheet, StartsNothing(sandbox_named("auto"))) as idle:
        again = idle.grade(slip("p20"), faulty)
    assert (again.result, again.evidence) == (first.result, first.evidence)
    assert grader.grade(mended(), correct).result.findings == ()


def test_hidden_mazes_are_never_traced(without_edits):
    public, secret, records = plan(".../#.#"), plan("..../.#../...."), {}
    with maze_grader(Settings(), suite_of([public], [secret]), sandbox_named("auto")) as grader:
        result = grader.grade(slip("p20"), records).result
    traced = {key.removeprefix("trace ") for key in records["maze"].runs if key.startswith("trace")}
    assert result.cases[1].verdict != "passed"
    assert result.findings[0].places
    assert traced
    assert traced.isdisjoint(run_key(secret, Settings().limits, hidden=h) for h in (False, True))


@pytest.mark.parametrize(
    "events",
    [[[99999, 1]], [[0, 1], [0, 1, 7, 0]], [["walk"]], [None], {"a": 1}, [[0, "deep"], [0, 1]], 7],
)
def test_a_forged_trace_is_no_trace(events):
    program = Program(traced_copy(mended().files, WATCHERS["python"]), CALLS)
    real = attempt(specimen("by_the_sheet"), modest_mazes()[0])
    text = base64.b64encode(zlib.compress(json.dumps(events).encode())).decode()
    for returned in (text, text[:9], "#####"):
        assert read_trace(program, real, Run(Ending.RETURNED, returned=returned)) is None


def test_places_are_at_most_three_of_ten_lines_and_the_likeliest_comes_first():
    lines = {Location("a.py", line): 1 - n / 40 for n, line in enumerate([50, *range(2, 40, 2)])}
    places = places_of(lines)
    assert places[0] == Place("a.py", 50, 50)
    assert len(places) <= 3
    assert sum(place.last_line - place.line + 1 for place in places) <= 10
