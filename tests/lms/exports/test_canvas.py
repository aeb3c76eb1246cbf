"""The CSV for Canvas's gradebook."""

from pathlib import Path

import pytest

from grader.errors import InputError
from grader.model.hand_in import Lms
from grader.model.terms import Terms
from tests.lms.exports.outputs import export, result, rows_of, write_reports

CSV = Path("reports/export/canvas-gradebook.csv")
GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Sorting (4),Maze (5),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Byron, Ada",77,0123,ada,A,9.00,,90.00
"Kaya, Cem",78,0124,cem,A,8.00,11.00,80.00
"""
RESULTS = [result("byronada", 77, 85, Lms.CANVAS), result("kayacem", 78, None, Lms.CANVAS)]


@pytest.fixture(autouse=True)
def gradebook(in_a_course_folder):
    Path("book.csv").write_text(GRADEBOOK)


def test_only_this_assignment_and_the_graded_are_imported():
    write_reports(Path(), RESULTS)
    assert export("canvas", "book.csv").exit_code == 1
    assert rows_of(CSV) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Maze (5)"],
        ["Points Possible", "", "", "", "", "20"],
        ["Byron, Ada", "77", "0123", "ada", "A", "17"],
    ]


@pytest.mark.parametrize("title", ["sorting", "Sorting (4)"])
def test_the_assignment_can_be_chosen(title):
    write_reports(Path(), RESULTS)
    export("canvas", "book.csv", "--assignment", title)
    assert [row[-1] for row in rows_of(CSV)] == ["Sorting (4)", "10", "8.5"]


def test_an_unknown_assignment_is_never_guessed():
    write_reports(Path(), RESULTS)
    with pytest.raises(InputError, match=r"no assignment is called `Ma`.*`Sorting \(4\)`, `Maze"):
        export("canvas", "book.csv", "--assignment", "Ma")


def test_without_a_gradebook_it_is_out_of_100():
    write_reports(Path(), [*RESULTS, result("=1+1", 79, 0, Lms.CANVAS)])
    export("canvas")
    assert rows_of(CSV) == [
        ["Student", "ID", "Section", "Maze"],
        ["Points Possible", "", "", "100"],
        ["byronada", "77", "", "85"],
        ["'=1+1", "79", "", "0"],
    ]


def test_a_folder_is_matched_by_login_but_not_by_canvas_own_number():
    write_reports(Path(), [result("cem", 0, 50, lms=None), result("77", 0, 50, lms=None)])
    export("canvas", "book.csv")
    assert [row[1] for row in rows_of(CSV)[2:]] == ["78"]


def test_a_group_known_from_the_roster_reaches_all_its_members():
    terms = Terms(student_ids=("0123", "cem"))
    write_reports(Path(), [result("foxes", 77, 50, Lms.CANVAS, terms=terms)])
    export("canvas", "book.csv")
    assert [(row[1], row[-1]) for row in rows_of(CSV)[2:]] == [("77", "10"), ("78", "10")]
