"""A course folder of an earlier release opens, grades and exports with nothing lost."""

import csv
import json
import os
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.course.in_process import call, grade
from tests.support.course import ROOT

# Wording and findings may improve. These may not move.
FACTS = """id name student_ids language status score max_score passed earned late_penalty override
    override_reason comment earlier_score digest entry report ta_report mazes origin
    points max_points criteria deductions adjust line_comments members tutor reviewed"""


@pytest.fixture(scope="module")
def regraded(then, tmp_path_factory):
    course = then.copy_to(tmp_path_factory.mktemp("regraded") / "course")
    grade(course, status=status_of(then))
    return course


def status_of(course):
    return int(any(each["status"] == "not_graded" for each in course.results().values()))


def document(course):
    return json.loads((course.out / "results.json").read_bytes())


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def history(course):
    with closing(sqlite3.connect(f"{course.store.as_uri()}?immutable=1", uri=True)) as store:
        query = "SELECT id, graded_at, status, score, digest FROM history ORDER BY number"
        return store.execute(query).fetchall()


def fields(value, path=""):
    """Every place in a JSON document that holds something, with its type."""
    if isinstance(value, dict):
        return {found for key in value for found in fields(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, "list")} | {found for each in value for found in fields(each, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return set() if value is None else {(path, kind)}


def as_before(new, old):
    """`new` without the fields that have been added since."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_before(new[key], old[key]) for key in old}
    if isinstance(new, list) and isinstance(old, list):
        return [as_before(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_every_grade_is_the_same(then, regraded):
    old = {
        name: {key: value for key, value in result.items() if key in FACTS.split()}
        for name, result in then.results().items()
    }
    assert regraded.results().keys() == old.keys()
    assert as_before(regraded.results(), old) == old
    settings = ("title", "lang", "pass_mark", "release_hidden", "absentees")
    old = {key: document(then)[key] for key in settings}
    assert as_before(document(regraded), old) == old


def test_no_field_of_results_json_has_gone_or_changed_its_type(then, regraded):
    assert fields(document(then)) <= fields(document(regraded))
    for name, result in then.results().items():
        assert result.keys() <= regraded.results()[name].keys()


def test_grades_csv_keeps_its_columns_in_their_places(then, regraded):
    old, new = rows(then.out / "grades.csv"), rows(regraded.out / "grades.csv")
    assert list(new[0])[: len(old[0])] == list(old[0])
    for row in old:
        del row["mistake"]
    assert as_before(new, old) == old


def test_every_report_lies_where_it_did(then, regraded):
    assert then.reports().keys() <= regraded.reports().keys()


def test_the_history_is_whole_and_gets_no_false_row(then, regraded):
    assert history(regraded) == history(then)
    said = call(regraded.folder, "history", "Wanda Invented_107").stdout
    assert "100.00" in said
    assert "withdrawn" in said


def test_the_store_still_knows_which_sources_a_decision_was_about(course, few_edits):
    (file,) = course.folder.glob("submissions/Greta*/Explorer.java")
    file.write_bytes(file.read_bytes() + b"// Changed since.\n")
    grade(course, status=status_of(course))
    assert course.results()["Greta Invented_102"]["needs_a_look"]
    assert not course.results()["Jonas Invented_106"]["needs_a_look"]


def exported(out):
    """The grades by participant, and the names in the feedback zip."""
    worksheet = rows(out / "export/moodle-worksheet.csv")
    with zipfile.ZipFile(out / "export/moodle-feedback.zip") as feedback:
        names = sorted(feedback.namelist())
    return {row["Identifier"]: row["Grade"] for row in worksheet if row["Grade"]}, names


@pytest.mark.parametrize("is_regraded", [False, True])
def test_moodle_gets_the_same_grades(then, course, regraded, is_regraded):
    course = regraded if is_regraded else course
    shutil.rmtree(course.out / "export")
    # Those releases also sent what needs a look.
    call(course.folder, "export", "moodle", "worksheet.csv", "--anyway", status=status_of(then))
    assert exported(course.out) == exported(then.out)


def test_gradescope_gets_the_same_scores(then, course):
    call(course.folder, "export", "gradescope", "--out=again", "--anyway", status=status_of(then))
    files = sorted((then.out / "export/gradescope").glob("*/results.json"))
    assert len(files) == len(then.results())
    for file in files:
        old = json.loads(file.read_bytes())
        new = json.loads((course.folder / "again" / file.parent.name / file.name).read_bytes())
        assert fields(old) <= fields(new)
        assert new.get("score") == old.get("score")


def test_the_nightly_job_that_the_release_wrote_still_runs(then, course):
    (course.folder / ".ci/venv/bin").mkdir(parents=True)
    (course.folder / ".ci/venv/bin/grade").symlink_to(Path(sys.executable).with_name("grade"))
    seed = (course.folder / "secret.seed").read_text().strip()
    (course.folder / "secret.seed").unlink()
    env = {"MAZE_GRADER_HAND_INS": "submissions", "MAZE_GRADER_SEED": seed}
    env |= {"MAZE_GRADER_SOURCE": os.fspath(ROOT), "VISIBILITY": "private"}
    job = ("bash", ".ci/nightly.sh")
    course.call("check", program=job, env=env)
    course.call("grade", program=job, env=env, status=3 * status_of(then))
    assert course.scores() == then.scores()
    assert (course.out / "junit.xml").is_file()
