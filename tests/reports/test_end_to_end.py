"""Pages of hand-ins that really ran."""

import html
import json
import re
import shutil
import subprocess
import sys

import pytest

from grader.resources import PACKAGE, data_path
from tests.reports.records import both_pages, graded

# Tells all it knows in every way it can. The public maze is 5 wide, the hidden ones are not.
TELLTALE = """
class Explorer:
    def explore_maze(self, maze):
        size = f"<{maze.width()}x{maze.height()}>"
        print("printed" + size)
        if maze.width() == 23:
            raise RuntimeError("raised" + size)
        return "returned" + size
"""
CONFIG = """
[[groups]]
name = "open"
mazes = ["tee.txt"]

[[groups]]
name = "surprise"
hidden = true
generate = [{ kind = "braided", size = "23x17" }, { kind = "winding", size = "27x19" }]
"""
SEED = "5eed" * 16


def test_grade_keeps_hidden_mazes_and_classmates_off_a_students_page(tmp_path):
    shutil.copy(data_path("fixtures/mazes/tee.txt"), tmp_path)
    (tmp_path / "secret.seed").write_text(SEED)
    for name in ("annika", "bertold"):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "explorer.py").write_text(TELLTALE)

    def pages(config):
        (tmp_path / "grade.toml").write_text(config)
        command = [sys.executable, "-m", "grader", "class", "--sandbox", "none"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        annika = json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"][0]
        paths = (tmp_path / "reports" / annika[key] for key in ("report", "ta_report"))
        return [html.unescape(path.read_text("utf-8")) for path in paths]

    secrets = ("printed<23x17>", "raised<23x17>", "returned<27x19>", 'data-width="27"')
    student, staff = pages(CONFIG)
    assert "printed<5x4>" in student
    assert [text for text in (*secrets, "23x17", "27x19", "bertold", SEED) if text in student] == []
    assert all(secret in staff for secret in secrets)
    released, _ = pages(CONFIG + "[reports]\nrelease_hidden = true")
    assert all(secret in released for secret in secrets)
    assert SEED not in released


def offered_code(language):
    result, evidence = graded("wall_follower", language=language)
    page, _ = both_pages(result, evidence)
    code = re.search(r'id="own-test".*?<pre[^>]*>(.*?)</pre>', page, re.DOTALL)[1]
    return html.unescape(code), evidence.counter_example.attempt.maze.expected


def output_of(folder, *command):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def test_the_offered_python_builds_the_counter_example(tmp_path):
    code, expected = offered_code("python")
    shutil.copy(PACKAGE / "languages/python/guest/labyrinth.py", tmp_path)
    shutil.copytree(data_path("submissions/chiara"), tmp_path, dirs_exist_ok=True)
    (tmp_path / "trial.py").write_text(code)
    assert output_of(tmp_path, sys.executable, "trial.py").strip() == expected


@pytest.mark.skipif(shutil.which("javac") is None, reason="there is no JDK")
def test_the_offered_java_builds_the_counter_example(tmp_path):
    code, expected = offered_code("java")
    explorer = next(data_path("submissions/ada").rglob("Explorer.java")).read_text("utf-8")
    main = f"public static void main(String[] arguments) {{{code}}}}}"
    (tmp_path / "Explorer.java").write_text(explorer.rpartition("}")[0] + main, "utf-8")
    library = PACKAGE / "languages/java/programs/library"
    sources = [*library.glob("common/*.java"), *library.glob("enum/*.java"), "Explorer.java"]
    sources += data_path("submissions/ada").rglob("Compass.java")
    output_of(tmp_path, "javac", "-encoding", "UTF-8", "-d", ".", *sources)
    printed = output_of(tmp_path, "java", "-cp", ".", "de.uniwue.gdp.labyrinth.Explorer")
    assert printed.strip() == expected
