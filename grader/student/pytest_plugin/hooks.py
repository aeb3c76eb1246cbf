"""What a kit's conftest.py loads."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from grader.languages.registry import language_of
from grader.student.check.places import find_kit, project_around
from grader.student.pytest_plugin.collection import Projects
from grader.student.pytest_plugin.maze_grader_pytest import pytest_addoption as pytest_addoption

_PROJECTS: pytest.StashKey[Projects] = pytest.StashKey()


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    others = yield
    if not language_of(file_path.name) or not (kit := find_kit(file_path.parent)):
        return
    config, kit = parent.config, kit.resolve()
    if not (project := _project_of(file_path.resolve(), kit, config)):
        return
    projects = config.stash.setdefault(_PROJECTS, Projects(config))
    if ours := projects.collector(file_path, parent, project, kit):
        # pytest would also import a file that is named on its command line, as IDEs name it.
        has_tests = "test" in file_path.name
        others.force_result([ours, *(others.get_result() if has_tests else [])])


def pytest_terminal_summary(
    terminalreporter: "pytest.TerminalReporter", config: pytest.Config
) -> None:
    if _PROJECTS in config.stash and (text := config.stash[_PROJECTS].closing_words()):
        terminalreporter.write_line(f"\n{text}")


def _project_of(file: Path, kit: Path, config: pytest.Config) -> Path | None:
    """As `grade check` would see it from the place that pytest was pointed at."""
    for argument in config.args:
        named = (config.invocation_params.dir / argument.partition("::")[0]).resolve()
        if file.is_relative_to(named):
            folder = named if named.is_dir() else named.parent
            return project_around(folder, kit) if folder.is_relative_to(kit) else kit
    return None
