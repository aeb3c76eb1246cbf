"""Where slips hide one another, the first finding is still true and covers one of them."""

import pytest

from benchmarks.mending import figures, mended, pages
from benchmarks.places import SETS, Case, labels_of
from grader.config.settings import Settings
from tests.support.grading import default_suite, hand_in, maze_grader, sandbox_named

SEVERAL = SETS.parent / "several/development"


@pytest.fixture(scope="module")
def grader():
    with maze_grader(Settings(), default_suite(), sandbox_named("auto")) as grader:
        yield grader


def with_only(name, *kept):
    folder = SEVERAL.with_name("measurement") if name.startswith("s") else SEVERAL
    (file,) = (folder / "class" / name).iterdir()
    text = file.read_text("utf-8")
    slips = [slip | {"number": n} for n, slip in enumerate(labels_of(folder)[name])]
    while other := next((slip for slip in slips if slip["number"] not in kept), None):
        text, slips = mended(text, other, slips)
    return file.name, text, slips


def lead_of(grader, name, *changes):
    """The first finding on that Explorer with no slips but these, and the text of its places."""
    path, text, _ = with_only(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    lead, lines = grader.grade(hand_in({path: text})).result.findings[0], text.split("\n")
    return lead, "\n".join(lines[at.line - 1] for place in lead.places for at in place.locations)


@pytest.mark.parametrize(
    ("name", "kept", "code"),
    [
        ("d01", (1,), "wrong_map"),  # Arrays.fill is no write to many cells.
        ("d07", (0, 1, 2), "wrong_heading"),  # The position starts at (0, 1).
        ("d08", (2, 3), "stopped_early"),  # The start is missing only because it stops.
        ("d09", (1, 2), "crash"),  # The position is right, so the array is wrong.
    ],
)
def test_the_first_finding_covers_a_slip(grader, without_edits, name, kept, code):
    path, text, slips = with_only(name, *kept)
    case = Case(name, slips, grader.grade(hand_in({path: text})).result)
    assert (case.mistakes[0].code, case.outcome) == (code, "covered")


def test_a_heading_that_never_turns_is_found_by_the_moves(grader, without_edits):
    lead, lines = lead_of(grader, "d09", "hr = TABELLE", "hr == TABELLE")
    assert lead.code == "wrong_heading"
    assert "hr == TABELLE" in lines


def test_no_step_is_blamed_in_which_two_slips_cancel_out(grader, without_edits):
    path, text, _ = with_only("d02", 0, 1, 2, 3, 4)
    findings = grader.grade(hand_in({path: text})).result.findings
    moves = [why.params for each in findings for why in each.why if why.key == "lines.moved"]
    assert findings[0].code == "rotated"
    assert all(each["move"] != each["due"] for each in moves)


def test_the_benchmark_mends_one_slip_for_each_page(grader, without_edits):
    rounds = list(pages(grader, SEVERAL / "class/d10", labels_of(SEVERAL)["d10"]))
    assert [len(case.slips) for case in rounds] == [3, 2, 1, 0]
    assert figures([rounds, rounds[:1]])[0] == "Led to a pass: 1 of 2"


@pytest.mark.parametrize(
    ("name", "old", "new", "slip"),
    [
        ("d09", "        return aus", "        print(aus)", "print_for_return"),
        ("d09", "        return aus", "            return aus", "return_in_loop"),
        ("d10", "self.dir += 2", "dir = self.dir + 2", "self_prefix"),
    ],
)
def test_a_usual_slip_that_raises_no_error_is_named(grader, without_edits, name, old, new, slip):
    lead, lines = lead_of(grader, name, old, new)
    assert lead.hint.key == f"causes.{slip}"
    assert new in lines


def test_the_size_that_is_quoted_is_that_of_the_whole_map(grader, without_edits):
    old = "range(maze.width())] for z in range(maze.height())]"
    lead, _ = lead_of(grader, "d09", old, "range(50)] for z in range(60)]")
    assert "50 wide and 60 high" in lead.message.text("en")


def test_a_wrong_first_vector_is_not_taken_for_mirrored_turns(grader, without_edits):
    text = (SETS / "second/class/p07/explorer.py").read_text("utf-8")
    right = text.replace("(-dy, dx)", "LEFT_").replace("(dy, -dx)", "(-dy, dx)")
    faulty = right.replace("LEFT_", "(dy, -dx)").replace("vec = (0, 1)", "vec = (1, 0)")
    lead = grader.grade(hand_in({"explorer.py": faulty})).result.findings[0]
    assert lead.code == "rotated"
    assert "south is `vec[0] = 0, vec[1] = 1`" in lead.why[0].text("en")


def test_a_map_that_is_printed_beside_an_empty_result_leads_to_those_lines(grader, without_edits):
    lead, lines = lead_of(grader, "d01", "return res;", 'System.out.print(res);\nreturn "";')
    assert lead.hint.key == "causes.print_for_return"
    assert 'print(res);\nreturn "";' in lines


@pytest.mark.parametrize(
    ("name", "kept", "untrue"),
    [
        ("m20", range(5), "east is `blick = 3`"),
        ("m23", range(3), "south is `kompass = 1`"),
        ("s16", (0, 1, 2, 4, 5), "north is `angle = 360`"),
    ],
)
def test_no_value_is_said_to_stand_for_another_direction(grader, without_edits, name, kept, untrue):
    path, text, _ = with_only(name, *kept)
    findings = grader.grade(hand_in({path: text})).result.findings
    assert findings[0].places
    assert untrue not in " ".join(why.text("en") for each in findings for why in each.why)


def test_a_departure_is_not_called_free_while_a_crash_hides_its_cost(grader, without_edits):
    path, text, _ = with_only("m02", 0, 1, 2, 3)
    remark = grader.grade(hand_in({path: text})).result.findings[-1]
    assert (remark.code, remark.hint.key) == ("departure", "findings.hint_departure_suspect")


@pytest.mark.parametrize(
    ("name", "kept", "code", "text"),
    [
        ("m12", (0, 3), "shifted", "posX = 0;"),
        ("m16", (0, 1, 3, 4), "no_fewest_marks", "d = min(exits)"),
        ("m24", (1, 2, 3), "sheared", "y - 1 : x;"),
    ],
)
def test_the_first_place_holds_a_slip(grader, without_edits, name, kept, code, text):
    path, source, _ = with_only(name, *kept)
    lead = grader.grade(hand_in({path: source})).result.findings[0]
    assert lead.code == code
    assert any(text in source.split("\n")[at.line - 1] for at in lead.places[0].locations)


def test_a_first_heading_that_never_leads_south_is_a_suspect(grader, without_edits):
    changes = "blick = 2;", "blick = 0;", "(blick + 3)", "(blick - 1)", "!z.isWall(d) && ", ""
    assert "int blick = 0;" in lead_of(grader, "m20", *changes)[1]


def test_exchanged_axes_are_also_sought_where_the_position_moves(grader, without_edits):
    lead, lines = lead_of(grader, "m18", "dx, dy = STEPS", "dy, dx = STEPS")
    assert lead.code == "transposed"
    assert "self.pos[0] + dx" in lines


def test_a_missing_walk_is_sought_where_the_heading_turns(grader, without_edits):
    lead, lines = lead_of(grader, "m18", "        maze.walk(d)\n", "")
    assert lead.code == "never_walks"
    assert "self.heading + TURN[d]" in lines
