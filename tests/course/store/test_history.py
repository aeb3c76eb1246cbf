"""Each student's history, and the changes since the last run."""

import sqlite3
from contextlib import closing

from tests.course.in_process import call, grade
from tests.support.course import Course, correct, half_right
from tests.support.sheet import JAVA_PATH, java_text, needs_jdk


def changes_in(outcome):
    """The lines under "Since the last run:"."""
    lines = outcome.stdout.partition("Since the last run:")[2].splitlines()[1:]
    return dict(line.strip().split(": ") for line in lines if line.startswith("  "))


def scores_of(course, name):
    rows = call(course.folder, "history", name).stdout.splitlines()[2:]
    return [row.split("  ", 1)[1].strip().split("  ")[0] for row in rows]


def hand_in_a_broken_archive(course, name):
    course.withdraw(name)
    (course.folder / f"submissions/{name}.zip").write_bytes(b"PK\x03\x04 cut off")


def test_four_nights(tmp_path):
    names = ("bob", "cem", "dan", "fay", "gil")
    course = Course.create(tmp_path, ada=half_right(), **dict.fromkeys(names, correct()))
    assert "Since the last run" not in grade(course).stdout

    course.hand_in("ada", correct())
    course.hand_in("bob", half_right())
    course.withdraw("cem")
    hand_in_a_broken_archive(course, "dan")
    course.hand_in("eva", correct())
    course.hand_in("fay", correct(seed=1))
    assert changes_in(grade(course, status=1)) == {
        "new": "eva",
        "improved": "ada (50 -> 100)",
        "regressed": "bob (100 -> 50)",
        "withdrawn": "cem",
        "not graded": "dan",
    }
    summary = (course.out / "changes.md").read_text("utf-8")
    assert "| `bob` | 100 | 50 |" in summary
    assert "| `cem` | 100 |  |" in summary
    assert "100 → 50" in (course.out / "index.html").read_text("utf-8")
    assert not list(course.out.rglob("cem*"))

    # Only what still needs somebody's attention is reported again.
    assert changes_in(grade(course, status=1)) == {"not graded": "dan"}
    dan = course.results()["dan"]
    assert (dan["status"], dan["score"], dan["earlier_score"]) == ("not_graded", None, 100)
    assert "dan,,not_graded,,100," in (course.out / "grades.csv").read_text("utf-8")

    course.hand_in("cem", correct())
    (course.folder / "submissions/dan.zip").unlink()
    course.hand_in("dan", half_right())
    outcome = grade(course)
    assert changes_in(outcome) == {"new": "cem", "regressed": "dan (100 -> 50)"}
    assert outcome.runs == {"dan": 0}

    assert scores_of(course, "cem") == ["100.00", "withdrawn", "100.00"]
    assert scores_of(course, "dan") == ["100.00", "not graded", "50.00"]
    assert scores_of(course, "fay") == ["100.00", "100.00"]
    assert scores_of(course, "gil") == ["100.00"]
    assert "Did you mean ada?" in call(course.folder, "history", "Adda", status=2).stderr


@needs_jdk
def test_a_night_without_a_jdk_costs_neither_the_score_nor_the_runs(tmp_path):
    course = Course.create(tmp_path)
    course.write(f"submissions/ada/{JAVA_PATH}", java_text())
    course.grade_here()
    bare = {"PATH": str(tmp_path), "JAVA_HOME": "", "DOCKER_HOST": f"unix://{tmp_path}/none"}
    assert course.grade(env=bare).runs == {}
    assert course.scores() == {"ada": 100}
    course.grade("--force", env=bare, status=1)
    ada = course.results()["ada"]
    assert (ada["score"], ada["earlier_score"]) == (None, 100)
    assert course.runs_here() == {"ada": 0}
    assert course.scores() == {"ada": 100}


def test_the_runs_of_replaced_sources_are_dropped(tmp_path):
    course = Course.create(tmp_path)
    for seed in range(2):
        course.hand_in("ada", correct(seed))
        course.grade_here()
    with closing(sqlite3.connect(course.store)) as database:
        assert database.execute("SELECT count(*) FROM records").fetchone() == (1,)


def test_history_without_a_store_says_so_and_makes_none(tmp_path):
    assert "Run `grade PATH` first" in call(tmp_path, "history", "ada", status=2).stderr
    assert not list(tmp_path.iterdir())
