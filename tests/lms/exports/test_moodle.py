"""The worksheet and the feedback zip."""

import json
from pathlib import Path

import pytest

from grader.config.settings import Scoring
from grader.errors import InputError
from grader.lms.exports.export import Export, read_results
from grader.lms.moodle.export import fill
from grader.messages import message
from grader.model.finding import Finding
from grader.model.hand_in import Lms, Origin
from grader.model.terms import CriterionMark, Deduction, LineComment, Member, Terms
from grader.reports.wording import finding_title
from tests.course.courses import ENGLISH, GERMAN, as_csv, participant
from tests.lms.cases import DATA
from tests.lms.exports.outputs import entries_of, export, graded, result, rows_of, write_reports

WORKSHEET = Path("reports/export/moodle-worksheet.csv")
FEEDBACK = Path("reports/export/moodle-feedback.zip")
GRADE, GRADED_AT, COMMENT = 5, 9, 10


def fill_in(results, *rows, header=GERMAN, lang="en", flags=()):
    write_reports(Path(), results, lang)
    Path("sheet.csv").write_bytes(as_csv(header, *rows, separator=";").encode("cp1252"))
    return export("moodle", "sheet.csv", *flags), rows_of(WORKSHEET)[1:]


@pytest.mark.parametrize(("lang", "header"), [("de", GERMAN), ("en", ENGLISH)])
def test_only_grade_comment_and_time_change(lang, header):
    row = participant(1, "Jörg Müller", lang=lang)
    run, _ = fill_in([result("Jörg Müller", 1, 75)], row, header=header)
    row[GRADE], row[COMMENT] = "7.5", "Automatic grading: «Score: 75 of 100.»"
    row[GRADED_AT] = "2025-12-02 10:37"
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


def test_rows_without_a_sure_score_are_not_in_the_file():
    rows = [
        participant(1, "Not Graded", feedback="Kept."),
        participant(2, "Absent", grade="3,00", submitted="-"),
        participant(3, "Locked", changeable="Nein"),
        participant(4, "Twice"),
    ]
    results = [result("Not Graded", 1, None), result("Locked", 3, 90), result("Stranger", 9, 90)]
    results += [result("Twice", 4, 10), result("Twice", 0, 90, lms=None)]
    run, filled = fill_in(results, *rows)
    assert (run.exit_code, filled, entries_of(FEEDBACK)) == (1, [], {})
    assert run.stderr.count("Left out: ") == 5
    assert "Not Graded_1: Not graded. work.zip is damaged" in run.stderr


def test_every_member_gets_the_groups_grade_and_page():
    rows = [participant(n, name, group="Füchse") for n, name in ((1, "Ada"), (2, "Bo_b"))]
    _, filled = fill_in([result("Füchse", 93, 80)], *rows, participant(93, "Cem"))
    assert [row[GRADE] for row in filled] == ["8", "8"]
    assert entries_of(FEEDBACK) == {"Füchse_93_assignsubmission_file_/report.html": "for Füchse_93"}


@pytest.mark.parametrize("worksheet", [[str(DATA / "moodle-team.csv")], []])
def test_group_feedback_has_the_downloads_own_numbers(worksheet):
    write_reports(Path(), graded("moodle-team.zip"))
    assert export("moodle", *worksheet).exit_code == 0
    assert entries_of(FEEDBACK) == {
        "Maze Runners_12_assignsubmission_file_/report.html": "for Maze Runners_12",
        "Wall Huggers_13_assignsubmission_file_/report.html": "for Wall Huggers_13",
    }


def test_an_old_moodle_gets_a_page_for_each_members_copy():
    write_reports(Path(), graded("moodle-team-per-member.zip"))
    assert export("moodle", str(DATA / "moodle-team-per-member.csv")).exit_code == 0
    assert [name.split("_")[1] for name in entries_of(FEEDBACK)] == ["11", "12", "14", "13"]


def test_a_mailed_hand_in_of_a_group_gets_its_grade_but_no_number_is_guessed_for_its_page():
    run, filled = fill_in([result("Füchse", 0, 80, lms=None)], participant(1, "A", group="Füchse"))
    assert (filled[0][GRADE], entries_of(FEEDBACK)) == ("8", {})
    assert "no address for a page of Füchse" in run.stdout


def test_a_plain_folder_is_matched_by_name():
    _, filled = fill_in([result("byron-ada", 0, 80, lms=None)], participant(1, "Ada Byron"))
    assert filled[0][GRADE] == "8"
    assert list(entries_of(FEEDBACK)) == ["Ada Byron_1_assignsubmission_file_/report.html"]


def test_a_tas_own_comment_survives_and_an_earlier_exports_is_replaced():
    stored = "a < b! Automatic grading: «Score: 10 of 100.» See me."
    _, (row,) = fill_in([result("Ada", 1, 72.5)], participant(1, "Ada", feedback=stored), lang="de")
    assert row[COMMENT] == "a &lt; b! See me. Automatische Bewertung: «Ergebnis: 72,5 von 100.»"


def test_the_comment_explains_a_penalty_and_keeps_the_reason_back():
    terms = Terms(20, message("course.late_by_mark"), reason="secret", comment="a<=b>")
    _, (row,) = fill_in([result("Ada", 1, 90, terms=terms)], participant(1, "Ada"))
    assert row[COMMENT] == (
        "Automatic grading: «Score: 72 of 100. The learning platform marks this hand-in as late. "
        "Mazes: 90 of 100. Late penalty of 20%: -18.<br>a&lt;&#61;b&gt;»"
    )


def test_a_name_like_a_formula_stays_text():
    _, filled = fill_in([result("=1+1", 1, 50)], participant(1, "=1+1"))
    assert [(row[1], row[GRADE]) for row in filled] == [("'=1+1", "5")]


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


def test_moodles_default_group_has_no_number_to_address():
    group = Origin(Lms.MOODLE, "", ("Standardgruppe_assignsubmission_file_",), is_group=True)
    write_reports(Path(), [result("Ada", 1, 50), result("Standardgruppe", "", 50, origin=group)])
    assert "no address for a page of Standardgruppe" in export("moodle").stdout
    assert list(entries_of(FEEDBACK)) == ["Ada_1_assignsubmission_file_/report.html"]


EARLIER = "Automatic grading: «Score: 33.33 of 100.»"


@pytest.mark.parametrize(
    ("grade", "feedback", "is_kept"),
    [
        ("9,00", "", True),
        ("0,00", "Copied.", True),
        ("9,00", EARLIER, True),
        ("3,33", EARLIER, False),
        ("3,33", "Automatische Bewertung: «Ergebnis: 4 von 12.»", False),
        ("5,00", "The same.", False),
        ("-1,00", "", False),
    ],
)
def test_a_grade_that_a_person_entered_is_kept_and_named(grade, feedback, is_kept):
    row = participant(1, "Ada", grade=grade, feedback=feedback)
    run, filled = fill_in([result("Ada", 1, 50)], row)
    assert (run.exit_code, len(filled), len(entries_of(FEEDBACK))) == (is_kept, *[not is_kept] * 2)
    assert (f"Ada (1) has the grade {grade}, which no export" in run.stderr) == is_kept
    run, filled = fill_in([result("Ada", 1, 50)], row, flags=["--replace-grades"])
    assert (run.exit_code, filled[0][GRADE], "It is replaced" in run.stdout) == (0, "5", is_kept)


def test_without_a_comment_the_record_tells_which_grades_are_ours():
    def again(score, grade):
        row = participant(1, "Ada", grade=grade)[:COMMENT]
        run, filled = fill_in([result("Ada", 1, score)], row, header=GERMAN[:COMMENT])
        return run.exit_code, [row[GRADE] for row in filled]

    assert again(79.99, "") == (0, ["7.999"])
    assert again(79.99, "8,00") == (0, [])
    assert again(90, "8,00") == (0, ["9"])
    assert again(95, "8,50") == (1, [])


def test_a_row_that_moodle_already_has_is_not_sent_again():
    hand_ins = [result("Ada", 1, 50, terms=Terms(comment="a<b\nc")), result("Bob", 2, 60)]
    stored = "Fine. Automatic grading: «Score: 50 of 100. a<bc»"
    rows = participant(1, "Ada", grade="5,00", feedback=stored), participant(2, "Bob")
    run, filled = fill_in(hand_ins, *rows)
    assert (run.exit_code, [row[1] for row in filled], len(entries_of(FEEDBACK))) == (0, ["Bob"], 2)


def test_the_time_of_grading_is_one_that_php_reads_and_never_later_than_the_sheet():
    rows = (
        participant(1, "Ada", graded="Mittwoch, 3. Dezember 2025, 09:05"),
        participant(2, "Bob"),
        participant(3, "Cem", grade="1,00", graded="Freitag, 5. Dezember 2025, 18:30"),
    )
    _, filled = fill_in([result("Ada", 1, 50), result("Bob", 2, 50)], *rows)
    assert [row[GRADED_AT] for row in filled] == ["2025-12-03 09:05", "2025-12-05 18:30"]


@pytest.mark.parametrize(
    ("ada_seen", "bob_seen", "is_stale"), [(1, 1, True), (3, 1, False), (1, 3, False)]
)
def test_a_fresh_worksheet_beside_an_old_download_is_a_doubt(ada_seen, bob_seen, is_stale):
    """Ada's time is 2 December. If Bob's sources are newer, hers were only submitted again."""
    fill_in([result("Ada", 1, 50), result("Bob", 2, 50)], participant(1, "Ada"))
    days = {"Ada_1": ada_seen, "Bob_2": bob_seen}
    seen = {name: f"2025-12-0{day}T09:00:00+01:00" for name, day in days.items()}
    made = Export(Path("reports"), read_results(Path("reports")), seen)
    fill(made, Path("sheet.csv"))
    assert ("later_submission" in made.doubts.codes["Ada_1"]) == is_stale


TWELVE = Scoring(points=12, round_to=0.5)


@pytest.mark.parametrize(("maximum", "grade"), [("12,00", "9"), ("24,00", "18")])
def test_the_grade_is_the_courses_points(maximum, grade):
    terms = Terms(
        criteria=(CriterionMark("style", 2, 1.5),), deductions=(Deduction("x", 1, "Magic"),)
    )
    ada = result("Ada", 1, 84, scoring=TWELVE, terms=terms)
    run, (row,) = fill_in([ada], participant(1, "Ada", maximum=maximum))
    assert (row[GRADE], "scaled to 24" in run.stdout) == (grade, maximum == "24,00")
    assert "«Score: 9 of 12. Mazes: 8.4 of 10. style: 1.5 of 2. Magic: -1.»" in row[COMMENT]


def test_an_unmarked_criterion_keeps_a_hand_in_back():
    ada = result("Ada", 1, 100, scoring=TWELVE, terms=Terms(criteria=(CriterionMark("style", 2),)))
    run, filled = fill_in([ada], participant(1, "Ada"))
    assert (run.exit_code, filled, entries_of(FEEDBACK)) == (1, [], {})
    assert "Ada_1: Incomplete. A criterion is not marked: style." in run.stderr


def test_a_bonus_is_capped_since_moodle_would_skip_the_row():
    ada = result("Ada", 1, 100, terms=Terms(adjust=5, reviewed=True))
    run, filled = fill_in([ada], participant(1, "Ada"))
    assert (filled[0][GRADE], "Moodle takes no more" in run.stdout) == ("10", True)


def test_each_member_gets_their_own_points_and_comment():
    members = (Member("Ada", "0123"), Member("Bob Lenz", "0124", adjust=-30, comment="Absent."))
    rows = [participant(n, name, group="Füchse") for n, name in ((1, "Ada"), (2, "Bob Lenz"))]
    _, filled = fill_in([result("Füchse", 93, 80, terms=Terms(members=members))], *rows)
    assert [(row[GRADE], "Absent." in row[COMMENT]) for row in filled] == [
        ("8", False),
        ("5", True),
    ]


def test_a_member_with_a_decision_who_cannot_be_found_keeps_the_group_back():
    members = (Member("Ada", "1"), Member("Robert", "0124", override=0))
    rows = [participant(n, name, group="Füchse") for n, name in ((1, "Ada"), (2, "Bob"))]
    run, filled = fill_in([result("Füchse", 93, 80, terms=Terms(members=members))], *rows)
    assert (run.exit_code, filled, "Robert has a decision" in run.stderr) == (1, [], True)


def test_a_partner_who_uploaded_nothing_gets_a_row_and_the_page():
    members = (Member("Ada", "1"), Member("Bob", "2", is_partner=True))
    rows = participant(1, "Ada"), participant(2, "Bob", submitted="-")
    _, filled = fill_in([result("Ada", 1, 80, terms=Terms(members=members))], *rows)
    assert [row[GRADE] for row in filled] == ["8", "8"]
    assert entries_of(FEEDBACK)["Bob_2_assignsubmission_file_/report.html"] == "for Ada_1"


def test_comments_arrive_whole_and_code_keeps_its_indentation():
    long = "word " * 600 + "end"
    on_a_line = LineComment("explorer.py", 7, long)
    terms = Terms(comment="Try:\nif x:\n    go()\n\t-1", line_comments=(on_a_line,))
    ada = [result("Ada", 1, 50, terms=terms)]
    _, (row,) = fill_in(ada, participant(1, "Ada"))
    indent = "\N{NO-BREAK SPACE}" * 4
    assert row[COMMENT].endswith(
        f"<br>Try:<br>if x:<br>{indent}go()<br>{indent}-1<br>explorer.py, line 7:<br>{long}»"
    )
    export("gradescope")
    output = json.loads(Path("reports/export/results.json").read_bytes())["output"]
    assert output.endswith(f"{terms.comment}\n\nexplorer.py, line 7:\n{long}")


def test_the_comment_names_the_leading_mistake_by_its_title():
    finding = Finding("crash", message("marking.text", text="It stopped in line 3."))
    _, (row,) = fill_in([result("Ada", 1, 0, findings=(finding,))], participant(1, "Ada"))
    assert row[COMMENT].endswith(f"<br>{finding_title('crash', 'en')}. It stopped in line 3.»")
