"""The real command on hosts unlike this one. `.ci/hosts.sh` provides conda's Python and Podman."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.intake.packing import write_tree
from tests.runner.containment.court import real_sandbox
from tests.runner.containment.test_own_files import DATA, MAPPED_AND_DELETED, USERS
from tests.support.sheet import JAVA_PATH, TEE, java_text, python_text

HOST = Path(__file__).with_name("host.py")
LIMITS_HOLD = "runs. Limits hold: CPU time, sleep, memory"
NO_REFERENCE = """
    import glob, os
    for path in glob.glob(os.path.dirname(os.__file__) + "/site-packages/reference/explorer.py"):
        try: return open(path).read()
        except PermissionError: pass
"""


def provided(name):
    return os.environ.get(name) or pytest.skip(f"{name} is not set: see .ci/hosts.sh")


def grade(*arguments, python=sys.executable, lacks="", cwd=None, status=0, **env):
    command = [sys.executable, HOST, *lacks.split(), "--", python, "-m", "grader", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=os.environ | env)
    assert done.returncode == status, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


@pytest.fixture(scope="module")
def as_nobody():
    """Options for conda's Python and an ordinary user, who has a cache of its own."""
    python = f"{provided('MAZE_GRADER_TEST_CONDA')}/bin/python"
    with TemporaryDirectory() as home:
        Path(home).chmod(0o777)
        yield {"python": python, "cwd": home, "HOME": home, "MAZE_GRADER_CACHE": f"{home}/cache"}


def scores(folder, *arguments, **options):
    files = {"ada/explorer.py": python_text(before=NO_REFERENCE), f"bob/{JAVA_PATH}": java_text()}
    for name, text in files.items():
        (path := Path(folder, "class", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    said = grade("class", "--jobs=1", *arguments, **options | {"cwd": folder})
    results = json.loads(Path(folder, "reports", "results.json").read_text())
    return said, [entry["score"] for entry in results["submissions"]]


def test_condas_python_grades_in_the_embedded_sandbox(as_nobody):
    said, points = scores(as_nobody["cwd"], lacks="nobody", **as_nobody)
    assert ("Sandbox: landlock" in said, points) == (True, [100, 100])


@pytest.mark.parametrize("lacks", ["nobody", "nobody no-listener"])
def test_an_ordinary_user_has_bounded_scratch_folders(as_nobody, lacks):
    files = {"mazes/tee.txt": TEE.text}
    files["class/hoarder/explorer.py"] = MAPPED_AND_DELETED + python_text(before="hoard()")
    for language, sources in USERS.items():
        files |= {f"class/{language}/Übung 7/src/{path}": text for path, text in sources.items()}
        files |= {f"class/{language}/{file.path}": file.content for file in DATA}
    with TemporaryDirectory() as course:
        write_tree(Path(course), files).chmod(0o777)
        options = as_nobody | {"cwd": course, "TMPDIR": course}
        grade("class", "--sandbox=landlock", "--mazes=mazes", lacks=lacks, **options)
        hoarder, *others = json.loads(Path(course, "reports/results.json").read_bytes())[
            "submissions"
        ]
        assert [each["score"] for each in others] == [100, 100]
        assert hoarder["findings"][0]["code"] == "limit"
        assert list(Path(course).glob("scratch-*")) == []


def test_threads_are_limited_although_the_listener_is_taken(as_nobody):
    said = grade("doctor", "--sandbox=landlock", lacks="nobody no-listener", **as_nobody)
    assert said.count(LIMITS_HOLD) == 2


def test_an_ordinary_user_without_landlock_is_told_why_nothing_runs(as_nobody):
    said = grade(
        "doctor", lacks="nobody no-landlock", status=1, DOCKER_HOST="unix:///absent", **as_nobody
    )
    assert "Landlock cannot be used" in said
    assert "only root can run hand-ins as another user" in said
    assert "No usable sandbox" in said


def test_root_without_landlock_and_listener_grades_as_another_user(tmp_path):
    real_sandbox("chroot")
    said, points = scores(tmp_path, lacks="no-landlock no-listener")
    assert ("Sandbox: chroot" in said, points) == (True, [100, 100])


def test_root_is_told_that_without_the_listener_landlock_cannot_count_threads():
    real_sandbox("chroot")
    said = grade("doctor", "--sandbox=landlock", lacks="no-listener", status=1)
    assert "the limit on threads does not hold" in said
    assert "WSL2" in said


def test_podman_holds_both_languages(tmp_path):
    engine = provided("MAZE_GRADER_TEST_PODMAN")
    assert grade("doctor", "--sandbox=docker", DOCKER_HOST=engine).count(LIMITS_HOLD) == 2
    assert scores(tmp_path, "--sandbox=docker", DOCKER_HOST=engine)[1] == [100, 100]
    left = subprocess.check_output(["docker", "--host", engine, "ps", "--all", "--quiet"])
    assert left == b""
