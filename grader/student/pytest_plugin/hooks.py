"""What a kit's conftest.py loads."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from grader.errors import InputError
from grader.languages.registry import language_of
from grader.student.check.manifest import KitManifest
from grader.student.check.places import ARCHIVE, find_kit, project_around
from grader.student.check.project import read_project
from grader.student.pytest_plugin.collection import ExplorerFile
from grader.student.pytest_plugin.project import PytestProject
from maze_grader_pytest import pytest_addoption as pytest_addoption

_PROJECTS = pytest.StashKey[dict[Path, PytestProject]]()
"""Those that this pytest run has met, by their folders."""


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    others = yield
    if not language_of(file_path.name) or not (kit := find_kit(file_path.parent)):
        return
    config, kit = parent.config, kit.resolve()
    if not (folder := _project_of(file_path.resolve(), kit, config)):
        return
    if folder not in (projects := config.stash.setdefault(_PROJECTS, {})):
        try:
            found = read_project(folder, KitManifest.read(kit / ARCHIVE), kit)
            projects[folder] = PytestProject(found, config)
        except InputError as error:
            raise pytest.Collector.CollectError(str(error)) from None
    project = projects[folder]
    # A project whose Explorer cannot be found gets red tests too, on its first source file.
    project.anchor = project.anchor or file_path
    if project.anchor.samefile(file_path):
        ours = ExplorerFile.from_parent(parent, path=file_path)
        ours.project = project
        # pytest would also import a file that is named on its command line, as IDEs name it.
        has_tests = "test" in file_path.name
        others.force_result([ours, *(others.get_result() if has_tests else [])])


def pytest_terminal_summary(
    terminalreporter: "pytest.TerminalReporter", config: pytest.Config
) -> None:
    words = (project.closing_words() for project in config.stash.get(_PROJECTS, {}).values())
    if text := "\n".join(filter(None, words)):
        terminalreporter.write_line(f"\n{text}")


def _project_of(file: Path, kit: Path, config: pytest.Config) -> Path | None:
    """The file's project, as `grade check` would find it from where pytest was pointed."""
    for argument in config.args:
        named = (config.invocation_params.dir / argument.partition("::")[0]).resolve()
        if file.is_relative_to(named):
            folder = named if named.is_dir() else named.parent
            return project_around(folder, kit) if folder.is_relative_to(kit) else kit
    return None
