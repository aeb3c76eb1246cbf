"""What is run again, and what is not."""

import os
import shutil
import sys

import pytest

from grader.config.limits import Limits
from grader.course.class_run import grade_class, last_order
from tests.course.in_process import grade, grade_forked
from tests.support.course import ROOT, RUNS, Course, correct, half_right
from tests.support.sheet import HOOK, JAVA_PATH, java_text, needs_jdk, python_text

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
RUN_LIMITS = {
    "walks_per_path": 11,
    "extra_walks": 101,
    "calls_between_walks": 50_001,
    "seconds": 3,
    "seconds_per_1000_cells": 7,
    "max_seconds": 2,
    "memory_mb": 300,
    "compile_seconds": 60,
}


def die_at_any_program():
    """The process group ends at once if it starts one."""
    sys.addaudithook(lambda event, _: event == "subprocess.Popen" and os.killpg(0, 9))


@pytest.fixture(scope="session")
def graded(tmp_path_factory):
    course = Course.create(tmp_path_factory.mktemp("graded"), ada=correct())
    assert course.runs_here() == {"ada": RUNS}
    return course


@pytest.fixture
def course(graded, tmp_path):
    return graded.copy_to(tmp_path / "course")


def test_an_unchanged_class_runs_nothing_even_after_a_move(course):
    page = course.out / "students/ada.html"
    before = page.stat()
    (course.folder / "submissions/ada/explorer.py").touch()
    outcome = grade(course)
    assert outcome.runs == {}
    assert "(1 unchanged)" in outcome.stdout
    assert page.stat().st_ino == before.st_ino


def test_force_runs_everything_and_stores_it(course):
    assert grade(course, "--force").runs == {"ada": RUNS}
    assert course.runs_here() == {}


def test_every_source_file_counts_with_its_name(course):
    course.write("submissions/ada/helper.py", "A = 1\n")
    assert course.runs_here() == {"ada": RUNS}
    course.write("submissions/ada/helper.py", "A = 2\n")
    assert course.runs_here() == {"ada": RUNS}
    (course.folder / "submissions/ada/helper.py").rename(course.folder / "submissions/ada/b.py")
    assert course.runs_here() == {"ada": RUNS}


def test_equal_sources_under_another_name_run_nothing(course):
    course.hand_in("bob", correct())
    assert course.runs_here() == {"bob": 0}
    assert course.scores() == {"ada": 100, "bob": 100}


def comb(width):
    return f"{'#' * width}\n#{' ' * (width - 2)}#\n# # {'#' * (width - 4)}\n{'#' * width}\n"


def test_a_new_or_changed_maze_runs_only_that_maze(tmp_path):
    # The probe of a second call takes the four smallest mazes, so these changes leave it alone.
    course = Course.create(tmp_path, ada=correct())
    for width in (20, 21, 22):
        course.write(f"mazes/comb-{width}.txt", comb(width))
    course.grade_here(mazes=course.folder / "mazes")
    course.write("mazes/comb-22.txt", comb(23))
    assert course.runs_here(mazes=course.folder / "mazes") == {"ada": 1}
    course.write("mazes/more.txt", comb(24))
    assert course.runs_here(mazes=course.folder / "mazes") == {"ada": 1}
    assert len(course.results()["ada"]["mazes"]) == 6


def test_no_limit_is_left_untested():
    assert set(RUN_LIMITS) == set(Limits.__struct_fields__)


@pytest.mark.parametrize(("limit", "value"), RUN_LIMITS.items())
def test_each_limit_counts(course, limit, value):
    course.configure(f"[limits]\n{limit} = {value}")
    assert course.runs_here() == {"ada": RUNS}


@needs_jdk
def test_a_languages_own_settings_count_for_it_alone(course):
    course.write(f"submissions/bob/{JAVA_PATH}", java_text())
    assert course.runs_here() == {"bob": RUNS}
    course.configure("[java]\nrelease = 11")
    assert course.runs_here() == {"ada": 0, "bob": RUNS}


def test_the_sandbox_counts(course):
    assert course.runs_here(sandbox="none") == {"ada": RUNS}


def test_the_toolchain_counts(course):
    """The same Python, calling itself the next patch release."""
    upgraded = (
        "import sys; from grader.cli.main import main; import grader.cli.run, collections;"
        "version = collections.namedtuple('V', 'major minor micro releaselevel serial');"
        "sys.version_info = version(*sys.version_info)._replace(micro=99); main()"
    )
    outcome = course.grade(program=(sys.executable, "-c", upgraded))
    assert ".99" in outcome.stdout
    assert outcome.runs == {"ada": RUNS}


def test_the_examples_count(course):
    course.configure('[examples]\nexample02 = "mazes/ring.txt"')
    assert course.runs_here() == {"ada": RUNS}


def test_a_hidden_run_and_a_public_one_never_stand_in_for_each_other(course):
    hidden = 'name = "loops"\nhidden = true'
    course.edit("grade.toml", 'name = "loops"', hidden)
    # The ring, and the probe of a second call, which now has only the tee.
    assert course.runs_here() == {"ada": 2}
    shutil.rmtree(course.out)
    course.grade_here()
    course.edit("grade.toml", hidden, 'name = "loops"')
    assert course.runs_here() == {"ada": 2}


def test_the_graders_own_code_counts_as_far_as_it_could_change_a_run(course, tmp_path):
    copy = Course(tmp_path / "grader-copy")
    for name in ("grader", "reference", "fixtures"):
        shutil.copytree(ROOT / name, copy.folder / name)
    env = {"PYTHONPATH": str(copy.folder), "MAZE_GRADER_CACHE": str(tmp_path / "cache")}
    for name, runs in [
        ("grader/scoring/score.py", 0),
        ("grader/exercises/maze/languages/python/guest/labyrinth.py", RUNS),
        ("grader/exercises/maze/referee/maze.py", RUNS),
        ("reference/direction.py", RUNS),
    ]:
        with (copy.folder / name).open("a") as file:
            file.write("# The next version.\n")
        assert course.grade(env=env).runs == {"ada": runs}, name


@needs_fork
def test_weights_language_and_overrides_start_no_sandbox(tmp_path):
    course = Course.create(tmp_path, ada=half_right())
    page = course.out / "students/ada.html"
    course.grade_here()
    assert course.scores() == {"ada": 50}

    course.edit("grade.toml", 'name = "trees"', 'name = "trees"\nweight = 3')
    assert grade_forked(course, die_at_any_program).runs == {"ada": 0}
    assert course.scores() == {"ada": 75}

    course.configure("[scoring]\npass_mark = 70")
    assert grade_forked(course, die_at_any_program).runs == {}
    assert course.results()["ada"]["passed"]

    assert grade_forked(course, die_at_any_program, "--lang=de").runs == {}
    assert 'lang="de"' in page.read_text("utf-8")

    course.configure('[course]\noverrides = "overrides.toml"')
    override = 'id = "ada"\nscore = 88\nreason = "Oral exam"\ncomment = "Well explained."'
    course.write("overrides.toml", f"format = 1\n[[override]]\n{override}\n")
    assert grade_forked(course, die_at_any_program, "--lang=de").runs == {}
    assert course.scores() == {"ada": 88}
    assert "Well explained." in page.read_text("utf-8")


@needs_fork
def test_changed_sources_do_start_a_sandbox(course):
    course.hand_in("ada", correct(1))
    assert grade_forked(course, die_at_any_program, status=-9).runs == {}


def four_mazes_and_little_time(folder, before):
    course = Course.create(folder, ada=python_text(before=before))
    course.configure("[limits]\nseconds = 0.3\nseconds_per_1000_cells = 0")
    course.write("mazes/hook.txt", HOOK.text)
    course.write("mazes/long.txt", comb(30))
    return course


def verdicts(course):
    return [maze["verdict"] for maze in course.results()["ada"]["mazes"]]


def test_an_expiry_of_the_wall_clock_is_never_kept(tmp_path):
    """With no sandbox, a file can stand for the mood of the machine."""
    mood = tmp_path / "sluggish"
    mood.touch()
    sleep = f"import os, time; time.sleep(30 * os.path.exists({str(mood)!r}))"
    course = four_mazes_and_little_time(tmp_path, sleep)
    course.grade_here(mazes=course.folder / "mazes", sandbox="none")
    assert verdicts(course) == [*["time_limit"] * 3, "not_run"]
    mood.unlink()
    grade_class(last_order(course.out))  # As the review app publishes: with no retry.
    assert verdicts(course) == [*["time_limit"] * 3, "not_run"]
    course.grade_here(mazes=course.folder / "mazes", sandbox="none")
    assert verdicts(course) == ["passed"] * 4


def test_an_expiry_of_cpu_time_is_kept_but_a_skipped_run_is_not(tmp_path):
    spin = """
        import time
        end = time.process_time() + 5
        while maze.width() != 30 and time.process_time() < end:
            pass
    """
    course = four_mazes_and_little_time(tmp_path, spin)
    course.grade_here(mazes=course.folder / "mazes")
    assert verdicts(course) == [*["time_limit"] * 3, "not_run"]
    assert course.runs_here(mazes=course.folder / "mazes") == {}
    (course.folder / "mazes/tee.txt").unlink()
    course.grade_here(mazes=course.folder / "mazes")
    assert verdicts(course) == ["time_limit", "time_limit", "passed"]


def test_pages_that_were_deleted_or_damaged_come_back_without_a_run(first_night, tmp_path):
    course = first_night.copy_to(tmp_path / "course")
    (course.out / "students/ada.html").unlink()
    (course.out / "ta-only/bob.ta-only.html").write_bytes(b"")
    course.edit("reports/students/cem.html", "100", "101")
    (course.out / "grades.csv").unlink()
    assert course.runs_here() == {}
    before, after = first_night.reports(), course.reports()
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"index.html", "changes.md", "results.json"}
