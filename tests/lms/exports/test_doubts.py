"""An export sends only what nobody doubts, whichever LMS it is for."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from grader.messages import message
from grader.model.hand_in import Lms
from grader.model.terms import Member, Terms
from tests.course.courses import GERMAN, as_csv, participant
from tests.lms.exports.outputs import entries_of, export, result, rows_of, write_reports
from tests.lms.exports.test_moodle import GRADE, fill_in

FOLDER = Path("reports/export")
FLAGGED = Terms(flags=(message("course.draft"),))
BOOK = "Student,ID,Section,Maze (5)\nPoints Possible,,,100\n"
LATE = {"status": "Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät"}
CALLS = {
    "worksheet": (Lms.MOODLE, "moodle", "sheet.csv"),
    "moodle": (Lms.MOODLE, "moodle"),
    "gradebook": (Lms.CANVAS, "canvas", "book.csv"),
    "canvas": (Lms.CANVAS, "canvas", "--accept=no_gradebook"),
    "ilias": (Lms.ILIAS, "ilias"),
    "gradescope": (None, "gradescope"),
}


def who_went_out():
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    text = "".join(
        f"{path}{entries_of(path) if path.suffix == '.zip' else path.read_text('utf-8')}"
        for path in files
    )
    return [name for name in ("Ada", "Bob", "Cem") if name in text]


@pytest.fixture(params=CALLS)
def send(request):
    """Exports Ada, Bob and Cem with these scores and terms."""
    lms, *call = CALLS[request.param]
    people = list(enumerate(("Ada", "Bob", "Cem"), 1))
    Path("sheet.csv").write_text(as_csv(GERMAN, *(participant(*each) for each in people)), "utf-8")
    Path("book.csv").write_text(BOOK + "".join(f"{name},{n},A,\n" for n, name in people))

    def send(*options, scores=(50, 50, 50), terms=None):
        given = zip(people, scores, terms or [Terms()] * 3, strict=True)
        write_reports(Path(), [result(name, n, s, lms, terms=t) for (n, name), s, t in given])
        run = export(*call, *options)
        assert run.exit_code == (len(who_went_out()) < 3)
        held = "".join(line for line in run.stderr.splitlines() if line.startswith("Held back: "))
        assert [name for _, name in people if name not in held] == who_went_out()
        return who_went_out()

    return send


def test_what_needs_a_look_is_held_back_until_it_is_accepted(send):
    terms = FLAGGED, FLAGGED, Terms()
    assert send(terms=terms) == ["Cem"]
    assert send("--accept", "ada", terms=terms) == ["Ada", "Cem"]
    assert send(terms=terms) == ["Ada", "Cem"]
    assert send("--accept", "draft", terms=terms) == ["Ada", "Bob", "Cem"]
    assert send(terms=terms, scores=(60, 50, 50)) == ["Bob", "Cem"]


def test_anyway_holds_for_one_export(send):
    assert send("--anyway", terms=[FLAGGED] * 3) == ["Ada", "Bob", "Cem"]
    assert send(terms=[FLAGGED] * 3) == []


def test_a_fall_below_published_points_is_held_back_each_time(send):
    send()
    assert send(scores=(49, 51, 50)) == ["Bob", "Cem"]
    assert send("--anyway", scores=(49, 51, 50)) == ["Ada", "Bob", "Cem"]
    assert send(scores=(49, 51, 50)) == ["Bob", "Cem"]
    kept = Terms(at_least=50), Terms(), Terms()
    assert send(scores=(49, 51, 50), terms=kept) == ["Ada", "Bob", "Cem"]
    assert send("--accept", "below_published", scores=(49, 51, 50)) == ["Ada", "Bob", "Cem"]
    assert send(scores=(49, 51, 50)) == ["Ada", "Bob", "Cem"]


def test_feedback_on_an_upload_is_not_held():
    write_reports(Path(), [result("Ada", 1, 50, terms=FLAGGED)])
    assert export("gradescope").exit_code == 0
    assert json.loads((FOLDER / "results.json").read_bytes())["score"] == 50


def test_a_members_fall_holds_the_group_back():
    def send(**bobs):
        members = Member("Ada", "1"), Member("Bob", "2", **bobs)
        rows = [participant(n, name, group="Füchse") for n, name in ((1, "Ada"), (2, "Bob"))]
        run, filled = fill_in([result("Füchse", 93, 80, terms=Terms(members=members))], *rows)
        return run.stderr, [row[GRADE] for row in filled]

    assert send(adjust=10)[1] == ["8", "9"]
    said, grades = send()
    assert ("Bob would get 80 points, but 90 were published" in said, grades) == (True, [])
    assert send(at_least=90)[1] == ["8", "9"]


def test_a_fall_below_what_another_clone_exported_is_held_back():
    row = participant(1, "Ada", grade="9,00", feedback="Automatic grading: «Score: 90 of 100.»")
    run, filled = fill_in([result("Ada", 1, 50)], row)
    assert (filled, "the grade 5, but 9 was published" in run.stderr) == ([], True)


@pytest.mark.parametrize(
    ("cells", "terms", "code"),
    [
        ({"status": "Entwurf (nicht abgegeben)"}, Terms(), "draft"),
        ({"status": "Entwurf (nicht abgegeben)"}, Terms(lms_marks=("draft",)), None),
        (LATE, Terms(), "late"),
        (LATE, Terms(lms_marks=("late",)), None),
        (LATE, Terms(10, message("course.late_by_mark")), None),
        (LATE, Terms(is_penalty_decided=True), None),
        ({}, Terms(10, lms_marks=("late",)), "not_late"),
        ({}, Terms(submitted="2025-12-01T08:00:00"), "later_submission"),
    ],
)
def test_what_the_worksheet_shows_and_grading_did_not_know(cells, terms, code):
    given = [result("Ada", 1, 50, terms=terms)], participant(1, "Ada", **cells)
    run, filled = fill_in(*given)
    assert (run.exit_code, len(filled)) == ((1, 0) if code else (0, 1))
    if code:
        assert f"Held back: Ada_1 [{code}]" in run.stderr
        assert len(fill_in(*given, flags=["--accept", code])[1]) == len(fill_in(*given)[1]) == 1


def test_new_sources_beside_the_worksheet_of_the_last_export():
    first = result("Ada", 1, 50, digest="a")
    fill_in([first], participant(1, "Ada"))
    second = [replace(first, digest="b")]
    run, filled = fill_in(second, participant(1, "Ada"))
    assert (filled, "Ada_1 [same_time]" in run.stderr) == ([], True)
    fresh = participant(1, "Ada", submitted="Mittwoch, 3. Dezember 2025, 09:05")
    assert fill_in(second, fresh)[0].exit_code == 0


def test_a_student_who_stands_twice_in_the_gradebook_keeps_a_typed_grade():
    write_reports(Path(), [result("Ada", 1, 50, Lms.CANVAS), result("Bob", 2, 50, Lms.CANVAS)])
    Path("book.csv").write_text(f"{BOOK}Ada,1,A,\nBob,2,A,\nAda,1,A,12\n")
    said = export("canvas", "book.csv").stderr
    assert "Ada_1 [listed_twice]: Ada (1) stands on the sheet more than once, in lines 3, 5" in said
    assert who_went_out() == ["Bob"]
    assert "has the grade 12" in export("canvas", "book.csv", "--accept", "Ada_1").stderr
    assert who_went_out() == ["Bob"]
    assert export("canvas", "book.csv", "--accept=Ada_1", "--replace-grades").exit_code == 0
    assert [row[-1] for row in rows_of(FOLDER / "canvas-gradebook.csv")[2:]] == ["50", "50"]


def test_zeros_and_an_acceptance_of_nothing_are_named():
    results = [result("Ada", 1, 0), result("Bob", 2, 50)]
    run, _ = fill_in(results, participant(1, "Ada"), participant(2, "Bob"), flags=["--accept=x"])
    assert "may skip, so check that it arrives: Ada_1\n" in run.stdout
    assert "--accept x names no hand-in" in run.stderr
