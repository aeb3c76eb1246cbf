"""An export gets only results that are current, and what it sends out is kept."""

import csv
import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from decimal import Decimal

import pytest

from grader.course.publishing.exporting import open_publication
from grader.errors import InputError
from grader.lms.moodle.export import fill
from tests.course.courses import GERMAN, as_csv, participant
from tests.course.in_process import grade
from tests.course.publishing.conftest import ADA, BOB, CEM, folder
from tests.support.course import Course, correct, half_right
from tests.support.sheet import HOOK, TEE


def warnings_of(out, **options):
    with open_publication(out, **options) as publication:
        return publication.warnings


def remove(name):
    return lambda course: (course.folder / name).unlink()


CHANGES = {
    "the decision file overrides.toml has changed": lambda c: c.override(BOB, "score = 5"),
    "the decision file overrides.toml is gone": remove("overrides.toml"),
    "the decision file marking/ada.toml is new": lambda c: c.write("marking/ada.toml", ""),
    "the decision file corrections/a/b.py is new": lambda c: c.write("corrections/a/b.py", ""),
    "the config grade.toml has changed": lambda c: c.configure("[reports]\nrelease_hidden = true"),
    "the config grade.toml is gone": remove("grade.toml"),
    "the roster people.csv has changed": lambda c: c.edit("people.csv", "01-13", "01-11"),
    "the maze file mazes/tee.txt has changed": lambda c: c.write("mazes/tee.txt", HOOK.text),
    "the maze file mazes/ring.txt is gone": remove("mazes/ring.txt"),
    "the secret seed has changed": lambda c: c.write("secret.seed", "another seed of some length"),
    "the secret seed is gone": remove("secret.seed"),
    f"the hand-in {ADA} has changed": lambda c: c.hand_in(folder(ADA), correct()),
    f"the hand-in {BOB} is gone": lambda c: c.withdraw(folder(BOB)),
    "the hand-in Dan Invented_104 is new": lambda c: c.hand_in(folder("Dan Invented_104"), ""),
    "the hand-ins are gone": lambda c: shutil.rmtree(c.folder / "submissions"),
    "the report results.json is not": lambda c: c.edit("reports/results.json", "80", "81"),
}


@pytest.mark.parametrize(("named", "change"), CHANGES.items(), ids=CHANGES)
def test_a_change_is_refused_and_named(course, named, change):
    change(course)
    with pytest.raises(InputError, match=rf"out of date: {named}[^;]*\. Grade again"):
        warnings_of(course.out)
    assert named in warnings_of(course.out, anyway=True)[0]


def test_new_file_times_line_ends_and_clutter_are_no_change(course):
    for name in ("grade.toml", "overrides.toml", "mazes/tee.txt"):
        path = course.folder / name
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    course.write("marking/.DS_Store", "")
    assert warnings_of(course.out) == ()


def test_the_seed_may_move_into_the_environment(course, monkeypatch):
    monkeypatch.setenv("MAZE_GRADER_SEED", (course.folder / "secret.seed").read_text())
    (course.folder / "secret.seed").unlink()
    assert warnings_of(course.out) == ()


def test_reports_that_were_moved_alone_still_know_their_course(course, tmp_path):
    course.grade_here()
    moved = shutil.move(course.out, tmp_path / "elsewhere")
    assert warnings_of(moved) == ()
    course.override(BOB, "score = 5")
    assert "overrides.toml has changed" in warnings_of(moved, anyway=True)[0]


def test_a_config_or_maze_that_appears_is_a_change(tmp_path):
    course = Course.create(tmp_path, ada=correct())
    (course.folder / "grade.toml").unlink()
    course.grade_here(mazes=course.folder / "mazes")
    course.write("grade.toml", "")
    course.write("mazes/more.txt", TEE.text)
    [warning] = warnings_of(course.out, anyway=True)
    assert "the config grade.toml is new; the maze file mazes/more.txt is new." in warning


def test_results_without_a_record_may_be_out_of_date(course):
    course.store.unlink()
    with pytest.raises(InputError, match="may be out of date"):
        warnings_of(course.out)
    assert "may be out of date" in warnings_of(course.out, accept=["out_of_date"])[0]


def export(course):
    with open_publication(course.out, anyway=True) as publication:
        made = publication.begin("moodle")
        for each in made.graded:
            made.send(each, each.id[-3:], f"{each.points:g}")
        return publication.finish("moodle", made, course.out / "export")


def test_each_export_keeps_the_grades_and_pages_that_went_out(course):
    page = course.results()[ADA]["report"]
    first_page, first = (course.out / page).read_bytes(), export(course)
    course.hand_in(folder(ADA), correct())
    course.grade_here()
    second = export(course)
    for path, points, content in (
        (first, 66.67, first_page),
        (second, 100, (course.out / page).read_bytes()),
    ):
        with zipfile.ZipFile(path) as kept:
            assert kept.read(page) == content
            rows = list(csv.DictReader(io.StringIO(kept.read("sent.csv").decode())))
            assert (rows[0]["id"], float(rows[0]["points"])) == (ADA, points)
            assert json.loads(kept.read("results.json"))["submissions"][0]["points"] == points
    with open_publication(course.out) as publication:
        moodle, canvas = map(publication.begin, ("moodle", "canvas"))
    assert [each.grade for each in moodle.sent_before["101"]] == [Decimal("66.67"), 100]
    assert canvas.sent_before == {}
    assert moodle.first_seen.keys() == {ADA, BOB, CEM}


def test_a_regrade_names_who_would_get_less_until_the_grade_is_kept(course):
    export(course)
    course.hand_in(folder(BOB), half_right())
    said = grade(course).stdout
    assert f"Below the published grade: {BOB} (100 -> 66.67)\n" in said
    assert "Below the published grade (1)" in (course.out / "changes.md").read_text("utf-8")
    assert course.results()[BOB]["published_points"] == 100
    course.override(BOB, "at_least = 100")
    assert not any(result.is_below_published for result in course.grade_here().results)


@pytest.mark.parametrize(
    ("zone", "graded", "is_stale"),
    [
        ("Europe/Berlin", "2026-01-10T11:30:00+00:00", False),
        ("Europe/Berlin", "2026-01-10T10:30:00+00:00", True),
        ("America/Chicago", "2026-01-10T17:30:00+00:00", True),
    ],
)
def test_a_later_submission_is_told_on_the_courses_clock(course, zone, graded, is_stale):
    """The machine that graded is on UTC. The worksheet says noon, in the course's zone."""
    course.edit("grade.toml", "[course]", f'[course]\ntimezone = "{zone}"')
    course.grade_here()
    with closing(sqlite3.connect(course.store)) as store, store:
        store.execute("UPDATE history SET graded_at = ?", [graded])
    row = participant(101, "Ada Invented", submitted="Samstag, 10. Januar 2026, 12:00")
    course.write("sheet.csv", as_csv(GERMAN, row))
    with open_publication(course.out, anyway=True) as publication:
        made = publication.begin("moodle")
        fill(made, course.folder / "sheet.csv")
    assert ("later_submission" in made.doubts.codes[ADA]) == is_stale


def test_a_new_scale_is_no_loss(course):
    export(course)
    course.configure("[scoring]\npoints = 10")
    bob = course.grade_here().results[1]
    assert (bob.points, bob.published.points, bob.is_below_published) == (10, 10, False)
