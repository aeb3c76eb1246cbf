"""A small Moodle course, graded once. All students are invented."""

import pytest

from tests.course.courses import GERMAN, as_csv, participant
from tests.intake.packing import write_tree, zipped
from tests.reports.conftest import browser  # noqa: F401
from tests.support.course import Course
from tests.support.sheet import RING, TEE, python_text

MARKUP = '<img src=x onerror="alert(1)"> & {{ 7*7 }}'
CORRECT = python_text()
NO_COLON = CORRECT.replace("class Explorer:", "class Explorer")
GIVES_UP = python_text(before=f"assert maze.width() != {RING.width}")
CONFIG = """title = "Blatt 7"
[scoring]
points = 12
round_to = 0.5
[[criteria]]
name = "style"
points = 2
[course]
roster = "worksheet.csv"
deadline = "2025-12-02 23:59"
late_penalty_per_day = 10
[[groups]]
name = "trees"
weight = 1
mazes = ["tee.txt"]
[[groups]]
name = "loops"
weight = 1
mazes = ["ring.txt"]
"""
LATE = {
    "status": "Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät",
    "submitted": "Donnerstag, 4. Dezember 2025, 02:00",
}
WORKSHEET = as_csv(
    (*GERMAN, "Bewerter/in"),
    *(
        [*participant(number, name, maximum="12,00", **cells), tutor]
        for number, name, tutor, cells in (
            (11, "Ada Byron", "Kim", {}),
            (12, "Bob Stone", "Kim", {}),
            (13, "Cem Kaya", "Kim", LATE),
            (14, "Dora Lenz", "Lee", {"status": "Keine Abgabe", "submitted": "-"}),
            (15, f"Eve {MARKUP}", "Lee", {}),
            (16, "Jörg Müller", "Lee", {}),
            (17, "Łukasz Nowak", "Lee", {}),
        )
    ),
)
UPLOADS = {
    "Ada Byron_11": {"explorer.py": CORRECT + f"# {MARKUP}\n"},
    "Bob Stone_12": {"explorer.py": NO_COLON},
    "Cem Kaya_13": {"explorer.py": GIVES_UP},
    "Eve_15": {"explorer.py": GIVES_UP + "# Eve\n"},
    "Jörg Müller_16": {"explorer.py": CORRECT, "explorer (2).py": GIVES_UP + "# newer\n"},
    "Łukasz Nowak_17": {"work.zip": b"PK\3\4 cut short"},
}


def download(uploads):
    return zipped(
        {
            f"{student}_assignsubmission_file/{name}": content
            for student, files in uploads.items()
            for name, content in files.items()
        }
    )


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    files = {"grade.toml": CONFIG, "tee.txt": TEE.text, "ring.txt": RING.text}
    files |= {"worksheet.csv": WORKSHEET, "download.zip": download(UPLOADS)}
    course = Course(write_tree(tmp_path_factory.mktemp("review"), files))
    course.grade_here("download.zip")
    return course


@pytest.fixture
def course(graded_once, tmp_path):
    return graded_once.copy_to(tmp_path / "course")
