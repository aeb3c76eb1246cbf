"""Rosters and worksheets, as people save them."""

import unicodedata

import pytest

from grader.errors import InputError
from grader.lms.sheets.roster import read_roster
from grader.model.hand_in import Lms
from tests.course.courses import ENGLISH, GERMAN, as_csv, participant
from tests.lms.cases import DATA

ROWS = (GERMAN, participant(4711, "Jörg Müller"), participant(4712, "Ada O'Neill, Jr."))
CLEAN = as_csv(*ROWS)
SAVED_AS = {
    "moodle": CLEAN.encode("utf-8-sig"),
    "excel": as_csv(*ROWS, separator=";").encode("cp1252"),
    "unicode text": as_csv(*ROWS, separator="\t").encode("utf-16"),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "old mac": CLEAN.replace("\r\n", "\r").encode(),
    "upper case": as_csv([title.upper() for title in GERMAN], *ROWS[1:]).encode(),
    "empty rows": as_csv([], GERMAN, [""] * 11, ROWS[1], [], ROWS[2], [""] * 11).encode(),
    "title": f'Blatt 7; "Irrgarten, Gruppe A\nName\n\n{CLEAN}'.encode(),
    "sep line": f"sep=;\n{as_csv(*ROWS, separator=';')}".encode(),
    "spare columns": as_csv(*(["", *row, "", ""] for row in ROWS)).encode(),
    "pasted twice": (CLEAN + CLEAN).encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "list.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path)

    return read


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_worksheet_reads_the_same_however_it_was_saved(read, form):
    roster = read(SAVED_AS[form])
    assert roster.lms is Lms.MOODLE
    assert [(each.number, each.name, each.submitted) for each in roster.people] == [
        ("4711", "Jörg Müller", "Dienstag, 2. Dezember 2025, 10:37"),
        ("4712", "Ada O'Neill, Jr.", "Dienstag, 2. Dezember 2025, 10:37"),
    ]


def test_the_english_worksheet(read):
    (person,) = read(as_csv(ENGLISH, participant(7, "Ada Byron", lang="en", submitted="-"))).people
    assert (person.number, person.name, person.submitted) == ("7", "Ada Byron", "")


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n123,Ada Byron",
        "Matrikelnummer;Vorname;Nachname\n123;Ada;Byron",
        "Name;Vorname;Matr.-Nr.\nByron;Ada;123,0",
        "first_name | last_name | Student ID | Room\nAda | Byron | 123 | 7",
        "Name,First name,Login\nAda Byron,Ada,123",
    ],
)
def test_a_list_of_ones_own(read, text):
    roster = read(text)
    assert (roster.lms, [each.label for each in roster.people]) == (None, ["Ada Byron (123)"])


@pytest.mark.parametrize("name", ["roster.xlsx", "roster.ods"])
def test_a_workbook(name):
    assert [(each.label, each.submitted) for each in read_roster(DATA / name).people] == [
        ("Jörg Müller (471100000123)", "2026-01-12 23:04:00"),
        ("Ada Byron (0124)", ""),
    ]


@pytest.mark.parametrize("title", ["Tutor", "Marker", "Bewerter/in"])
def test_the_tutor(read, title):
    assert read(f"name,{title},Korrektor\nAda,Kim,Lou").people[0].tutor == "Kim"


def test_a_canvas_gradebook_has_rows_that_are_nobody(read):
    roster = read(
        "Student,ID,SIS Login ID,Section,Maze (5)\n,,,,Manual Posting\n"
        '    Points Possible,,,,20.00\n"Byron, Ada",77,ada,A,\n'
    )
    assert (roster.lms, [each.number for each in roster.people]) == (Lms.CANVAS, ["77"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("Ada Byron,123\n", "no header row"),
        ("id,name\n", "lists nobody"),
        (b"PK\3\4...", "Save the table as CSV"),
        pytest.param((DATA / "moodle.zip").read_bytes(), "as a workbook", id="a download"),
        pytest.param((DATA / "roster-far-cell.xlsx").read_bytes(), "as a workbook", id="far cell"),
        ("id,name\n1,Byron, Ada\n", "line 2: has more cells"),
        ('id,name\n1,"Ada\n2,Bob\n', "line 2: a cell's double quotes"),
        ("id,name\n1,Ada\n\n1,Bob\n", "line 4: `1` is the id of line 2 too"),
        ("id,name,Full name\n1,Ada,Bob\n", "`name` and `Full name` both give the name"),
        ("id,name\n4.71E+11,Ada\n", "line 2: a spreadsheet has rounded"),
        (CLEAN + "Summe,,\n", "line 4: `Summe` is not an identifier"),
        pytest.param("id\n" + "1\n" * 50_001, "limit of 50,000 rows", id="long"),
    ],
)
def test_what_is_unclear_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=f"list.csv.*{cause}"):
        read(content)
