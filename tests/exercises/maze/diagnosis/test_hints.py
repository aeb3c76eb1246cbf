"""Hand-ins that were once told something false, or sent to the wrong line."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from grader.config.settings import Settings
from grader.languages.registry import LANGUAGES
from tests.support.grading import default_suite, hand_in, maze_grader, sandbox_named
from tests.support.intake import read_hand_in
from tests.support.sheet import needs_jdk, python_text

ROOT = Path(__file__).parents[4]
HINTS = ROOT / "tests/data/explorers/hints"

pytestmark = needs_jdk


@pytest.fixture(scope="module")
def grader():
    mazes = default_suite().mazes
    suite = replace(
        default_suite(), mazes=(*mazes[:12], *(replace(m, hidden=True) for m in mazes[12:16]))
    )
    with maze_grader(Settings(), suite, sandbox_named("auto")) as grader:
        yield grader


@pytest.fixture(scope="module")
def graded(grader):
    @cache
    def without_edits(name):
        with pytest.MonkeyPatch.context() as patch:
            for language in LANGUAGES.values():
                patch.setattr(language.editing(), "TRIES", 0)
            return grader.grade(read_hand_in(HINTS / name))

    return without_edits


def lines_of(place):
    return range(place.line, place.last_line + 1)


def step_shown(graded):
    example = graded.evidence["maze"].counter_example
    return example.trace, example.trace.steps[example.step]


@pytest.mark.parametrize(
    ("name", "code", "line", "words"),
    [
        ("no-coordinates", "wrong_marks", 15, "without marking that exit"),
        ("unmoved-position", "sheared", 8, "your coordinates stay as they are"),
        ("anonymous-dummy", "dummy_maze", 13, "an object of its own"),
        ("study-notes", "sheared", 31, "step 3 goes BACK"),
        ("missing-self", "crash", 48, "The method step lacks self"),
        ("hidden-field", "crash", 13, "hides the field karte"),
        ("missing-global", "crash", 8, "global richtung"),
        ("missing-brace", "compile_error", 29, "closing brace } is missing"),
    ],
)
def test_the_first_finding_says_what_is_so_and_where(graded, name, code, line, words):
    lead = graded(name).result.findings[0]
    assert lead.code == code
    assert line in lines_of(lead.places[0])
    assert words in f"{lead.message.text('en')} {lead.hint.text('en')}"


def test_nothing_is_said_of_coordinates_or_marks_that_never_came_up(graded):
    assert {each.code for each in graded("no-coordinates").result.findings}.isdisjoint(
        {"sheared", "wrong_heading"}
    )
    assert [each.code for each in graded("missing-self").result.findings] == ["crash"]


def test_of_two_values_for_west_the_one_with_a_move_is_meant(graded):
    second = graded("study-notes").result.findings[1]
    assert "has `richtung = 0`" in second.why[0].text("en")
    assert "west is `richtung = 4`" in second.why[0].text("en")


def test_the_fault_that_shows_first_leads(grader, without_edits):
    text = python_text().replace('"\\n".join', '"/n".join').replace("        maze.mark(turn)\n", "")
    findings = grader.grade(hand_in({"explorer.py": text})).result.findings
    assert findings[0].code == "wrong_marks"


def test_the_debugger_shows_the_values_that_decided_and_the_accused_ones_first(graded):
    trace, step = step_shown(graded("debugger-flags"))
    bearings = (*trace.position_names, *trace.heading_names)
    others = [each for each in step.variables if each[0] not in bearings]
    assert bearings == ("pos[0]", "pos[1]", "dx", "dy")
    assert dict(others[:2]) == {"known": "true", "mb": "1"}
    # Line 32 has read 0, and line 35 has counted on.
    assert dict(trace.steps[1].variables)["mb"] == "0 → 1"
    assert "mb" not in dict(trace.steps[2].variables)


def test_values_are_in_the_students_notation(graded):
    values = dict(step_shown(graded("debugger-lists"))[1].variables)
    assert (values["neu"], values["hinten"]) == ("False", "0")
    assert values["frei"] == "[RIGHT, LEFT, BACK]"
    assert values["besucht"].startswith("[(1, 1), (1, 2), ")
    assert dict(step_shown(graded("missing-self"))[1].variables)["self.facing"].endswith("'east'")
    assert dict(step_shown(graded("hidden-field"))[1].variables)["blick"] == '"S"'


def test_only_the_wrong_part_of_an_object_is_crossed_out(graded):
    trace, step = step_shown(graded("debugger-object"))
    assert (step.wrong, trace.heading_names) == (("robot.x",), ("robot.dir",))
    # They belong to a call that has returned before the walk.
    assert dict(trace.steps[1].variables).items() >= {("total", "0"), ("back", "0")}


def test_hidden_mazes_are_listed_by_name(graded):
    done = graded("missing-self")
    listed = [case.name for case in done.result.cases if case.hidden]
    by_size = [each.maze.name for each in done.evidence["maze"].attempts if each.maze.hidden]
    assert listed == sorted(by_size) != by_size


def test_the_code_that_turns_the_heading_is_not_blamed_for_a_choice(without_edits):
    with maze_grader(Settings(), default_suite(), sandbox_named("auto")) as on_all_mazes:
        lead = on_all_mazes.grade(read_hand_in(HINTS / "fixed-order-choice")).result.findings[0]
    assert 23 in lines_of(lead.places[0])
    assert all(place.last_line < 40 for place in lead.places)


@pytest.mark.parametrize(
    ("name", "added"),
    [
        # `||` in the first test passes too, by taking bends for junctions.
        ("first/class/j06", "LEFT) && !z.isWall(Maze.Direction.RIGHT)"),
        ("second/class/j13", "eintragen(z, Direction.RIGHT);"),
    ],
)
def test_the_fix_is_the_one_that_a_tutor_would_make(grader, name, added):
    diff = grader.grade(read_hand_in(HINTS.parent / "slips" / name)).result.suggested_fix.diff
    assert [added in line for line in diff.split("\n")[2:] if line[:1] == "+"] == [True]


def test_a_forgotten_dead_end_gets_its_own_branch(grader):
    (file,) = grader.grade(read_hand_in(ROOT / "submissions/quentin")).result.suggested_fix.files
    assert "elif not m.is_wall(R):\n          d = R\n        else:\n          d = B\n" in file.text
