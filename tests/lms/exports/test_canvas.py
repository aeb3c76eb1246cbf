"""The CSV for Canvas's gradebook."""

from pathlib import Path

import pytest

from grader.config.settings import Scoring
from grader.errors import InputError
from grader.model.hand_in import Lms
from grader.model.terms import Member, Terms
from tests.lms.cases import DATA
from tests.lms.exports.outputs import export, graded, result, rows_of, write_reports

CSV = Path("reports/export/canvas-gradebook.csv")
GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Sorting (4),Maze (5),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Byron, Ada",77,0123,ada,A,,,90.00
"Kaya, Cem",78,0124,cem,A,,,80.00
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
    export("canvas", "--accept", "no_gradebook")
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


def test_without_a_gradebook_it_is_the_courses_points_and_a_doubt_each_time():
    write_reports(Path(), graded("canvas.zip", scoring=Scoring(points=10)))
    export("canvas", "--accept", "no_gradebook")
    assert [row[-1] for row in rows_of(CSV)] == ["Maze", "10", "10", "10"]
    assert "out of 10, Canvas does not rescale" in export("canvas").stderr
    assert rows_of(CSV)[2:] == []


def test_a_gradebook_with_two_columns_for_the_name_gives_the_same_file():
    write_reports(Path(), graded("canvas.zip"))
    assert export("canvas", str(DATA / "canvas-book.csv")).exit_code == 0
    usual = rows_of(CSV)
    assert export("canvas", str(DATA / "canvas-lastfirst.csv")).exit_code == 0
    assert rows_of(CSV) == usual
    assert usual[2] == ["Lovelace, Ada", "101", "s1", "ada", "A", "10"]


@pytest.mark.parametrize("flags", [[], ["--replace-grades"]])
@pytest.mark.parametrize("cell", ["EX", "Excused", "11.00"])
def test_an_excuse_always_stays_and_a_persons_grade_by_default(cell, flags):
    Path("book.csv").write_text(GRADEBOOK.replace("ada,A,,", f"ada,A,,{cell}"))
    write_reports(Path(), RESULTS[:1])
    run = export("canvas", "book.csv", *flags)
    is_replaced = bool(flags) and cell == "11.00"
    assert (run.exit_code, len(rows_of(CSV)[2:])) == (not is_replaced, is_replaced)
    assert ("Byron, Ada (0123) is excused" in run.stderr) == (cell != "11.00")


def test_a_grade_of_an_earlier_export_is_replaced():
    write_reports(Path(), RESULTS[:1])
    export("canvas", "book.csv")
    Path("book.csv").write_text(GRADEBOOK.replace("ada,A,,", "ada,A,,17.00"))
    write_reports(Path(), [result("byronada", 77, 100, Lms.CANVAS)])
    assert (export("canvas", "book.csv").exit_code, rows_of(CSV)[2][-1]) == (0, "20")


@pytest.mark.parametrize("gradebook", [[], ["book.csv"]])
def test_an_anonymous_download_cannot_be_addressed(gradebook):
    write_reports(Path(), graded("canvas-anon.zip"))
    with pytest.raises(InputError, match="anonymous"):
        export("canvas", *gradebook)


def test_points_of_one_member_need_the_gradebook_and_individual_grading():
    members = (Member("Ada Byron", "0123"), Member("Cem Kaya", "0124", override=10))
    terms = Terms(student_ids=("0123", "0124"), members=members)
    write_reports(Path(), [result("foxes", 77, 50, Lms.CANVAS, terms=terms)])
    assert (export("canvas", "--anyway").exit_code, rows_of(CSV)[2:]) == (1, [])
    assert "grade each student individually" in export("canvas", "book.csv").stderr
    assert rows_of(CSV)[2:] == []
    export("canvas", "book.csv", "--accept", "own_points")
    assert [row[-1] for row in rows_of(CSV)[2:]] == ["10", "2"]
