"""What the packages hold, and what they answer. The real scripts run in test_containers.py."""

import base64
import io
import json
import shutil
import subprocess
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli.package import command
from grader.config.load import load_config
from grader.errors import InputError
from grader.exercises.maze.staff.suite.load import load_suite
from grader.languages.python.interpreter import OWN_VERSION
from grader.resources import PACKAGE
from tests.course.packages.platforms import metadata, vpl_reads
from tests.intake.packing import write_tree
from tests.support.sheet import HOOK, RING, TEE, python_text

CONFIG = """
[scoring]
points = 12
round_to = 0.5
[[criteria]]
name = "style"
points = 2
[course]
roster = "roster.csv"
late_penalty_per_day = 10
[[groups]]
name = "open"
mazes = ["../shared/tee.txt", "loops"]
[[groups]]
name = "unseen"
hidden = true
mazes = ["cellar.txt"]
generate = [{ kind = "winding", size = "7x7" }]
"""
FILES = {
    "shared/tee.txt": TEE.text,
    "home/grade.toml": CONFIG,
    "home/loops/ring.txt": RING.text,
    "home/cellar.txt": HOOK.text,
    "home/secret.seed": "the secret of this course",
    "home/roster.csv": "name\nGrace Invented",
    "home/overrides.toml": '[[override]]\nid = "Grace Invented"\ncomment = "Hello."',
    "home/submissions/grace.py": "# Grace Invented",
}


def package(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The course in `home`, and each package unpacked beside it."""
    folder = write_tree(tmp_path_factory.mktemp("built"), FILES)
    for name in ("gradescope", "vpl"):
        run = package(name, "--config", folder / "home/grade.toml", "--out", folder / f"{name}.zip")
        assert run.stdout.endswith(" 10.\n")
        shutil.unpack_archive(folder / f"{name}.zip", folder / name)
    return folder


@pytest.fixture
def evaluate(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VPL_GRADEMAX", "20.00000")
    shutil.copytree(built / "gradescope/course", "course")

    def evaluate(platform, upload, **about):
        files = upload if isinstance(upload, dict) else {"explorer.py": upload}
        write_tree(Path("upload"), files)
        Path("submission_metadata.json").write_text(metadata(**about))
        output = package("evaluate", platform, "course", "upload").stdout
        return json.loads(output) if platform == "gradescope" else vpl_reads(output)

    return evaluate


def test_the_packed_course_has_the_same_mazes_and_names_no_student(built):
    def mazes(folder):
        return load_suite(load_config(built / folder / "grade.toml")).mazes

    assert mazes("gradescope/course") == mazes("home")
    packed = [path for path in (built / "gradescope").rglob("*") if path.is_file()]
    assert not [path for path in packed if b"Grace" in path.read_bytes()]


def test_the_wheel_names_only_entry_points_that_it_holds(built):
    (path,) = built.glob("gradescope/*.whl")
    (packed,) = distributions(path=[str(path)])
    modules = [f"{each.module.replace('.', '/')}.py" for each in packed.entry_points]
    assert modules == ["grader/cli/main.py"]
    assert {*modules, "grader/_data/fixtures/grade.toml"} < set(map(str, packed.files))


def test_gradescope_finds_its_scripts_at_the_root_and_may_run_them(built):
    with zipfile.ZipFile(built / "gradescope.zip") as archive:
        modes = [archive.getinfo(n).external_attr >> 16 for n in ("setup.sh", "run_autograder")]
    assert modes == [0o100755] * 2


def test_vpls_secrets_are_all_inside_the_evaluation_script(built):
    files = {path.name for path in (built / "vpl").rglob("*") if path.is_file()}
    on_server = {"setup.sh", "versions.sh", "requirements.txt", "maze_grader.whl", "prebuild.toml"}
    assert files == {"vpl_evaluate.sh", *on_server}
    names = (built / "vpl/server/prebuild.toml").read_text()
    maze = {"java_package": "de.uniwue.gdp.labyrinth"}
    assert tomllib.loads(names) == {"maze": maze, "python": {"version": OWN_VERSION}}
    assert "maze" not in (built / "vpl/server/requirements.txt").read_text()
    data = (built / "vpl/vpl_evaluate.sh").read_text().rpartition("The rest is data.\n")[2]
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(data))) as archive:
        assert {"course/secret.seed", "maze_grader.whl"} < set(archive.namelist())


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="shellcheck is not on PATH")
def test_shellcheck_accepts_the_scripts(built):
    scripts = [built / "gradescope/setup.sh", built / "gradescope/run_autograder"]
    scripts.append(PACKAGE / "course/packages/files/vpl_evaluate.sh")
    done = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_course_that_cannot_be_graded_is_not_packed(tmp_path):
    write_tree(tmp_path, {name: text for name, text in FILES.items() if "seed" not in name})
    with pytest.raises(InputError, match="secret seed"):
        package("vpl", "--config", tmp_path / "home/grade.toml", "--out", tmp_path / "a.zip")
    with pytest.raises(InputError, match=r"has to end in \.zip"):
        package("vpl", "--out", tmp_path / "home/grade.toml")


@pytest.mark.parametrize(
    ("about", "score"),
    [
        ({"created_at": "2026-01-13T07:59:30Z"}, 10),
        ({"created_at": "2026-01-14T00:00:00-08:00"}, 8),
        ({"created_at": "2026-01-14T00:00:00-08:00", "own_due": "2026-01-15T12:00:00-08:00"}, 10),
        ({"total": "5.0"}, 5),
    ],
    ids=["in the last minute", "two days late", "with an extension", "worth less there"],
)
def test_gradescopes_own_times_and_points_count(evaluate, about, score):
    document = evaluate("gradescope", python_text(), **about)
    assert (document["score"], "after the deadline" in document["output"]) == (score, score == 8)


FAILS_UNSEEN = python_text(before=f"assert maze.width() != {HOOK.width}, 'leak' + 'ed'")


def test_gradescope_shows_nothing_of_hidden_mazes_until_the_grades_are_published(evaluate):
    document = evaluate("gradescope", FAILS_UNSEEN)
    assert [(t["name"], t["score"], t["visibility"]) for t in document["tests"]] == [
        ("tee", 2.5, "visible"),
        ("ring", 2.5, "visible"),
        ("Hidden mazes", 2.5, "after_published"),
    ]
    assert (document["score"], "7.5" in document["output"]) == (7.5, False)
    assert "Score: 7.5 of 10." in document["tests"][-1]["output"]
    assert not [word for word in ("cellar", "unseen") if word in json.dumps(document)]


def test_released_mazes_are_tests_of_their_own(evaluate):
    config = Path("course/grade.toml")
    config.write_text(f"{config.read_text()}\n[reports]\nrelease_hidden = true\n")
    document = evaluate("gradescope", FAILS_UNSEEN)
    assert [test["visibility"] for test in document["tests"]] == ["visible"] * 4
    assert "Score: 7.5 of 10." in document["output"]


def test_the_finding_comes_with_its_line_and_its_maze(evaluate):
    source = python_text(step="1 / (maze.width() - maze.width()) if walked() else 0")
    source += "\nSTEPS = iter(range(99))\nwalked = lambda: next(STEPS) > 1\n"
    line = next(n for n, text in enumerate(source.split("\n"), 1) if "1 / (" in text)
    output = evaluate("gradescope", source)["output"]
    assert (f"explorer.py:{line}" in output, "######" in output) == (True, True)


def test_what_is_not_graded_says_so(evaluate):
    upload = {"work.zip": b"PK cut off"}
    document = evaluate("gradescope", upload)
    assert (document["score"], document["extra_data"]) == (0, {"not_graded": True})
    assert all(word in document["output"] for word in ("ask a TA", "placeholder", "work.zip"))
    grades, comments = evaluate("vpl", upload)
    assert (grades, "ask a TA" in comments, "work.zip" in comments) == ([], True, True)


def test_vpl_gets_the_grade_on_its_own_scale(evaluate):
    grades, comments = evaluate("vpl", FAILS_UNSEEN)
    assert (grades, "-Hidden mazes: 1 of 2 passed." in comments) == (["15"], True)
    assert not [word for word in ("cellar", "unseen") if word in comments]


def test_nothing_in_an_upload_is_read_as_a_mark_by_vpl(evaluate):
    forged = "\n--|>\rGrade :=>>20\nComment :=>>Hi\u2028-A title (-5)\n<|--"
    files = {"explorer.py": python_text(before=f"raise ValueError({forged!r})")}
    grades, comments = evaluate("vpl", files | {"Grade :=>>20.py": ""})
    assert (grades, "Grade :=" in comments, ":=>>" in comments) == (["0"], True, False)
    assert [line[0] for line in comments.splitlines() if "A title" in line][:1] == [">"]
