"""`grade init --example`. tests/test_install.py grades the examples."""

import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from tests.cli.test_init import contents, seen_by_git
from tests.intake.packing import write_tree


@pytest.mark.parametrize(
    ("arguments", "files", "cause"),
    [
        (["maze"], {}, "'picture-maze', 'way-out'"),
        (["way-out", "--tests", "."], {}, "takes no others"),
        (["way-out"], {"grade.toml": "# mine"}, "is there already"),
        (["way-out"], {"tasks/solution/way_out.py": "# mine"}, "is in the way"),
    ],
)
def test_an_example_that_cannot_be_made_writes_nothing(tmp_path, arguments, files, cause):
    before = contents(write_tree(tmp_path, files))
    result = CliRunner().invoke(cli, ["init", str(tmp_path), "--example", *arguments])
    assert cause in f"{result.output} {result.exception}"
    assert contents(tmp_path) == before


def test_git_sees_an_examples_sheet_and_tasks_but_not_its_class(tmp_path):
    CliRunner().invoke(cli, ["init", str(tmp_path), "--example", "way-out"])
    seen = seen_by_git(tmp_path)
    assert {"sheet/task-sheet.de.md", "tasks/given/Maze.java"} <= seen
    assert not any(path.startswith("submissions/") for path in seen)
