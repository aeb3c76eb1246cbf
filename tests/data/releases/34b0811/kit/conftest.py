"""Gibt pytest einen Test je Irrgarten des Kits."""

import sys
from pathlib import Path

import pytest


def pytest_addoption(pluginmanager):
    archive = Path(__file__).resolve().with_name("checker.pyz")
    if sys.version_info < (3, 11):
        problem = "Du brauchst Python {needed} oder neuer (python.org), hast aber {found}."
        raise pytest.UsageError(problem.format(needed="3.11", found=sys.version.split()[0]))
    sys.path.insert(0, str(archive))
    try:
        import maze_kit
    except ImportError:
        raise pytest.UsageError("checker.pyz fehlt oder ist defekt. Entpacke das ganze Kit noch einmal, und lass dein Projekt darin.") from None
    try:
        maze_kit.prepare(archive, "de", for_pytest=True)
    except maze_kit.SetupFailure as failure:
        raise pytest.UsageError(str(failure)) from None
    if not pluginmanager.has_plugin("timeout"):
        pluginmanager.import_plugin("pytest_timeout")
    pluginmanager.import_plugin("grader.student.pytest_plugin.hooks")
