"""`grade PATH` as a TA calls it."""

import csv
import json
import os
import re
import subprocess
import sys

import pytest

from tests.course.in_process import call
from tests.support.sheet import HOOK, TEE, java_text, needs_jdk, python_text


@pytest.fixture
def course(tmp_path):
    files = {
        "class/right/explorer.py": python_text(),
        "class/wrong.py": python_text(step="rows[0][0] = '+'"),
        "mazes/tee.txt": TEE.text,
        "mazes/hook.txt": HOOK.text,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def grade(folder, *arguments, prelude="", **env):
    code = f"{prelude}\nfrom grader.cli.main import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", code, *arguments],
        cwd=folder,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )


def grade_here(course, path="class", mazes="mazes"):
    return call(course, path, "--mazes", mazes, "--jobs=1")


def submissions(folder):
    results = json.loads((folder / "reports" / "results.json").read_text("utf-8"))
    return {each["id"]: each for each in results["submissions"]}


def test_a_class_is_graded_into_the_promised_files(course):
    (course / "class" / "empty").mkdir()
    done = grade(course, "class", "--mazes", "mazes")
    assert done.returncode == 0, done.stderr
    graded = submissions(course)
    assert {name: each["score"] for name, each in graded.items()} == {
        "empty": 0,
        "right": 100,
        "wrong": 30,
    }
    assert graded["empty"]["findings"][0]["code"] == "no_explorer"
    assert graded["empty"]["needs_a_look"]
    promised = {
        "language": "python",
        "status": "graded",
        "max_score": 100,
        "report": "students/right.html",
    }
    assert promised.items() <= graded["right"].items()
    assert [(m["name"], m["verdict"]) for m in graded["wrong"]["mazes"]] == [
        ("tee", "wrong_map"),
        ("hook", "wrong_map"),
    ]
    for name in ("index.html", *(each["report"] for each in graded.values())):
        assert "</html>" in (course / "reports" / name).read_text("utf-8")
    with (course / "reports" / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["empty", "right", "wrong"]
    assert "right    python    100.00    2/2" in done.stdout
    assert "3 hand-ins: 1 passed, 2 below the pass mark of 80, 0 not graded." in done.stdout
    assert re.search(r"Needs a look:\n  .*Explorer.* \(1\): empty\n", done.stdout)
    assert "\x1b" not in done.stdout + done.stderr


def test_options_may_come_first_and_the_output_may_lie_among_the_hand_ins(course):
    for _ in range(2):
        call(course / "class", "--lang", "de", "--jobs", "1", ".", "--mazes", "../mazes")
    assert list(submissions(course / "class")) == ["right", "wrong"]
    assert 'lang="de"' in (course / "class/reports/students/wrong.html").read_text("utf-8")


def test_a_name_cannot_steer_the_terminal(course):
    (course / "class" / "right").rename(course / "class" / "a\x1b[2J\n::error::b")
    done = grade_here(course)
    assert "\x1b" not in done.stdout + done.stderr
    assert "\n::error" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("files", "arguments", "named"),
    [
        ({}, ["nowhere"], "nowhere: no such file"),
        ({}, [""], "PATH is empty"),
        ({"worksheet.csv": "a,b"}, ["worksheet.csv"], "worksheet.csv: holds no hand-ins"),
        ({"grade.toml": '[course]\nroster = "a\\u0000"'}, ["class"], "null character"),
        ({}, ["class", "--config", "none.toml"], "none.toml"),
        ({"grade.toml": "[scoring]\nmap = 1"}, ["class"], "grade.toml: scoring"),
        ({"mazes/bad.txt": "####\n#  #\n###\n"}, ["class", "--mazes", "mazes"], "bad.txt"),
        ({}, ["class", "--mazes", "nowhere"], "nowhere"),
        ({"taken": ""}, ["class", "--out", "taken"], "taken"),
        ({"taken": ""}, ["class", "--out", "taken/reports"], "taken"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(course, files, arguments, named):
    for name, text in files.items():
        (course / name).write_text(text)
    done = call(course, *arguments, status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert named in done.stderr
    assert not (course / "reports").exists()


@needs_jdk
def test_a_hand_in_that_does_not_compile_gets_the_compilers_message(course, few_edits):
    (course / "class" / "broken.java").write_text(java_text(before="int n = 1"))
    grade_here(course)
    broken = submissions(course)["broken"]
    assert (broken["status"], broken["score"]) == ("graded", 0)
    assert "expected" in broken["findings"][0]["detail"]
    assert "int n = 1" in (course / "reports" / broken["report"]).read_text("utf-8")


def test_with_no_jdk_java_is_not_graded_and_python_is(course):
    (course / "class" / "java.java").write_text(java_text())
    nothing = {"PATH": str(course), "JAVA_HOME": "", "DOCKER_HOST": f"unix://{course}/none"}
    done = grade(course, "class", "--mazes", "mazes", **nothing)
    graded = submissions(course)
    assert done.returncode == 1
    assert (graded["java"]["status"], graded["java"]["score"]) == ("not_graded", None)
    assert graded["right"]["score"] == 100
    assert "Install a JDK" in done.stdout


NO_SANDBOX = """
import errno, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.add_rule(pyseccomp.ERRNO(errno.EPERM), "chroot")
rules.load()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="takes Landlock and chroot away by seccomp")
def test_with_no_usable_sandbox_nothing_runs_unless_asked(course):
    witness = course / "ran"
    (course / "class" / "wrong.py").write_text(python_text(before=f"open({str(witness)!r}, 'w')"))
    nothing = {"prelude": NO_SANDBOX, "DOCKER_HOST": f"unix://{course}/none"}
    done = grade(course, "class", "--mazes", "mazes", **nothing)
    assert (done.returncode, witness.exists()) == (2, False)
    assert "no usable sandbox" in done.stderr and "Docker" in done.stderr
    assert "Traceback" not in done.stderr

    done = grade(course, "class", "--mazes", "mazes", "--sandbox", "none", **nothing)
    assert (done.returncode, witness.exists()) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="takes Landlock and chroot away by seccomp")
def test_a_new_override_needs_no_sandbox(course):
    grade_here(course)
    (course / "overrides.toml").write_text('[[override]]\nid = "wrong"\nscore = 9\nreason = "Oral"')
    nothing = {"prelude": NO_SANDBOX, "DOCKER_HOST": f"unix://{course}/none"}
    assert grade(course, "class", "--mazes", "mazes", **nothing).returncode == 0
    assert [each["score"] for each in submissions(course).values()] == [100, 9]


def test_other_systems_need_no_linux_module(course):
    """As on macOS: workers are spawned, and pipes and usage take their portable ways."""
    site = course / "site"
    site.mkdir()
    (site / "sitecustomize.py").write_text(
        "import sys, sysconfig, psutil, subprocess, filelock, platformdirs, multiprocessing.util\n"
        "sysconfig.get_config_vars()\n"
        "sys.platform = 'freebsd14'\n"
        "sys.modules.update(py_landlock=None, pyseccomp=None)\n"
    )
    done = grade(course, "class", "--mazes", "mazes", "--sandbox", "none", PYTHONPATH=str(site))
    assert done.returncode == 0, done.stderr
    assert submissions(course)["right"]["score"] == 100
