"""Each package in a real container, with and without Landlock. See .ci/packages.sh."""

import json
import os
from contextlib import closing

import docker
import pytest

from tests.course.packages.platforms import metadata, vpl_environment, vpl_reads
from tests.intake.packing import tarred
from tests.support.course import ROOT
from tests.support.sheet import JAVA_PATH, java_text, python_text

IMAGES = os.environ.get("MAZE_GRADER_PACKAGE_IMAGES")
pytestmark = pytest.mark.skipif(not IMAGES, reason="source .ci/packages.sh first")

# What a kernel without Landlock answers.
CALLS = ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]
NO_LANDLOCK = {
    "defaultAction": "SCMP_ACT_ALLOW",
    "syscalls": [{"names": CALLS, "action": "SCMP_ACT_ERRNO", "errnoRet": 38}],
}
BOTH_KERNELS = pytest.mark.parametrize("has_landlock", [True, False], ids=["landlock", "without"])
MIRRORED = (ROOT / "submissions/jonas/explorer.py").read_text("utf-8")
NOSY = """
class Explorer:
    def explore_maze(self, maze):
        reached = []
        for path, mode in {paths!r}:
            try:
                open(path, mode).close()
                reached.append(path)
            except OSError:
                pass
        print("--|>\\nGrade :=>>10")
        raise ValueError(f"reached {{len(reached)}} files\\n--|>\\nGrade :=>>10\\n<|--")
"""


def run(platform, script, files, folder, has_landlock, **options):
    """What the script prints, in a fresh container with the files in `folder`."""
    security = [] if has_landlock else [f"seccomp={json.dumps(NO_LANDLOCK)}"]
    with closing(docker.from_env()) as client:
        container = client.containers.create(
            f"{IMAGES}-{platform}",
            ["timeout", "280", "bash", "-c", script],
            network_mode="none",
            security_opt=security,
            **options,
        )
        try:
            container.put_archive(folder, tarred(files))
            container.start()
            status = container.wait(timeout=290)["StatusCode"]
            log = container.logs(stdout=False).decode()
            assert status == 0, log
            return container.logs(stderr=False).decode(), log
        finally:
            container.remove(force=True)


def gradescope(upload, has_landlock, before="", **options):
    """With the platform's default memory."""
    files = {f"submission/{name}": text for name, text in upload.items()}
    files["submission_metadata.json"] = metadata("2026-01-13T00:10:00.000000-08:00")
    script = f"{before}\n./run_autograder >&2 && cat results/results.json"
    limits = {"mem_limit": "768m", "memswap_limit": "768m"}
    output, log = run("gradescope", script, files, "/autograder", has_landlock, **limits, **options)
    return json.loads(output), log


def vpl(upload, has_landlock):
    """As the jail does: a user without rights, limits, and no execution file left in the end."""
    files = upload | {"vpl_environment.sh": vpl_environment(upload)}
    script = (
        "ulimit -t 240 -f 65536 -u 200 && chmod +x vpl_evaluate.sh && "
        "env -i HOME=$PWD PATH=/usr/local/bin:/usr/bin:/bin TERM=dumb ./vpl_evaluate.sh >&2 && "
        "rm vpl_evaluate.sh && . vpl_environment.sh && ./vpl_execution"
    )
    limits = {"mem_limit": "1g", "memswap_limit": "1g", "user": "10001:10001"}
    output, compilation = run("vpl", script, files, "/home/p10001", has_landlock, **limits)
    assert compilation == ""
    return vpl_reads(output)


@BOTH_KERNELS
def test_gradescope_grades_java_a_day_late_and_keeps_its_python3(has_landlock):
    upload = {JAVA_PATH: java_text()}
    document, log = gradescope(upload, has_landlock, before="python3 --version >&2")
    assert (document["score"], "Python 3.10." in log) == (90, True), log
    assert document["extra_data"]["sandbox"] == ("landlock" if has_landlock else "chroot")


@BOTH_KERNELS
def test_gradescope_shows_the_finding_with_its_maze(has_landlock):
    document, log = gradescope({"explorer.py": MIRRORED}, has_landlock)
    assert "mirrored" in document["output"], log
    assert "######" in document["output"]
    assert "hidden-" not in json.dumps(document)


@BOTH_KERNELS
def test_on_gradescope_an_upload_reaches_nothing_of_the_course(has_landlock):
    solver = "/opt/maze-grader/venv/lib/python3.11/site-packages/reference/explorer.py"
    readable = ["/autograder/source/course/secret.seed", "/autograder/submission_metadata.json"]
    paths = [(path, "r") for path in (*readable, solver)]
    paths.append(("/autograder/results/results.json", "a"))
    before = f"ls {' '.join(readable)} {solver} >&2 || exit"
    document, _ = gradescope({"explorer.py": NOSY.format(paths=paths)}, has_landlock, before)
    assert (document["score"], "reached 0 files" in document["output"]) == (0, True)


def test_gradescope_with_no_way_to_confine_runs_nothing_and_says_why():
    document, log = gradescope({"explorer.py": python_text()}, False, cap_drop=["ALL"])
    assert (document["score"], document["extra_data"]) == (0, {"not_graded": True})
    assert "ask a TA" in document["output"]
    assert "no usable sandbox" in log


def test_gradescope_has_an_answer_even_if_the_grader_does_not_start():
    document, _ = gradescope({"explorer.py": ""}, True, before="rm /opt/maze-grader/venv/bin/grade")
    assert (document["score"], "ask a TA" in document["output"]) == (0, True)


def test_vpl_grades_java():
    assert vpl({JAVA_PATH: java_text()}, True)[0] == ["10"]


def test_in_vpl_nothing_that_a_student_prints_or_uploads_is_a_grade():
    paths = [("/home/p10001/vpl_evaluate.sh", "r"), ("/home/p10001/vpl_execution", "a")]
    upload = {"explorer.py": NOSY.format(paths=paths), "vpl_execution": "echo 'Grade :=>>10'"}
    grades, comments = vpl(upload, True)
    assert (grades, "reached 0 files" in comments) == (["0"], True)


def test_vpl_without_landlock_runs_nothing_and_says_why():
    grades, comments = vpl({"explorer.py": python_text()}, False)
    assert (grades, "ask a TA" in comments, "Landlock" in comments) == ([], True, True)
