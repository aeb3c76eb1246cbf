"""The workflows' steps, run night after night on a course that `grade init` has set up."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from junitparser import JUnitXml

from tests.course.in_process import call
from tests.course.nightly.runners import GitHub, GitLab
from tests.course.nightly.services import STORE, zipped
from tests.support.course import CONFIG, ROOT, RUNS, Course, correct, half_right
from tests.support.sheet import needs_jdk, python_text

# Without a JDK, GitLab's job would install one on this machine.
pytestmark = [needs_jdk, pytest.mark.skipif(sys.platform != "linux", reason="the jobs need Linux")]

HIDDEN_GROUP = """
[[groups]]
name = "hidden"
hidden = true
generate = [{ kind = "winding", size = "9x9" }]
"""
SEED = "the secret of this course"


def git(folder, *arguments):
    identity = "-c", "user.name=TA", "-c", "user.email=ta@example.org", "-c", "commit.gpgsign=false"
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Tonight")


@pytest.fixture(scope="session")
def initialised(tmp_path_factory):
    course = Course.create(tmp_path_factory.mktemp("initialised"))
    course.write("grade.toml", CONFIG + HIDDEN_GROUP)
    course.write("secret.seed", SEED)
    call(course.folder, "init", ".")
    commit(course.folder)
    return course


@pytest.fixture
def hand_ins(tmp_path):
    """A repository of its own."""
    hand_ins = Course(tmp_path / "hand-ins.git")
    hand_ins.write("ada/explorer.py", half_right())
    hand_ins.write("bob/explorer.py", correct())
    commit(hand_ins.folder)
    return hand_ins


@pytest.fixture(params=[GitHub, GitLab])
def runner(request, initialised, hand_ins, service, tmp_path):
    variables = {
        "MAZE_GRADER_SEED": SEED,
        "MAZE_GRADER_SOURCE": str(ROOT),
        "MAZE_GRADER_HAND_INS": hand_ins.folder.as_uri(),
    }
    return request.param(initialised.copy_to(tmp_path / "course"), service, variables)


only_once = pytest.mark.parametrize("runner", [GitLab], indirect=True)


def test_three_nights_of_which_one_fails_and_one_has_lost_the_cache(runner, hand_ins, service):
    first = runner.night()
    assert (first.status, first.runs["bob"]) == (0, RUNS + 1), first.log
    assert not (first.folder / "secret.seed").exists()
    assert "no earlier run" in first.summary
    assert (JUnitXml.fromstring(first.junit).tests, SEED in first.log) == (2, False)

    hand_ins.write("ada/explorer.py", correct(seed=1))
    hand_ins.write("::error::cem.zip", "PK\x03\x04 cut off")
    commit(hand_ins.folder)
    second = runner.night()
    assert second.status == 3
    assert second.is_tolerated == isinstance(runner, GitLab)
    assert "Using the cached store" in second.log
    assert (second.runs["ada"], second.runs.get("bob", 0)) == (RUNS + 1, 0)
    assert "| `ada` | 66.67 | 100 |" in second.summary
    assert JUnitXml.fromstring(second.junit).errors == 1
    assert any("reports/students/bob.html" in each["files"] for each in service.artefacts)
    if isinstance(runner, GitHub):
        _, _, guarded = second.log.partition("::stop-commands::")
        guarded = guarded.partition(f"\n::{guarded.split()[0]}::\n")[0]
        assert guarded.count("cem") == second.log.count("cem") > 0

    service.caches.clear()
    (hand_ins.folder / "::error::cem.zip").unlink()
    commit(hand_ins.folder)
    third = runner.night()
    assert (third.status, sum(third.runs.values())) == (0, 0)
    assert "Withdrawn (1)" in third.summary
    assert "ada" not in third.summary


def test_a_night_that_runs_out_of_time_saves_what_it_has_finished(runner, hand_ins, service):
    runner.course.configure("[limits]\nseconds = 100")
    runner.time_is_up_at = "[2/3]"
    commit(runner.course.folder)
    hand_ins.write("zoe/explorer.py", python_text(before="import time; time.sleep(60)"))
    commit(hand_ins.folder)
    first = runner.night()
    assert (first.status, first.is_tolerated, first.summary) == (2, False, "")
    assert "stopped after 45m" in first.log
    assert [STORE in files for files in service.caches.values()] == [True]

    shutil.rmtree(hand_ins.folder / "zoe")
    commit(hand_ins.folder)
    second = runner.night()
    assert (second.status, sum(second.runs.values())) == (0, 0)


def test_everything_that_is_unset_is_named_at_once(runner, service):
    names = list(runner.variables)
    runner.variables = {}
    job = runner.night()
    assert job.status == 2
    assert [name for name in names if f"{name} is not set" in job.log] == names
    assert not any(service.caches.values())


@pytest.mark.parametrize("visibility", ["public", "internal", ""])
def test_a_repository_that_is_not_private_gets_nothing_to_publish(runner, service, visibility):
    service.caches["maze-grader-store-private"] = {STORE: b"the history"}
    runner.visibility = visibility
    job = runner.night()
    assert job.status == 2
    assert "Make it private" in job.log
    assert not list(job.folder.glob("reports/*"))


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ('roster = "the list.csv"  # ignored by git', "roster the list.csv"),
        ("overrides='decisions.toml'", "overrides decisions.toml"),
        ('roster = "submissions/list.csv"', None),
        (r"roster = 'mazes\tee.txt'", None),
        ('# roster = "list.csv"', None),
    ],
)
def test_the_first_step_names_a_file_that_the_config_needs(initialised, tmp_path, line, missing):
    course = initialised.copy_to(tmp_path / "course")
    course.write("grade.toml", f"[course]\r\n{line}\r\n")
    env = {"VISIBILITY": "private", "MAZE_GRADER_SOURCE": ".", "MAZE_GRADER_HAND_INS": "a://b.git"}
    job = ("bash", ".ci/nightly.sh")
    said = course.call("check", program=job, env=env, status=2 if missing else 0).stderr
    assert f"names the {missing}, which is not" in said if missing else not said


@only_once
def test_a_bare_name_is_never_given_to_pip(runner):
    runner.variables["MAZE_GRADER_SOURCE"] = "maze-grader"
    job = runner.night()
    assert job.status == 2
    assert "not on PyPI" in job.log


@only_once
@pytest.mark.slow
def test_the_grader_is_really_installed_and_grades_a_download(runner, service, tmp_path):
    """That its dependencies can be installed too is shown in tests/test_install.py."""
    runner.libraries = tmp_path / "libraries"
    runner.libraries.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "grader" not in entry.name and not entry.name.startswith(("reference", "pip")):
            (runner.libraries / entry.name).symlink_to(entry)
    service.downloads["/all?token=abc"] = zipped({"ada.py": correct(), "bob.py": half_right()})
    runner.variables["MAZE_GRADER_HAND_INS"] = f"{service.url}/all?token=abc"
    job = runner.night()
    assert job.status == 0, job.log
    assert list(job.folder.glob(".ci/venv/lib/*/site-packages/grader/__init__.py"))
    assert Course(job.folder).scores() == {"ada": 100, "bob": 66.67}


@only_once
def test_hand_ins_may_lie_on_the_runner_and_no_name_is_run(runner, hand_ins, tmp_path):
    name = "$(touch ran) `touch ran` 'a'"
    hand_ins.write(f"{name}/explorer.py", correct())
    runner.variables["MAZE_GRADER_HAND_INS"] = str(hand_ins.folder.rename(tmp_path / f"-{name}"))
    assert runner.night().runs.keys() == {"ada", "bob", name}
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.skipif(not os.environ.get("MAZE_GRADER_TEST_CONDA"), reason="source .ci/hosts.sh")
def test_the_job_installs_on_the_courses_python(initialised, tmp_path):
    course = initialised.copy_to(tmp_path / "course")
    course.configure('[python]\nversion = "3.13"')
    # An empty distribution: what is installed is not the point here.
    about = "Metadata-Version: 2.1\nName: empty\nVersion: 1\nWheel-Version: 1.0\n"
    files = {f"empty-1.dist-info/{name}": about for name in ("METADATA", "WHEEL")}
    wheel = tmp_path / "empty-1-py3-none-any.whl"
    wheel.write_bytes(zipped(files | {"empty-1.dist-info/RECORD": ""}))
    path = f"{os.environ['PATH']}:{os.environ['MAZE_GRADER_TEST_CONDA']}/bin"
    env = {"MAZE_GRADER_SOURCE": str(wheel), "PATH": path}
    course.call("install", program=("bash", ".ci/nightly.sh"), env=env)
    assert (course.folder / ".ci/venv/lib/python3.13/site-packages/empty-1.dist-info").is_dir()


@only_once
@pytest.mark.parametrize("place", ["{url}/gone?token=abc", "file://{path}/abc.git", "{path}/abc"])
def test_hand_ins_that_cannot_be_fetched_stop_the_job(runner, service, tmp_path, place):
    runner.variables["MAZE_GRADER_HAND_INS"] = place.format(url=service.url, path=tmp_path)
    job = runner.night()
    assert (job.status, job.junit) == (2, b"")
    assert "could not be fetched from MAZE_GRADER_HAND_INS" in job.log
    assert "token=abc" not in job.log


@only_once
def test_a_submodule_is_graded_with_its_content(runner, hand_ins, tmp_path):
    own = Course(tmp_path / "cem")
    own.write("explorer.py", correct())
    commit(own.folder)
    git(hand_ins.folder, "-c", "protocol.file.allow=always", "submodule", "add", own.folder)
    commit(hand_ins.folder)
    runner.variables["GIT_ALLOW_PROTOCOL"] = "file"
    assert Course(runner.night().folder).scores()["cem"] == 100
