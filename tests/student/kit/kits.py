"""Kits for tests, and a student who works in one through the real commands."""

import io
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from grader.cli.check import command as check_command
from grader.config.load import built_in_config, load_config
from grader.exercises.kit_registry import PUBLIC_KINDS
from grader.exercises.registry import kit_parts
from grader.student.check.manifest import KitManifest
from grader.student.check.project import read_project
from grader.student.kit.contents import make_kit, write_kit
from tests.support.course import ROOT, Course
from tests.support.sheet import java_text, python_text

STARTERS = {
    "java": "java/src/de/uniwue/gdp/labyrinth/Explorer.java",
    "python": "python/explorer.py",
}
SAMPLES = ROOT / "submissions"
# The caches of kits that only ever exist in tests stay out of the user's own.
CACHE = Path(tempfile.gettempdir(), f"maze-grader-tests-{os.getuid()}")
_WITHOUT_OUR_PLUGINS = ("-p", "no:hypothesispytest", "-p", "no:xdist", "-p", "no:xdist.looponfail")


def kit_of(config):
    return make_kit(config, kit_parts(config), [])


@cache
def small_kit(settings=""):
    """Its mazes are `tee` and `ring`."""
    with tempfile.TemporaryDirectory() as folder:
        course = Course.create(Path(folder))
        course.configure(settings)
        return kit_of(load_config(course.folder / "grade.toml"))


@cache
def kit_with(settings, mazes):
    """Of the built-in mazes with these names."""
    files = [str(ROOT / f"fixtures/mazes/{name}.txt") for name in mazes.split()]
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "grade.toml")
        config.write_text(f'{settings}\n[[groups]]\nname = "all"\nmazes = {files}\n')
        return kit_of(load_config(config))


def manifest_of(kit):
    return KitManifest.read(io.BytesIO(kit["checker.pyz"]), PUBLIC_KINDS)


@cache
def default_kit():
    return kit_of(built_in_config())


class Student:
    def __init__(self, folder, files=None, python=sys.executable):
        self.kit, self.python, self.env = folder / "Übung 7", str(python), {}
        write_kit(small_kit() if files is None else files, self.kit)

    def project(self):
        manifest = KitManifest.read(self.kit / "checker.pyz", PUBLIC_KINDS)
        return read_project(self.kit, manifest, self.kit)

    def write(self, name, text):
        (self.kit / name).parent.mkdir(parents=True, exist_ok=True)
        (self.kit / name).write_text(text, "utf-8")

    def solve(self, language="python", **changes):
        write = python_text if language == "python" else java_text
        self.write(STARTERS[language], write(**changes))

    def start(self, *arguments, cwd=".", env=None, **streams):
        unset = ("PYTHONPATH", "PYTHONUTF8", "PYTHONIOENCODING", "COLUMNS", "NO_COLOR", "CI")
        kept = {k: v for k, v in os.environ.items() if k not in unset and "PYTEST" not in k}
        own = {"MAZE_GRADER_CACHE": str(CACHE), "LC_ALL": "C.UTF-8", **self.env, **(env or {})}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [self.python, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.kit / cwd, env=kept | own, **pipes | streams)

    def run(self, *arguments, status=0, typed="", encoding="utf-8", **options):
        with self.start(*arguments, **options) as process:
            try:
                said = process.communicate(typed.encode(), timeout=200)[0].decode(encoding)
            finally:
                process.kill()
        assert process.returncode == status, said
        return said

    def check(self, *arguments, **options):
        said = self.run(self.kit / "check.py", *arguments, **options)
        assert "Traceback" not in said
        return said

    def check_here(self, *arguments, cwd=".", status=0):
        """The same command in this process, which is quicker."""
        with chdir(self.kit / cwd):
            said = CliRunner().invoke(
                check_command,
                list(map(str, arguments)),
                obj=self.kit,
                env={"COLUMNS": "80"},
                catch_exceptions=False,
            )
        assert said.exit_code == status, said.stdout
        return said.stdout

    def pytest(self, *arguments, **options):
        return self.run("-m", "pytest", *_WITHOUT_OUR_PLUGINS, *arguments, **options)


def unwrapped(text):
    return " ".join(text.split())
