"""The real vpl_evaluate.sh in a home folder, run in the jail's order, with odd names."""

import base64
import subprocess
import sys
import zipfile

import pytest

from grader.lms.vpl.jail import copy_upload, read_environment
from tests.course.packages.platforms import vpl_environment, vpl_reads
from tests.intake.packing import write_tree
from tests.support.course import Course
from tests.support.sheet import python_text

NAMES = [
    "Explorer$1.class",
    "$(touch ran).txt",
    "`touch ran`.txt",
    'a" && touch ran && echo ".txt',
    "it's (1) *.txt",
    "export VPL_GRADEMAX='1000'",
    "Übung 7/notes.txt",
]


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    course = Course.create(tmp_path_factory.mktemp("course"))
    course.call("package", "vpl")
    with zipfile.ZipFile(course.folder / "vpl-package.zip") as package:
        return package.read("vpl_evaluate.sh").decode()


def evaluate(script, upload, folder, *, is_set_up=True):
    """VPL's own files win over an upload's, and the jail sources one before the result."""
    home, tools = folder / "home", folder / "tools"
    if is_set_up:
        tools.mkdir()
        (tools / "venv").symlink_to(sys.prefix)
    script = script.replace("tools=/opt/maze-grader", f"tools={tools}")
    own = {"vpl_evaluate.sh": script, "vpl_environment.sh": vpl_environment(upload)}
    write_tree(home, upload | own)
    steps = "bash ./vpl_evaluate.sh >&2; rm vpl_evaluate.sh; . vpl_environment.sh; ./vpl_execution"
    environment = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    done = subprocess.run(["bash", "-c", steps], cwd=home, env=environment, capture_output=True)
    assert not list(folder.rglob("ran"))
    return vpl_reads(done.stdout.decode())


def test_names_are_data_and_one_may_start_with_vpl(script, tmp_path):
    upload = dict.fromkeys([*NAMES, "vpl_evaluate.sh"], "") | {"vpl_execution": "touch ran"}
    upload |= {"explorer.py": "from vpl_work import Explorer", "vpl_work.py": python_text()}
    assert evaluate(script, upload, tmp_path)[0] == ["10"]


def test_no_name_runs_where_the_script_gives_up_early(script, tmp_path):
    grades, comments = evaluate(script, dict.fromkeys(NAMES, ""), tmp_path, is_set_up=False)
    assert (grades, "ask a TA" in comments) == ([], True)


@pytest.mark.parametrize("list_first", [True, False], ids=["newer VPL", "older VPL"])
def test_the_environment_is_read_without_running_it(list_first):
    environment = vpl_environment(NAMES, "7.50000", list_first=list_first)
    assert read_environment(environment) == (NAMES, "7.50000")


def test_an_upload_gets_its_own_files_and_never_the_package(tmp_path):
    files = {"vpl_evaluate.sh": "secret", "a/b.zip.b64": base64.b64encode(b"PK"), "vpl_x.py": "x"}
    home, target = write_tree(tmp_path / "home", files), tmp_path / "upload"
    copy_upload(["vpl_evaluate.sh", "./vpl_evaluate.sh", "a/b.zip", "vpl_x.py"], home, target)
    copied = {path.name: path.read_text() for path in target.rglob("*") if path.is_file()}
    assert copied == {"b.zip": "PK", "vpl_x.py": "x"}
    with pytest.raises(ValueError, match="outside the upload"):
        copy_upload(["a/../vpl_evaluate.sh"], home, tmp_path / "other")
