"""What the columns of rosters, Moodle worksheets and Canvas gradebooks are called."""

from enum import Enum

from grader.lms.sheets.spelling import squashed


class Column(Enum):
    ID = "id"
    STUDENT_ID = "student number"
    NAME = "name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    EMAIL = "email address"
    LOGIN = "login"
    GROUP = "group"
    SECTION = "section"
    STATUS = "status"
    SUBMITTED = "time of handing in"
    GRADE = "grade"
    MAXIMUM = "maximum grade"
    SCALE = "scale"
    CHANGEABLE = "lock on the grade"
    FEEDBACK = "feedback"


_TITLES = {
    Column.ID: "ID, Identifier, User ID",
    Column.STUDENT_ID: (
        "ID number, ID-Nummer, Student ID, Student number, SIS User ID, Matriculation number, "
        "Matrikelnummer, Matrikel-Nr., Matr.-Nr., Matrikel"
    ),
    Column.NAME: "Name, Full name, Vollständiger Name, Student, Student name",
    Column.FIRST_NAME: "First name, Given name, Vorname",
    Column.LAST_NAME: "Last name, Surname, Family name, Nachname, Familienname",
    Column.EMAIL: "Email, Email address, Mail, E-Mail-Adresse",
    Column.LOGIN: "Login, Username, SIS Login ID, Benutzername, Anmeldename",
    Column.GROUP: "Group, Team, Gruppe",
    Column.SECTION: "Section",
    Column.STATUS: "Status",
    Column.SUBMITTED: (
        "Submitted, Submitted at, Abgegeben, Abgabezeit, Last modified (submission), "
        "Zuletzt geändert (Abgabe)"
    ),
    Column.GRADE: "Grade, Bewertung",
    Column.MAXIMUM: "Maximum grade, Bestwertung",
    Column.SCALE: "Scale, Skala",
    Column.CHANGEABLE: "Grade can be changed, Bewertung kann geändert werden",
    Column.FEEDBACK: "Feedback comments, Feedback als Kommentar",
}


def _key(title: str) -> str:
    """Umlauts are left out, so that a title is known in any code page."""
    return squashed(title.encode("ascii", "ignore").decode())


_COLUMNS = {
    key: column
    for column, titles in _TITLES.items()
    for title in titles.split(", ")
    for key in (_key(title), squashed(title))
}


def column_of(title: str) -> Column | None:
    if len(title) > 100:
        return None
    return _COLUMNS.get(squashed(title)) or _COLUMNS.get(_key(title))
