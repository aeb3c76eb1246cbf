"""Deadline, late penalty and extensions."""

from datetime import datetime

import pytest

from grader.config.times import parse_time
from grader.errors import InputError
from grader.model.hand_in import Lms
from tests.course.courses import GERMAN, as_csv, decide, downloaded, flag_keys, participant, plain
from tests.lms.cases import download, sheet

PENALTIES = "late_penalty = 10\nlate_penalty_per_day = 5\n"
BERLIN = 'timezone = "Europe/Berlin"\n'
EXTENSION = '[[override]]\nid = "ada"\nreason = "ill"\nextension = "{}"\n'


def by_time(folder, submitted, course, **files):
    roster = as_csv(("login", "submitted"), ("ada", submitted))
    return decide(folder, [plain("ada")], PENALTIES + course, roster=roster, **files).terms["ada"]


def in_moodle(folder, status, course="", **files):
    """Ada handed in on 2 December 2025 at 10:37."""
    sheet = as_csv(GERMAN, participant(1, "Ada", status=status))
    hand_ins = [downloaded("Ada", 1)]
    return decide(folder, hand_ins, PENALTIES + course, roster=sheet, **files).terms["Ada_1"]


@pytest.mark.parametrize(
    "text",
    [
        *("Dienstag, 23. Dezember 2025, 22:37", "Tuesday, 23 December 2025, 10:37 PM"),
        *("Tuesday, December 23, 2025, 10:37\u202fpm", "23. Dez. 2025 um 22:37 Uhr"),
        *("2025-12-23 22:37", "2025-12-23T22:37:00", "23.12.25 22:37", "12/23/2025 10:37 PM"),
        "23/12/2025 22:37",
    ],
)
def test_the_spellings_of_a_time(text):
    assert parse_time(text) == datetime(2025, 12, 23, 22, 37)


def test_midnight_and_noon():
    assert [parse_time(f"1 März 2026, 12:05 {half}").hour for half in ("AM", "PM")] == [0, 12]


@pytest.mark.parametrize(
    ("submitted", "penalty"),
    [
        ("2026-01-12 23:59:59", 0),
        ("2026-01-12", 0),
        ("2026-01-13 00:00", 15),
        ("2026-01-13 23:59", 15),
        ("2026-01-14 00:00", 20),
        ("2026-03-01 00:00", 100),
    ],
)
@pytest.mark.parametrize("deadline", ['"2026-01-12 23:59"', "2026-01-12", "2026-01-12T23:59:00"])
def test_each_day_begun_is_charged(tmp_path, deadline, submitted, penalty):
    terms = by_time(tmp_path, submitted, f"deadline = {deadline}")
    assert (terms.late_penalty, bool(terms.late_note), terms.flags) == (penalty, penalty > 0, ())


@pytest.mark.parametrize(
    ("course", "submitted", "penalty"),
    [
        (BERLIN + 'deadline = "2026-01-12 23:59"', "2026-01-12T22:59Z", 0),
        (BERLIN + 'deadline = "2026-01-12 23:59"', "2026-01-12T23:00Z", 15),
        (BERLIN + 'deadline = "2026-07-12 23:59"', "2026-07-12T22:00Z", 15),
        (BERLIN + "deadline = 2026-01-12T23:59:00-12:00", "2026-01-13 12:59", 0),
        ("deadline = 2026-01-12T23:59:00+01:00", "2026-01-12 18:00 -05:00", 15),
        # The day on which clocks go back has 25 hours, and is still one day.
        (BERLIN + 'deadline = "2026-10-24 23:59"', "2026-10-25 23:59", 15),
    ],
)
def test_time_zones(tmp_path, course, submitted, penalty):
    assert by_time(tmp_path, submitted, course).late_penalty == penalty


@pytest.mark.parametrize(
    ("course", "submitted", "cause"),
    [
        ("deadline = 2026-01-12", "2026-01-12T23:00Z", "Set course.timezone"),
        ("deadline = 2026-01-12", "01/02/2026 10:00", "line 2: .* day or the month first"),
        ("deadline = 2026-01-12", "gestern", "line 2: `gestern` is not a date"),
        ('deadline = "2026-02-30 12:00"', "", "grade.toml: course: deadline .* does not exist"),
        ("deadline = 23:59:00", "", "deadline `23:59:00` is not a date"),
        ('timezone = "Berlin"', "", "timezone `Berlin` is unknown"),
    ],
)
def test_an_unclear_time_is_an_error(tmp_path, course, submitted, cause):
    with pytest.raises(InputError, match=cause):
        by_time(tmp_path, submitted, course)


def test_a_fraction_is_not_taken_for_a_percentage(tmp_path):
    with pytest.raises(InputError, match=r"Did you mean 20\?"):
        decide(tmp_path, [], "late_penalty = 0.2")


@pytest.mark.parametrize(("until", "penalty"), [("2026-01-15", 0), ("2026-01-14 12:00", 15)])
def test_an_extension_moves_the_deadline(tmp_path, until, penalty):
    overrides = EXTENSION.format(until)
    terms = by_time(tmp_path, "2026-01-15 09:00", "deadline = 2026-01-12", overrides=overrides)
    assert terms.late_penalty == penalty


@pytest.mark.parametrize(
    ("status", "penalty"),
    [
        ("Zur Bewertung abgegeben", 0),
        ("Submitted for grading - 2 hours late", 15),
        ("Submitted for grading - 1 day 2 hours late - Graded", 20),
        ("Zur Bewertung abgegeben - 3 Tage 10 Stunden zu spät", 30),
        ("Zur Bewertung abgegeben - 23 Stunden 59 Minuten zu spät", 15),
        ("Submitted for grading - 5 secs late", 15),
        ("Zur Bewertung abgegeben - 2 Stunden zu spÃ¤t", 15),
    ],
)
def test_without_a_deadline_moodles_mark_counts(tmp_path, status, penalty):
    assert in_moodle(tmp_path, status).late_penalty == penalty


def test_the_configs_deadline_outranks_moodles_mark(tmp_path):
    assert in_moodle(tmp_path, "x - 2 hours late", "deadline = 2025-12-02").late_penalty == 0


@pytest.mark.parametrize(
    "status",
    [
        "Submitted for grading - Extension granted until: Friday, 5 December 2025, 12:00 AM",
        "Zur Bewertung abgegeben - Abgabeende verlängert bis: Freitag, 5. Dezember 2025, 00:00 - ",
    ],
)
def test_an_extension_granted_in_moodle_counts(tmp_path, status):
    assert in_moodle(tmp_path, status, "deadline = 2025-11-30").late_penalty == 0


@pytest.mark.parametrize("deadline", ['deadline = "2026-01-12 23:59"', ""])
def test_a_students_own_due_date_in_the_worksheet_counts(tmp_path, deadline):
    hand_ins, roster = list(download("moodle.zip").values()), sheet("moodle-override.csv")
    terms = decide(
        tmp_path, hand_ins, f"late_penalty_per_day = 10\n{deadline}", roster=roster
    ).terms
    assert [(each.late_penalty, each.flags) for each in terms.values()] == [(0, ()), (20, ())]


@pytest.mark.parametrize(
    ("deadline", "dues", "penalties"),
    [
        ("2025-12-02 12:00", ["2. Dezember 2025, 12:00", "1. Dezember 2025, 12:00"], [0, 15]),
        # The config allows two hours more than Moodle, which shows the column for one override.
        ("2025-12-02 12:00", [*["2.12.2025 10:00"] * 2, "30.11.2025 12:00"], [0, 0, 20]),
        ("2025-12-01 12:00", ["", "5.12.2025 12:00"], [15, 0]),
    ],
)
def test_an_override_may_be_earlier_too(tmp_path, deadline, dues, penalties):
    rows = [[*participant(number, "Ada"), due] for number, due in enumerate(dues)]
    roster = as_csv((*GERMAN, "Fälligkeitsdatum"), *rows)
    hand_ins = [downloaded("Ada", number) for number in range(len(dues))]
    terms = decide(tmp_path, hand_ins, f'{PENALTIES}deadline = "{deadline}"', roster=roster).terms
    assert [each.late_penalty for each in terms.values()] == penalties


def test_a_penalty_that_moodle_does_not_confirm_is_flagged(tmp_path):
    terms = in_moodle(tmp_path, "Zur Bewertung abgegeben", "deadline = 2025-12-01")
    assert (terms.late_penalty, flag_keys(terms)) == (15, ["late_but_unmarked"])
    assert terms.late_note.text("en") == (
        "Handed in on 2025-12-02 10:37, on day 1 after the deadline of 2025-12-01 23:59."
    )


@pytest.mark.parametrize("lms", [Lms.CANVAS, Lms.ILIAS])
@pytest.mark.parametrize(
    ("course", "overrides", "penalty", "flags"),
    [
        ("late_penalty = 10", "", 10, []),
        (PENALTIES, "", 15, ["days_unknown"]),
        (PENALTIES, EXTENSION.format("2026-01-15"), 0, ["extension_unchecked"]),
        (PENALTIES, EXTENSION.format("2026-01-15") + "late_penalty = 25", 25, []),
    ],
)
def test_a_late_mark_without_a_time(tmp_path, lms, course, overrides, penalty, flags):
    hand_ins = [downloaded("ada", 1, lms, marked_late=True), downloaded("bob", 2, lms)]
    decisions = decide(tmp_path, hand_ins, course, overrides=overrides)
    ada, bob = decisions.terms.values()
    assert (ada.late_penalty, flag_keys(ada), bob.late_penalty) == (penalty, flags, 0)
    assert decisions.notices == ()


def test_the_time_of_handing_in_is_kept_on_the_courses_clock(tmp_path):
    roster = "id,submitted\nada,2026-01-12T10:00:00Z\n"
    decisions = decide(tmp_path, [plain("ada")], 'timezone = "Europe/Berlin"', roster=roster)
    assert decisions.terms["ada"].submitted == "2026-01-12T11:00:00"


def test_a_deadline_that_cannot_be_checked_is_noticed(tmp_path):
    hand_ins = [plain("ada"), downloaded("Bob", 2)]
    decisions = decide(tmp_path, hand_ins, PENALTIES + "deadline = 2001-01-01")
    assert [terms.late_penalty for terms in decisions.terms.values()] == [0, 0]
    assert "no late penalty, for ada, Bob_2." in str(decisions.notices[0])
