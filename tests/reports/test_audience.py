from dataclasses import replace

import pytest

from grader.messages import message
from grader.model.finding import CounterExample, Finding
from grader.model.run import Ending, Failure, Location, Run
from grader.model.terms import Terms
from grader.scoring.rules import judge
from reference.grid import Grid
from tests.reports.markup import Page
from tests.reports.records import CONTEXT, TEE, as_maze, both_pages, correct_attempt, records

SECRETS = {
    "alpha": (Grid(("#######", "#     #", "## ## #", "#######")), b"EeE", 2),
    "omega": (Grid(("#####", "#   #", "#   #", "# # #", "# # #", "#####")), b"SSS1", 3),
}


def with_hidden_failure(secret, ending):
    """Everything about the hidden maze and its run, but for the verdict, depends on `secret`."""
    grid, events, line = SECRETS[secret]
    place = Location("explorer.py", line, f"{secret}_function")
    run = Run(
        ending,
        events,
        returned=f"{secret} map" if ending is Ending.RETURNED else None,
        failure=Failure(f"{secret}Error", f"{secret} exception"),
        trace=(place,),
        first_wall_hit=place,
        output=f"{secret} print",
    )
    hidden = judge(as_maze(grid, "surprise-1", hidden=True, group=f"{secret} group"), run)
    finding = Finding(
        "hidden_failure",
        message("findings.hidden_failure", how_key="findings.hidden_crashed"),
        maze="surprise-1",
        step=line,
        location=place,
        detail=f"{secret} detail",
        staff_message=message("intake.unpacked", path=f"{secret} diagnosis"),
    )
    return records([correct_attempt(as_maze(TEE)), hidden], [finding], CounterExample(hidden, line))


@pytest.mark.parametrize("ending", [Ending.RETURNED, Ending.RAISED, Ending.HIT_WALL])
def test_a_students_page_is_the_same_whatever_the_hidden_maze_holds(ending):
    (student, staff), (other_student, other_staff) = (
        both_pages(*with_hidden_failure(secret, ending)) for secret in SECRETS
    )
    assert student == other_student
    assert staff != other_staff
    assert "surprise-1 hidden" in Page(student).text


def test_tas_see_everything_and_students_do_once_it_is_released():
    hand_in = with_hidden_failure("alpha", Ending.RETURNED)
    _, staff = both_pages(*hand_in)
    released, _ = both_pages(*hand_in, replace(CONTEXT, release_hidden=True))
    for page in (Page(staff), Page(released)):
        for part in ("map", "exception", "print", "detail", "diagnosis", "group"):
            assert f"alpha {part}" in page.text
        assert page.runs["maze-2"]["width"] == 7


@pytest.mark.parametrize("released", [False, True])
def test_what_tas_note_among_themselves_is_never_released(released):
    terms = Terms(override=0, reason="copied from bruno", flags=(message("report.no_sandbox"),))
    context = replace(CONTEXT, release_hidden=released)
    student, staff = both_pages(*records([], terms=terms), context)
    for text in ("bruno", "without a sandbox", "For TAs only", "index.html"):
        assert text in staff
        assert text not in student
