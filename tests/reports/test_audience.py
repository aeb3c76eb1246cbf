from dataclasses import replace

import pytest

from grader.exercises.maze.model.evidence import CounterExample
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.rules import judge
from grader.messages import message
from grader.model.finding import Finding, Place
from grader.model.fix import SuggestedFix
from grader.model.run import Failure, Location
from grader.model.terms import Terms
from grader.reports.audience import for_student
from reference.grid import Grid
from tests.reports.markup import Page
from tests.reports.records import (
    CONTEXT,
    DIFF,
    TEE,
    as_maze,
    both_pages,
    correct_attempt,
    records,
    traced,
)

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
    said = message("intake.unpacked", path=f"{secret} diagnosis")
    about_it = {"case": "surprise-1", "step": line, "location": place, "detail": f"{secret} detail"}
    about_it |= {"places": (Place("explorer.py", line, line),), "why": (said,)}
    finding = Finding(
        "hidden_failure",
        message("findings.hidden_failure", how_key="findings.hidden_crashed"),
        revealed=Finding("dead_end", said, **about_it),
        **about_it,
    )
    return records(
        *([correct_attempt(as_maze(TEE)), hidden], [finding], CounterExample(hidden, line)),
        wrong_steps={"surprise-1": line},
        suggested_fix=SuggestedFix(DIFF, line),
    )


@pytest.mark.parametrize("ending", [Ending.RETURNED, Ending.RAISED, Ending.ILLEGAL_STEP])
def test_a_students_page_is_the_same_whatever_the_hidden_maze_holds(ending):
    (student, staff), (other_student, other_staff) = (
        both_pages(*with_hidden_failure(secret, ending), replace(CONTEXT, students_see="edit"))
        for secret in SECRETS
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


@pytest.mark.parametrize("is_first", [True, False])
def test_a_released_hidden_maze_gets_the_full_card(is_first):
    result, evidence = with_hidden_failure("alpha", Ending.ILLEGAL_STEP)
    before = () if is_first else (Finding("border", message("report.map_wrong"), case="tee"),)
    result = replace(result, findings=before + result.findings)
    evidence = replace(evidence, counter_example=None)
    released = Page(both_pages(result, evidence, replace(CONTEXT, release_hidden=True))[0])
    assert released.values("data-code")[-1] == "dead_end"
    assert len(released.having("lead")) == len(result.findings)
    for part in ("On the maze surprise-1 hidden", "The walk up to step 2", "Try this maze"):
        assert part in released.text
    assert "surprise-1 hidden The walk" not in Page(both_pages(result, evidence)[0]).text


@pytest.mark.parametrize(
    ("students_see", "shown"),
    [
        ("finding", set()),
        ("places", {"place", "why", "trace"}),
        ("edit", {"place", "why", "trace", "edit"}),
    ],
)
def test_the_course_decides_how_much_help_students_get(students_see, shown):
    def help_on(html):
        page = Page(html)
        assert "It is upside down." in page.text
        parts = {
            "place": page.having("suspect"),
            "why": "Your y is 0." in page.text,
            "trace": page.runs["example"]["trace"]
            or any("transform" in g for g in page.having("differs")),
            "edit": page.having("added"),
            "score": "87.5" in html,
        }
        return {name for name, is_there in parts.items() if is_there}

    context = replace(CONTEXT, students_see=students_see)
    student, staff = both_pages(*traced(), context)
    assert help_on(student) == shown
    assert help_on(staff) == {"place", "why", "trace", "edit", "score"}
    result, evidence = traced()
    once = for_student(result, {"maze": evidence}, context)
    assert for_student(*once, context) == once
    assert once[0].suggested_fix in (None, SuggestedFix(DIFF, 0, passes_all=True))
