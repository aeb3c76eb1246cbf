"""Whole courses with corrected copies and mailed versions, through the `grade` command."""

import shutil
from pathlib import Path

from tests.course.in_process import call
from tests.support.course import Course

CASES = Path(__file__).parents[2] / "data/courses"
GRETA = "Greta Lenz_102"


def graded(case, tmp_path):
    course = Course(CASES / case).copy_to(tmp_path / case)
    call(course.folder, "dl", "--jobs=1")
    return course


def test_a_reviewed_copy_with_conflict_markers_is_flagged_with_that_cause(tmp_path):
    looks = graded("conflict-copy", tmp_path).results()[GRETA]["needs_a_look"]
    assert looks == [
        "Its corrected copy holds git's conflict markers. Resolve the conflict in explorer.py."
    ]


def test_a_backup_in_the_corrected_copy_is_not_graded(tmp_path):
    greta = graded("copy-namesake", tmp_path).results()[GRETA]
    assert (greta["points"], greta["needs_a_look"]) == (12, [])


def test_an_absentees_mail_is_graded_compared_and_exported(tmp_path):
    course = graded("copy-namesake", tmp_path)
    mail = course.folder / "mailed/Wanda Stone/2026-01-13"
    shutil.copytree(course.folder / "dl/Ada Byron_101_assignsubmission_file", mail)
    (mail / "essay.pdf").write_bytes(b"%PDF")
    assert "mailed" in call(course.folder, "export", "moodle", "worksheet.csv", status=2).stderr

    call(course.folder, "dl", "--jobs=1")
    wanda = course.results()["Wanda Stone"]
    assert (wanda["points"], wanda["late_penalty"], wanda["needs_a_look"]) == (10, 15, [])
    page, tas = ((course.out / wanda[key]).read_text("utf-8") for key in ("report", "ta_report"))
    assert "that you sent by mail" in page
    assert ("made these changes" in page, "essay.pdf" in page) == (False, False)
    assert "essay.pdf" in tas

    call(course.folder, "export", "moodle", "worksheet.csv")
    (sheet,) = course.out.rglob("moodle*.csv")
    assert "Wanda Stone,wanda@example.org,No submission,10" in sheet.read_text("utf-8")
