"""What a kit's conftest.py loads."""

import sys
from collections.abc import Generator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from grader.errors import InputError
from grader.exercises.kit_registry import PUBLIC_KINDS
from grader.languages.registry import language_of
from grader.messages import cause_of
from grader.student.check.manifest import ARCHIVE, KitManifest, find_kit
from grader.student.check.project import project_around, read_project
from grader.student.pytest_items import CaseFile, Debugging, PytestProject
from maze_grader_pytest import pytest_addoption as pytest_addoption

_DEBUGGERS = ("pydevd", "debugpy")
_PROJECTS = pytest.StashKey[dict[Path, PytestProject]]()
"""Those that this pytest run has met, by their folders."""


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    others = yield
    if not language_of(file_path.name) or not (kit := find_kit(file_path.parent)):
        return
    config, kit = parent.config, kit.resolve()
    if not (start := _pointed_at(file_path.resolve(), config)):
        return
    try:
        project = _project_around(start if start.is_relative_to(kit) else kit, kit, config)
    except InputError as error:
        raise pytest.Collector.CollectError(str(error)) from None
    if tested := _test_folder_of(file_path.resolve(), kit):
        tasks, prefix = [tested[0]], f"{file_path.resolve().relative_to(tested[1]).as_posix()}::"
        if any(_debugging(config)):
            return
    elif not (tasks := project.tasks_of(file_path)):
        return
    ours = CaseFile.from_parent(parent, path=file_path)
    ours.project, ours.tasks, ours.prefix = project, tasks, prefix if tested else ""
    # pytest would also import a file that is named on its command line, as IDEs name it.
    has_tests = "test" in file_path.name and not tested
    others.force_result([ours, *(others.get_result() if has_tests else [])])


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """The course's own conftest.py is not run in this process, unless the student asks for that."""
    path, kit = collection_path.resolve(), find_kit(collection_path.resolve())
    if not (kit and (tested := _test_folder_of(path, kit))) or any(_debugging(config)):
        return None
    start = _pointed_at(path, config)
    return None if not start or start.is_relative_to(tested[1].parent) else True


def pytest_terminal_summary(
    terminalreporter: "pytest.TerminalReporter", config: pytest.Config
) -> None:
    words = (project.closing_words() for project in config.stash.get(_PROJECTS, {}).values())
    if text := "\n".join(filter(None, words)):
        terminalreporter.write_line(f"\n{text}")


def _pointed_at(file: Path, config: pytest.Config) -> Path | None:
    """The folder, of those on pytest's command line, from which this file was reached."""
    for argument in config.args:
        named = (config.invocation_params.dir / argument.partition("::")[0]).resolve()
        if file.is_relative_to(named):
            return named if named.is_dir() else named.parent
    return None


def _project_around(start: Path, kit: Path, config: pytest.Config) -> PytestProject:
    """The one that `grade check` would find from there."""
    manifest = _manifest(kit)
    folder, projects = project_around(start, manifest, kit), config.stash.setdefault(_PROJECTS, {})
    if folder not in projects:
        lang = config.getoption("maze_lang", None) or manifest.settings.lang
        only = config.getoption("maze_only", None) or None
        try:
            project = read_project(folder, manifest, kit)
            projects[folder] = PytestProject(project, lang, only, _debugging(config))
        except InputError as error:
            raise InputError(cause_of(error).text(lang)) from error
    return projects[folder]


def _debugging(config: pytest.Config) -> Debugging:
    asked, pdb = (bool(config.getoption(name, False)) for name in ("maze_in_process", "usepdb"))
    return Debugging(asked, pdb, any(name in sys.modules for name in _DEBUGGERS))


def _test_folder_of(path: Path, kit: Path) -> tuple[str, Path] | None:
    """The task among whose public tests the path lies, and their folder."""
    with suppress(InputError):  # Collecting says what is wrong with the kit.
        for task in _manifest(kit).tasks:
            if task.test_folder and path.is_relative_to(kit / task.test_folder):
                return task.name, kit / task.test_folder
    return None


@cache
def _manifest(kit: Path) -> KitManifest:
    return KitManifest.read(kit / ARCHIVE, PUBLIC_KINDS)
