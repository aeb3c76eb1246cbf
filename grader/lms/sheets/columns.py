"""What the columns of any list of students are called. An LMS names its own beside its sheet."""

from grader.lms.sheets.spelling import squashed


class Column:
    def __init__(self, meaning: str, titles: str, *, first_wins: bool = False) -> None:
        """Two columns of one meaning are an error, unless no grade rests on them: `first_wins`."""
        self.meaning, self.first_wins = meaning, first_wins
        self.keys = {key for title in titles.split(", ") for key in title_keys(title)}


def title_keys(title: str) -> set[str]:
    """One key leaves the umlauts out, so that a title is known in any code page."""
    forms = (title, title.encode("ascii", "ignore").decode())
    return set(map(squashed, forms)) if len(title) <= 100 else set()


ID = Column("id", "ID, Identifier, User ID")
STUDENT_ID = Column(
    "student number",
    "ID number, ID-Nummer, Student ID, Student number, SIS User ID, Matriculation number, "
    "Matrikelnummer, Matrikel-Nr., Matr.-Nr., Matrikel",
)
NAME = Column("name", "Name, Full name, Vollständiger Name, Student, Student name")
FIRST_NAME = Column("first name", "First name, Given name, Vorname")
LAST_NAME = Column("last name", "Last name, Surname, Family name, Nachname, Familienname")
EMAIL = Column("email address", "Email, Email address, Mail, E-Mail-Adresse")
LOGIN = Column("login", "Login, Username, SIS Login ID, Benutzername, Anmeldename")
GROUP = Column("group", "Group, Team, Gruppe")
GITHUB = Column("GitHub name", "GitHub username, GitHub")
GITHUB_TEAM = Column("GitHub Classroom team", "Group name", first_wins=True)
TUTOR = Column(
    "tutor", "Tutor, Tutorin, Tutor/in, Marker, Grader, TA, Korrektor, Bewerter/in", first_wins=True
)
SUBMITTED = Column(
    "time of handing in",
    "Submitted, Submitted at, Abgegeben, Abgabezeit, Last modified (submission), "
    "Zuletzt geändert (Abgabe)",
)
DUE = Column("due date", "Due date, Fälligkeitsdatum")
NAMING = (ID, STUDENT_ID, NAME, LAST_NAME, EMAIL, LOGIN)
COMMON = (*NAMING, FIRST_NAME, GROUP, SUBMITTED)
