"""The plugin's entry point. Every pytest run on the machine loads it, so it imports little."""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from grader.student.check.places import find_kit, project_around

if TYPE_CHECKING:
    from grader.student.pytest_plugin.collection import Projects

_PROJECTS: "pytest.StashKey[Projects]" = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("maze", "the self-check in a maze kit")
    group.addoption(
        "--maze-in-process",
        action="store_true",
        help="Run a Python Explorer inside pytest, so that breakpoints work. "
        "--pdb and a running debugger imply this.",
    )
    group.addoption("--maze-lang", choices=("en", "de"), help="The language of the failure texts.")


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    others = yield
    if file_path.suffix not in (".py", ".java") or not (kit := find_kit(file_path.parent)):
        return
    config, kit = parent.config, kit.resolve()
    if not (project := _project_of(file_path.resolve(), kit, config)):
        return
    from grader.student.pytest_plugin.collection import Projects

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
