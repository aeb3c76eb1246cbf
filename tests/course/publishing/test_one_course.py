"""Whoever grades a course, and from whichever folder, uses its config and its seed."""

import shutil

import pytest

from tests.course.in_process import call, grade
from tests.course.publishing.conftest import ADA, BOB, folder
from tests.support.course import half_right

OTHER = "a tutor's own seed, long enough"


@pytest.mark.parametrize(
    ("where", "path"),
    [("..", "course/submissions"), ("submissions", "."), ("other", "../submissions")],
)
def test_a_config_beside_the_hand_ins_is_not_passed_over(course, where, path):
    course.write("other/grade.toml", "")
    said = call(course.folder / where, path, "--out=elsewhere", status=2).stderr
    assert f"{course.folder / 'grade.toml'}: lies beside the hand-ins" in said
    assert not (course.folder / where / "elsewhere").exists()


def test_a_config_that_is_named_is_used(course):
    course.write("submissions/grade.toml", "")
    grade(course, status=2)
    grade(course, "--config=grade.toml")


@pytest.mark.parametrize("witness", ["seed-check.toml", "store.sqlite"])
def test_another_seed_stops_the_run_until_it_is_made_the_courses(course, witness):
    """A clone has only the first, and a course of an earlier release only the second."""
    if witness == "store.sqlite":
        (course.folder / "seed-check.toml").unlink()
    else:
        shutil.rmtree(course.out)
    course.write("secret.seed", OTHER)
    for _ in range(2):
        assert f"{witness} records for this course" in grade(course, status=2).stderr
    call(course.folder, "init", ".", "--new-seed")
    grade(course)
    assert OTHER not in (course.folder / "seed-check.toml").read_text()


@pytest.mark.parametrize("is_recorded", [True, False])
def test_init_draws_no_second_seed_in_a_clone(tmp_path, is_recorded):
    call(tmp_path, "init", ".")
    (tmp_path / "secret.seed").unlink()
    if not is_recorded:
        (tmp_path / "seed-check.toml").unlink()
    assert "copy secret.seed from whoever" in call(tmp_path, "init", ".").stdout
    assert not (tmp_path / "secret.seed").exists()
    call(tmp_path, "init", ".", "--new-seed")
    assert (tmp_path / "secret.seed").exists()


def test_what_changed_is_told_in_points(course):
    course.configure('[scoring]\npoints = 12\n[[criteria]]\nname = "style"\npoints = 4')
    course.override(BOB, "criteria = { style = 3 }")
    grade(course)
    course.edit("grade.toml", "points = 4", "points = 6")
    assert f"regressed: {BOB} (11 -> 9)\n" in grade(course).stdout
    assert "| 11 | 9 |" in (course.out / "changes.md").read_text("utf-8")
    assert "11 → 9" in (course.out / "index.html").read_text("utf-8")


def test_a_course_without_a_pass_mark_passes_and_fails_nobody(course):
    course.configure("[scoring]\npass_mark = 0")
    said = grade(course).stdout + (course.out / "changes.md").read_text("utf-8")
    assert "pass" not in said.lower()
    assert {each["passed"] for each in course.results().values()} == {None}
    assert 'failures="0"' in (course.out / "junit.xml").read_text("utf-8")
    for page in ("index.html", course.results()[ADA]["report"]):
        text = (course.out / page).read_text("utf-8")
        assert ("Pass mark" in text, "Not passed" in text, ">Passed<dd" in text) == (False,) * 3


def test_new_sources_with_the_old_time_are_flagged_until_that_is_settled(course):
    def codes():
        grade(course)
        return course.results()[BOB]["look_codes"]

    (course.folder / "overrides.toml").unlink()
    course.edit("people.csv", "s102,2026-01-10", "s102,2026-01-11")
    assert codes() == []
    course.hand_in(folder(BOB), half_right())
    assert codes() == codes() == ["same_time"]
    course.edit("people.csv", "s102,2026-01-11", "s102,2026-01-12")
    assert codes() == []
    course.edit("people.csv", "s102,2026-01-12", "s102,2026-01-11")
    course.override(BOB, "reviewed = true")
    assert codes() == []


def test_an_id_in_another_letter_case_keeps_its_history(course):
    course.hand_in("inaroth", half_right())
    grade(course)
    (course.folder / "submissions/inaroth").rename(course.folder / "submissions/InaRoth")
    assert "no change" in grade(course).stdout


def test_the_index_links_to_the_similarity_page_before_and_after_it_is_made(course):
    page = course.out / "similarity.html"
    assert 'href="similarity.html"' in (course.out / "index.html").read_text("utf-8")
    assert "grade similarity" in page.read_text("utf-8")
    call(course.folder, "similarity", "submissions")
    made = page.read_bytes()
    grade(course)
    assert (page.read_bytes(), b"Bob Invented" in made) == (made, True)
