import shutil
import stat
import subprocess
import sys
import tomllib

import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from grader.config.load import built_in_config, load_config
from grader.config.seed import VARIABLE
from grader.course.nightly.workflows import workflow_files
from grader.errors import InputError
from grader.exercises.maze.staff.suite.load import load_public_suite, load_suite
from tests.intake.packing import write_tree
from tests.support.course import ROOT


@pytest.fixture(autouse=True)
def no_seed_in_the_environment(monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)


def init(folder):
    result = CliRunner().invoke(cli, ["init", str(folder)], catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


@pytest.mark.parametrize("number", [0, 1], ids=["own tests", "maze"])
def test_it_names_the_next_step_that_the_readme_names(tmp_path, monkeypatch, number):
    readme = (ROOT / "README.md").read_text("utf-8").replace(" && ", "\n    ")
    commands = [line.partition("#")[0].strip() for line in readme.split("\n") if line[:4] == "    "]
    at = [n for n, line in enumerate(commands) if line.startswith("grade init ")][number]
    test = "from fizz import fizz\n\ndef test_it():\n    assert fizz() == 3\n"
    write_tree(
        tmp_path / "my",
        {"tests/test_fizz.py": test, "solution/fizz.py": "def fizz():\n    return 3\n"},
    )
    monkeypatch.chdir(tmp_path)
    said = CliRunner().invoke(cli, commands[at].split()[1:], catch_exceptions=False).output
    assert [line.strip() for line in said.splitlines()[-2:]] == commands[at + 1 : at + 3]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def seen_by_git(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    listing = ["git", "ls-files", "--others", "--exclude-standard"]
    return set(subprocess.check_output(listing, cwd=folder, text=True).splitlines())


def hidden_grids(folder):
    suite = load_suite(load_config(folder / "grade.toml"))
    assert suite.notices == ()
    return {maze.grid for maze in suite.mazes if maze.hidden}


def test_a_new_course_has_the_default_mazes_and_hidden_ones_of_its_own(tmp_path):
    one, other = tmp_path / "new" / "Übung 1", tmp_path / "other"
    output = init(one)
    init(other)
    assert load_public_suite(load_config(one / "grade.toml")) == load_suite(built_in_config())
    assert len(hidden_grids(one) | hidden_grids(other)) == 20
    assert (one / "submissions").is_dir()
    assert (one / "overrides.toml").is_file()
    assert all((one / name).read_text("utf-8") == text for name, text in workflow_files().items())
    secret = (one / "secret.seed").read_text().strip()
    assert len(secret) == 64
    assert stat.S_IMODE((one / "secret.seed").stat().st_mode) == 0o600
    assert secret not in output
    assert [p.name for p, data in contents(one).items() if secret.encode() in data] == [
        "secret.seed"
    ]


def test_the_commented_settings_are_valid(tmp_path):
    init(tmp_path)
    path = tmp_path / "grade.toml"
    before, table, after = path.read_text("utf-8").partition("[course]\n")
    keys, gap, after = after.partition("\n\n")
    keys = "\n".join(line.removeprefix("# ") for line in keys.splitlines())
    path.write_text(before + table + keys + gap + after, "utf-8")
    assert load_config(path).settings.course.late_penalty == 10


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("own_rules", [None, b"*.log"])
def test_git_sees_nothing_secret_or_personal(tmp_path, own_rules):
    private = ["submissions/ada.py", "reports/index.html", "download.zip", "worksheet.csv"]
    private += ["Blatt 7/Ada_1_file/explorer.py", "reports2/grades.csv", ".ci/venv/x", "ada.py"]
    shared = ["marking/ada.toml", "corrections/ada/explorer.py", "mailed/ada/1/a.zip"]
    if own_rules:
        (tmp_path / ".gitignore").write_bytes(own_rules)
        private.append("a.log")
    init(tmp_path)
    written = {path.relative_to(tmp_path).as_posix() for path in contents(tmp_path)}
    write_tree(tmp_path, dict.fromkeys([*private, *shared], ""))
    assert seen_by_git(tmp_path) == {*written, *shared} - {"secret.seed"}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_an_older_course_gets_the_list_with_what_its_config_names(tmp_path):
    config = '[course]\nroster = "list.csv"\n[[groups]]\nname = "a"\nmazes = ["data/set [1]", "{}"]'
    rules = "\ufeff/secret.seed\r\n/*.csv\r\n/corrections/\r\n!/notes.txt\r\n"
    shared = {"data/set [1]/a.txt", "data/b.txt", "notes.txt"}
    private = {"data/download/ada.py", "list.csv", "corrections/ada/a.py"}
    files = {"grade.toml": config.format("../elsewhere"), ".gitignore": rules}
    init(write_tree(tmp_path, dict.fromkeys(shared | private, "") | files))
    (tmp_path / "grade.toml").write_text(config.format("data/b.txt"))
    assert "extended" in init(tmp_path)
    assert seen_by_git(tmp_path) & (shared | private) == shared


def test_a_new_course_states_its_versions(tmp_path):
    init(tmp_path)
    table = tomllib.loads((tmp_path / "grade.toml").read_text("utf-8"))
    assert table["python"] == {"version": "{}.{}".format(*sys.version_info)}
    assert table["java"]["release"] == 17


def test_running_again_changes_nothing(tmp_path):
    init(tmp_path)
    for path, data in contents(tmp_path).items():
        path.write_bytes(data + b"\n# edited\n")
    (tmp_path / "mazes" / "tee.txt").unlink()
    before = contents(tmp_path)
    assert "created " not in init(tmp_path)
    assert contents(tmp_path) == before


def test_a_maze_that_is_already_there_is_kept_and_named(tmp_path):
    own = tmp_path / "mazes" / "tee.txt"
    own.parent.mkdir()
    own.write_text("mine")
    assert f"kept     {own}" in init(tmp_path)
    assert own.read_text() == "mine"


def test_a_seed_in_the_environment_is_not_written_down(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, "0123456789abcdef")
    assert f"{VARIABLE} is set" in init(tmp_path)
    assert not (tmp_path / "secret.seed").exists()
    assert len(hidden_grids(tmp_path)) == 10


def test_an_empty_seed_file_is_reported(tmp_path):
    (tmp_path / "secret.seed").touch()
    with pytest.raises(InputError, match="holds no seed"):
        init(tmp_path)
