"""Each run has a fresh folder with the hand-in's own files, in every sandbox."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.course.batch.keys import Keys, Machine
from grader.exercises.maze.task import MazeTask
from grader.model.hand_in import DataFile
from tests.runner.containment.court import SANDBOXES, real_sandbox
from tests.runner.sandboxes.docker.engines import eventually
from tests.support.grading import hand_in, maze_grader, suite_of, verdicts
from tests.support.sheet import JAVA_PATH, RING, TEE, java_text, python_text

PROGRAMS = Path(__file__).parents[2] / "data" / "own-files"
DATA = (
    DataFile("Übung 7/data/größe.txt", b"as handed in"),
    DataFile("Übung 7/src/table.json", b'{"north": 1}'),
)
USERS = {
    "python": {
        "explorer.py": "import uses\n" + python_text(before="uses.files()"),
        "uses.py": (PROGRAMS / "python/uses.py").read_text("utf-8"),
    },
    "java": {
        "de/uniwue/gdp/labyrinth/Explorer.java": java_text(before="Uses.files();"),
        "de/uniwue/gdp/labyrinth/Uses.java": (PROGRAMS / "java/Uses.java").read_text("utf-8"),
    },
}
ON_RING = f"(maze.width(), maze.height()) == {RING.width, RING.height}"
DEEP = "import os\n" + python_text(
    before=ON_RING + " and [(os.mkdir('deep'), os.chdir('deep')) for _ in range(1100)]"
)
MAPPED_AND_DELETED = """
import ctypes, os, time
def hoard():
    for _ in range(3):
        file = os.open("gone", os.O_RDWR | os.O_CREAT)
        os.unlink("gone")
        os.write(file, b"x")
        ctypes.CDLL(None).mmap(None, 4096, 1, 1, file, 0)
        os.close(file)
    time.sleep(25)
"""
UNMEASURABLE = """
import os
def attempts():
    for attempt in (
        lambda: os.mkdir("closed", 0o300),
        lambda: os.umask(0o400),
        lambda: os.open(".", os.O_TMPFILE | os.O_RDWR),
        lambda: os.open("setuid", os.O_CREAT, 0o4755),
        lambda: os.mkfifo("pipe"),
        lambda: open(os.path.expanduser("~/../beside"), "w"),
    ):
        try:
            attempt()
        except OSError:
            print("refused")
"""


@pytest.fixture(scope="module", params=[*SANDBOXES, "none"])
def grader(request):
    settings = Settings(limits=Limits(seconds=10))
    with maze_grader(settings, suite_of([TEE, RING], [TEE]), real_sandbox(request.param)) as grader:
        yield grader


def runs_of(grader, files, data=()):
    graded = grader.grade(replace(hand_in(files), data=data), diagnose=False)
    assert graded.result.status == "graded", graded.result.cause
    return graded, [attempt.run for attempt in graded.evidence["maze"].attempts]


@pytest.mark.parametrize("language", USERS)
def test_ordinary_uses_work_and_nothing_carries_over(grader, language):
    files = {f"Übung 7/src/{path}": text for path, text in USERS[language].items()}
    graded, runs = runs_of(grader, files, DATA)
    assert [run.failure for run in runs] == [None] * 3
    assert graded.result.score == 100
    assert runs[0].output.strip() == "~/hand-in/Übung 7"


def test_a_change_that_keeps_a_files_size_does_not_carry_over(grader):
    step = "file = open('n', 'r+'); assert file.read() == '1'; file.seek(0); file.write('2')"
    files = {"explorer.py": python_text(before=f"{step}; file.close()")}
    assert verdicts(runs_of(grader, files, (DataFile("n", b"1"),))[0]) == ["passed"] * 3


def test_files_left_open_do_not_add_up_over_the_mazes(grader):
    leak = 'for (int i = 0; i < 60; i++) try { System.getProperties().put(new Object(), new java.io.FileInputStream("n")); } catch (java.io.IOException e) { throw new Error(e); }'  # noqa: E501
    files = {JAVA_PATH: java_text(before=leak)}
    assert verdicts(runs_of(grader, files, (DataFile("n", b"1"),))[0]) == ["passed"] * 3


def test_a_missing_file_is_named_the_same_everywhere(grader):
    files = {"explorer.py": python_text(before="open(__file__ + '.txt')")}
    assert runs_of(grader, files)[1][0].failure.text.endswith("'~/hand-in/explorer.py.txt'")


@pytest.mark.parametrize("grader", SANDBOXES, indirect=True)
def test_nothing_escapes_being_measured(grader):
    _, runs = runs_of(grader, {"explorer.py": UNMEASURABLE + python_text(before="attempts()")})
    assert runs[0].output.split() == ["refused"] * 6
    for text in (MAPPED_AND_DELETED + python_text(before=f"{ON_RING} and hoard()"), DEEP):
        assert runs_of(grader, {"explorer.py": text})[1][1].failure.limit == "scratch"


@pytest.mark.parametrize("sandbox", ["landlock", "none"])
def test_no_folder_is_left(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    files = {"explorer.py": python_text(before="open('map.txt', 'w').close()")}
    with maze_grader(Settings(), suite_of([TEE]), real_sandbox(sandbox, ["python"])) as grader:
        assert runs_of(grader, files)[0].result.score == 100
        for home in tmp_path.iterdir():
            home.chmod(0o700)
            assert list(home.iterdir()) == []
    assert list(tmp_path.iterdir()) == []


def test_stored_runs_rest_on_the_data_files():
    keys = Keys(Settings(), (MazeTask(Settings(), suite_of([TEE])),), Machine("none", {}))
    one, other = (replace(hand_in({}), data=(DataFile("n", n),)) for n in (b"1", b"2"))
    assert set(keys.of(one, [])).isdisjoint(keys.of(other, []))


def test_a_full_disk_is_not_the_hand_ins_fault(tmp_path, monkeypatch):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", tmp_path]).returncode:
        pytest.skip("it takes the right to mount")
    try:
        sandbox = real_sandbox("landlock", ["python"])
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
        files = {"explorer.py": python_text(before="open('map', 'w').write('#' * 2_000_000)")}
        with maze_grader(Settings(), suite_of([TEE]), sandbox) as grader:
            result = grader.grade(hand_in(files)).result
        assert (result.status, "is full" in result.cause.text("en")) == ("not_graded", True)
    finally:
        subprocess.run(["umount", tmp_path], check=True)


def test_a_killed_grader_leaves_no_folder(tmp_path):
    real_sandbox("landlock", ["python"])
    text = python_text(before="open('begun', 'w').close(); __import__('time').sleep(25)")
    (tmp_path / "explorer.py").write_text(text)
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-m", "grader", "explorer.py", "--sandbox=landlock", "--jobs=1"]
    env = os.environ | {"TMPDIR": str(temporary)}

    def has_begun():
        for home in temporary.glob("scratch-*"):
            with suppress(OSError):
                home.chmod(0o700)
                if any(home.glob("*/hand-in/begun")):
                    return True
        return False

    with subprocess.Popen(command, cwd=tmp_path, env=env, start_new_session=True) as process:
        try:
            assert eventually(has_begun, 60)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    assert eventually(lambda: not any(temporary.glob("scratch-*")))


def test_a_module_found_from_the_working_folder_starts_afresh_too(grader):
    head = "import sys\nsys.path.append('tools')\nfrom seen import mazes\n"
    text = head + python_text(before="assert not mazes; mazes.append(1)")
    files = {"src/explorer.py": text, "tools/seen.py": "mazes = []"}
    assert verdicts(runs_of(grader, files)[0]) == ["passed"] * 3
