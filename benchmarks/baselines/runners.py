"""Starts the baselines. Finding each Explorer and its form is done for them, off the clock."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from grader.config.load import built_in_config
from grader.config.maze import JAVA_PACKAGE
from grader.exercises.maze.languages.java import guest
from grader.exercises.maze.languages.java.building import likely_forms
from grader.exercises.maze.languages.java.names import library_types
from grader.exercises.maze.languages.python.guest import labyrinth
from grader.exercises.maze.request import choose_explorer
from grader.exercises.registry import wanted_by
from grader.intake.collect import read_hand_in
from grader.languages.java.sources import by_type_name
from grader.languages.toolchains import host_toolchain, provide_on_host

HERE = Path(__file__).parent
Job = Callable[[], bool]
"""Grades one hand-in, and says whether it passed every maze."""


def pytest_job(hand_in: Path, mazes: Path, work: Path) -> Job:
    entry = choose_explorer(read_hand_in(hand_in, wanted_by(built_in_config()))).entry
    assert entry
    folder = work / hand_in.name
    shutil.copytree((hand_in / entry.path).parent, folder)
    (folder / Path(entry.path).name).rename(folder / "explorer.py")
    library = work / "library"
    if not library.exists():
        library.mkdir()
        shutil.copy(labyrinth.__file__, library)
        shutil.copy(HERE / "pytest_suite.py", library / "test_mazes.py")
        (library / "pytest.ini").touch()
    return lambda: pytest_passes(folder, str(library / "test_mazes.py"), MAZES=str(mazes))


def pytest_passes(folder: Path, *files: str, **variables: str) -> bool:
    # Only the one plugin is loaded, whatever else is installed here.
    env = os.environ | variables | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    options = ["-q", "--tb=line", "-p", "pytest_timeout", "-p", "no:cacheprovider"]
    return _succeeds([sys.executable, "-m", "pytest", *options, *files], folder, env)


def javac_job(hand_in: Path, mazes: Path, work: Path) -> Job:
    choice = choose_explorer(read_hand_in(hand_in, wanted_by(built_in_config())))
    assert choice.entry
    form = likely_forms(choice.entry, choice.files, JAVA_PACKAGE)[0]
    folder = work / hand_in.name
    for name, file in by_type_name(
        [choice.entry], choice.files, library_types(JAVA_PACKAGE)
    ).items():
        path = folder / f"{name.replace('.', '/')}.java"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file.text, "utf-8")
    harness = (HERE / "Harness.java").read_text()
    if form == "int":
        harness = harness.replace("Maze.Direction d", "int d").replace(".ordinal()", "")
    (folder / "Harness.java").write_text(harness)
    toolchain = provide_on_host(
        jdk := host_toolchain("java"), guest.JavaMaze(JAVA_PACKAGE).guest_recipe(jdk)
    )
    classes = os.pathsep.join([f"{toolchain.guest}/{form}.library.jar", "."])
    javac = [f"{toolchain.executable}c", "-encoding", "UTF-8", "-cp", classes, "Harness.java"]
    java = [toolchain.executable, "-Xss64m", "-cp", classes, "Harness", str(mazes)]
    return lambda: _succeeds(javac, folder) and _succeeds(java, folder)


def _succeeds(command: list[str], folder: Path, env: dict[str, str] | None = None) -> bool:
    quiet = subprocess.DEVNULL
    return not subprocess.call(command, cwd=folder, env=env, stdout=quiet, stderr=quiet)
