"""Course folders and LMS sheets for tests. All students here are invented."""

import csv
import io

from grader.config.load import load_config
from grader.course.terms import Decider
from grader.model.hand_in import HandIn, Lms, Origin, SourceFile

GERMAN = (
    *("ID", "Vollständiger Name", "E-Mail-Adresse", "Status", "Gruppe", "Bewertung", "Bestwertung"),
    *("Bewertung kann geändert werden", "Zuletzt geändert (Abgabe)"),
    *("Zuletzt geändert (Bewertung)", "Feedback als Kommentar"),
)
ENGLISH = (
    *("Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade"),
    *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
    "Feedback comments",
)


def participant(number, name, *, lang="de", **cells):
    german = lang == "de"
    defaults = {
        "id": f"Teilnehmer/in{number}" if german else f"Participant {number}",
        "name": name,
        "email": f"s{number}@example.org",
        "status": "Zur Bewertung abgegeben" if german else "Submitted for grading",
        "group": "",
        "grade": "",
        "maximum": "10,00" if german else "10.00",
        "changeable": "Ja" if german else "Yes",
        "submitted": "Dienstag, 2. Dezember 2025, 10:37"
        if german
        else "Tuesday, 2 December 2025, 10:37 AM",
        "graded": "-",
        "feedback": "",
    }
    return list((defaults | cells).values())


def as_csv(*rows, separator=","):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows(rows)
    return table.getvalue()


def plain(hand_in_id, text=""):
    return HandIn(hand_in_id, (SourceFile("explorer.py", text),))


def downloaded(name, number, lms=Lms.MOODLE, **origin):
    return HandIn(f"{name}_{number}", (), name, Origin(lms, str(number), **origin))


def decide(folder, hand_ins, course="", *, roster=None, overrides=None, seen=None):
    if roster is not None:
        (folder / "roster.csv").write_text(roster, "utf-8", newline="")
        course = f'roster = "roster.csv"\n{course}'
    if overrides is not None:
        (folder / "overrides.toml").write_text(overrides, "utf-8")
    (folder / "grade.toml").write_text(f"[course]\n{course}\n", "utf-8")
    if seen is None:  # As after a run on these very sources.
        seen = {f"last {each.id}": each.digest[:12] for each in hand_ins}
    return Decider(load_config(folder / "grade.toml"), hand_ins, seen).decide()


def flag_keys(terms):
    return [flag.key.partition(".")[2] for flag in terms.flags]
