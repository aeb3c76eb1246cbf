"""Pages of hand-ins that really ran."""

import html
import json
import shutil
import subprocess
import sys

from grader.resources import data_path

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

    secrets = ("printed<23x17>", "raised<23x17>", "returned<27x19>", '"width":27')
    student, staff = pages(CONFIG)
    assert "printed<5x4>" in student
    assert [text for text in (*secrets, "23x17", "27x19", "bertold", SEED) if text in student] == []
    assert all(secret in staff for secret in secrets)
    released, _ = pages(CONFIG + "[reports]\nrelease_hidden = true")
    assert all(secret in released for secret in secrets)
    assert SEED not in released
