"""What all exports share: reading the output folder, and telling the TA."""

from pathlib import Path

import pytest

from grader.errors import InputError
from grader.messages import message
from grader.model.terms import Terms
from tests.lms.exports.outputs import export, result, write_reports

RESULTS = Path("reports/results.json")


def test_before_any_grading():
    with pytest.raises(InputError, match="Run `grade PATH` first"):
        export("ilias")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "needs a newer maze-grader"),
        ('"score": 50', '"score": 500', "not as `grade` writes it"),
        ("{", "", "not as `grade` writes it"),
        ("students/Ada_1.html", "ta-only/Ada_1.ta-only.html", "not a student's page"),
        ("students/Ada_1.html", "students/../ta-only/Ada_1.ta-only.html", "not a student's page"),
        ("students/Ada_1.html", "students/gone.html", "cannot be read"),
    ],
)
def test_a_changed_output_folder_is_refused(old, new, cause):
    write_reports(Path(), [result("Ada", 1, 50)])
    RESULTS.write_text(RESULTS.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        export("moodle")


@pytest.mark.parametrize("lms", ["moodle", "ilias", "canvas"])
def test_hand_ins_from_elsewhere_cannot_be_addressed(lms):
    write_reports(Path(), [result("ada", 0, 50, lms=None)])
    with pytest.raises(InputError, match="not a download from this LMS"):
        export(lms)


def test_the_results_are_never_overwritten():
    write_reports(Path(), [result("Ada", 1, 50)])
    before = RESULTS.read_bytes()
    with pytest.raises(InputError, match="Choose another --out"):
        export("gradescope", "--out", "reports")
    assert RESULTS.read_bytes() == before


def test_notices_and_doubts_are_named():
    terms = Terms(flags=(message("course.draft"),))
    write_reports(Path(), [result("Ada", 1, 50, terms=terms)], notices=("No \x1b[2Jmatch.",))
    assert export("moodle").stderr.splitlines()[:2] == [
        r"Notice: No \x1b[2Jmatch.",
        "Held back: Ada_1 [draft]: In Moodle it is a draft that was never submitted.",
    ]
