"""The worksheet and the feedback zip."""

from pathlib import Path

import pytest

from grader.errors import InputError
from grader.messages import message
from grader.model.hand_in import Lms, Origin
from grader.model.terms import Terms
from tests.course.courses import ENGLISH, GERMAN, as_csv, participant
from tests.lms.exports.outputs import entries_of, export, result, rows_of, write_reports

WORKSHEET = Path("reports/export/moodle-worksheet.csv")
FEEDBACK = Path("reports/export/moodle-feedback.zip")
GRADE, COMMENT = 5, 10


def fill_in(results, *rows, header=GERMAN, lang="en"):
    write_reports(Path(), results, lang)
    Path("sheet.csv").write_bytes(as_csv(header, *rows, separator=";").encode("cp1252"))
    return export("moodle", "sheet.csv"), rows_of(WORKSHEET)[1:]


@pytest.mark.parametrize(("lang", "header"), [("de", GERMAN), ("en", ENGLISH)])
def test_only_grade_and_comment_change(lang, header):
    row = participant(1, "Jörg Müller", lang=lang)
    run, _ = fill_in([result("Jörg Müller", 1, 75)], row, header=header)
    row[GRADE], row[COMMENT] = "7.5", "Automatic grading: «Score: 75 of 100.»"
    assert (run.exit_code, rows_of(WORKSHEET)) == (0, [list(header), row])
    assert entries_of(FEEDBACK) == {
        "Jörg Müller_1_assignsubmission_file_/report.html": "for Jörg Müller_1"
    }


@pytest.mark.parametrize(
    ("score", "maximum", "grade"),
    [
        (100, "100,00", "100"),
        (0, "10.00", "0"),
        (79.99, "10", "7.999"),
        (100, "7,5", "7.5"),
        (50, "1.000,00", "500"),
        (50, "1,000.00", "500"),
    ],
)
def test_scores_are_scaled_to_the_maximum(score, maximum, grade):
    _, (row,) = fill_in([result("Ada", 1, score)], participant(1, "Ada", maximum=maximum))
    assert row[GRADE] == grade


@pytest.mark.parametrize(
    ("maximum", "cause"),
    [("1.000", "decimals or thousands"), ("", "not a number"), ("0,00", "above 0")],
)
def test_an_unclear_maximum_is_an_error(maximum, cause):
    with pytest.raises(InputError, match=f"sheet.csv, line 2: .*{cause}"):
        fill_in([result("Ada", 1, 50)], participant(1, "Ada", maximum=maximum))
    assert not WORKSHEET.exists()


def test_rows_without_a_sure_score_go_back_as_they_came():
    rows = [
        participant(1, "Not Graded", feedback="Kept."),
        participant(2, "Absent", grade="3,00", submitted="-"),
        participant(3, "Locked", changeable="Nein"),
        participant(4, "Twice"),
    ]
    results = [result("Not Graded", 1, None), result("Locked", 3, 90), result("Stranger", 9, 90)]
    results += [result("Twice", 4, 10), result("Twice", 0, 90, lms=None)]
    run, filled = fill_in(results, *rows)
    assert (run.exit_code, filled, entries_of(FEEDBACK)) == (1, rows, {})
    assert run.stderr.count("Left out: ") == 5
    assert "Not Graded_1: Not graded. work.zip is damaged" in run.stderr


def test_every_member_gets_the_groups_grade_and_page():
    rows = [participant(n, name, group="Füchse") for n, name in ((1, "Ada"), (2, "Bo_b"))]
    _, filled = fill_in([result("Füchse", 93, 80)], *rows, participant(93, "Cem"))
    assert [row[GRADE] for row in filled] == ["8", "8", ""]
    assert entries_of(FEEDBACK) == {
        "Ada_1_assignsubmission_file_/report.html": "for Füchse_93",
        "Bo b_2_assignsubmission_file_/report.html": "for Füchse_93",
    }


def test_a_plain_folder_is_matched_by_name():
    _, filled = fill_in([result("byron-ada", 0, 80, lms=None)], participant(1, "Ada Byron"))
    assert filled[0][GRADE] == "8"


def test_a_tas_own_comment_survives_and_an_earlier_exports_is_replaced():
    stored = "Nice! Automatic grading: «Score: 10 of 100.» See me."
    _, (row,) = fill_in([result("Ada", 1, 72.5)], participant(1, "Ada", feedback=stored), lang="de")
    assert row[COMMENT] == "Nice! See me. Automatische Bewertung: «Ergebnis: 72,5 von 100.»"


def test_the_comment_explains_a_penalty_and_keeps_the_reason_back():
    terms = Terms(20, message("course.late_by_mark"), reason="secret", comment="a<=b>")
    _, (row,) = fill_in([result("Ada", 1, 72, earned=90, terms=terms)], participant(1, "Ada"))
    assert row[COMMENT] == (
        "Automatic grading: «Score: 72 of 100. The learning platform marks this hand-in as late. "
        "20% was taken off the 90 that you earned. a&lt;&#61;b&gt;»"
    )


def test_a_name_like_a_formula_stays_text():
    _, filled = fill_in([result("=1+1", 1, 50)], participant(1, "=1+1"), participant(2, "@x"))
    assert [(row[1], row[GRADE]) for row in filled] == [("'=1+1", "5"), ("'@x", "")]


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (GERMAN, participant(2, "Ada"), "another course or assignment"),
        (("id", "name"), ("1", "Ada"), "not a Moodle grading worksheet"),
        (("ID", "Bewertung", "Skala"), ("Teilnehmer/in1", "", "gut"), "on a scale"),
        (("ID", "Status"), ("Teilnehmer/in1", ""), "needs the columns"),
    ],
)
def test_the_wrong_sheet_is_an_error(header, row, cause):
    with pytest.raises(InputError, match=cause):
        fill_in([result("Ada", 1, 50)], row, header=header)


def test_without_a_worksheet_a_groups_number_addresses_nobody():
    group = Origin(Lms.MOODLE, "93", ("Gruppe 7_93_assignsubmission_file_",), is_group=True)
    write_reports(Path(), [result("Ada", 1, 50), result("Gruppe 7", 93, 50, origin=group)])
    assert export("moodle").exit_code == 1
    assert list(entries_of(FEEDBACK)) == ["Ada_1_assignsubmission_file_/report.html"]
