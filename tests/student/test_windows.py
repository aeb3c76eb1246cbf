"""Both checks in both languages, with Windows' builds of Python and the JDK. See .ci/wine.sh.

The student's profile has a space, and a letter that the ANSI code page lacks.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from grader.student.kit.contents import write_kit
from tests.student.kit.kits import STARTERS, small_kit, unwrapped
from tests.support.sheet import java_text, needs_jdk, python_text

WINE = os.environ.get("MAZE_GRADER_TEST_WINE")
pytestmark = [
    needs_jdk,
    pytest.mark.skipif(not WINE, reason="Wine is not set up (.ci/wine.sh)"),
    # On a busy machine, Wine takes many seconds to start each program.
    pytest.mark.timeout(1800),
]


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsStudent:
    """Has the JDK where its installer puts it, and neither on PATH nor in JAVA_HOME."""

    def __init__(self, folder):
        self.home = folder / "Łukasz Müller"
        self.kit, self.jdk = self.home / "Übung 7", folder / "Program Files/Java/jdk-21"
        write_kit(small_kit(), self.kit)
        shutil.copytree(Path(WINE, "programs/Library/lib/jvm"), self.jdk, copy_function=_link)
        (self.home / "Temp").mkdir()
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": f"{WINE}/prefix",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d",
            "PIP_NO_INDEX": "1",
            "PIP_COMPILE": "no",
            "PIP_FIND_LINKS": on_windows(f"{WINE}/wheels"),
        }
        # Wine sets these itself, so they are changed from within. ProgramFiles follows the last.
        places = {"USERPROFILE": self.home, "MAZE_GRADER_CACHE": self.home / "Cache"}
        places |= {"TMP": self.home / "Temp", "ProgramW6432": self.jdk.parents[1]}
        self._profile = [f"set {n}={on_windows(p)}" for n, p in places.items()]

    def solve(self, language, **changes):
        text = (java_text if language == "java" else python_text)(**changes)
        (self.kit / STARTERS[language]).write_bytes(text.replace("\n", "\r\n").encode())

    def type(self, *lines, cwd, programs="programs"):
        """The last line's exit status, and all that was said."""
        path = on_windows(Path(WINE, programs))
        script = ["@echo off", f"set PATH={path};%PATH%", *(f"call %STEP{n}%" for n in range(4))]
        script += [*lines, "exit %errorlevel%"]
        steps = {f"STEP{n}": line for n, line in enumerate(self._profile)}
        (batch := self.home.with_name("typed.bat")).write_text("\r\n".join(script))
        command = ["timeout", "850", "wine", "cmd", "/c", on_windows(batch)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=self.kit / cwd, env=self.env | steps, **pipes) as cmd:
            status = cmd.wait()
            # Wine's own services hold the pipe open.
            os.set_blocking(cmd.stdout.fileno(), False)
            return status, unwrapped((cmd.stdout.read() or b"").decode("cp1252", "replace"))


def _link(source, target):
    try:
        os.link(source, target)
    except OSError:  # Another file system.
        shutil.copy(source, target)


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    return WindowsStudent(tmp_path_factory.mktemp("windows"))


def test_the_class_check_by_the_guides_commands(student):
    guide = (student.kit / "docs/student-guide.en.md").read_text("utf-8")
    commands, jdk = re.findall(r"(?m)^javac? .*", guide), "programs/Library/lib/jvm/bin"
    student.solve("java", before="if (maze.width() == 7) maze.walk(Maze.Direction.BACK);")
    status, said = student.type(*commands, cwd="java", programs=jdk)
    assert (status, 'fails is "ring": Hit a wall' in said) == (1, True), said
    status, said = student.type(f"{commands[1]} tee", cwd="java", programs=jdk)
    assert (status, 'PASSED: maze "tee"' in said) == (0, True), said


@pytest.mark.parametrize(
    ("language", "slip"),
    [
        ("python", "if maze.width() == 7: maze.walk(3)"),
        ("java", "if (maze.width() == 7) maze.walk(Maze.Direction.BACK);"),
    ],
    ids=["python", "java"],
)
def test_the_full_check_from_the_projects_folder(language, slip, student):
    student.solve(language, before=slip)
    status, said = student.type("python check.py", cwd=language)
    assert (status, "NOT YET: 1 of 2" in said, slip[:20] in said) == (1, True, True), said
    assert "Hit a wall" in (student.kit / "check-report.html").read_text("utf-8")
    student.solve(language)
    status, said = student.type("python check.py --lang de", cwd=language)
    assert (status, "BESTANDEN: 2 von 2 öffentlichen" in said) == (0, True), said
    assert list(student.home.glob(f"Cache/maze-{language}-*"))


def test_python_has_a_limit_on_memory(student):
    hoarding = "import time; self.hoard = b'x' * (600 << 20); time.sleep(30)"
    student.solve("python", before=f"if maze.width() == 5: {hoarding}")
    status, said = student.type("python check.py --maze tee", cwd="python")
    assert (status, 'maze "tee": Out of memory' in said) == (1, True), said
