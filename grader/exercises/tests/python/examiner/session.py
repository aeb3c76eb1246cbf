"""Sets pytest up. That is done before any hand-in is known, so that it can be done once."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from _pytest import runner
from _pytest._code import ExceptionInfo
from _pytest.config import _prepareconfig

_UNUSED = """
pastebin junitxml doctest cacheprovider setuponly setupplan stepwise faulthandler
unraisableexception threadexception
"""
_SETTINGS = ("pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
# What takes effect only in a conftest.py that pytest reads at its start.
_EARLY = re.compile(r"\bpytest_(?:sessionstart|plugins|addoption|addhooks)\b")
_LOGGING = re.compile(r"\bcaplog\b|\bfilterwarnings\b")


def new_session(root: str, arguments: list[str], *, is_lean: bool) -> pytest.Session:
    """A lean one has no plugins for logging and warnings, which slow every test down."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # Formatting a traceback takes longer than all else, and nobody reads it.
    ExceptionInfo.getrepr = lambda *_, **__: "failed"  # type: ignore[method-assign,assignment]
    vars(runner)["_update_current_test_var"] = lambda *_: None  # It would name a hidden test.
    unused = _UNUSED.split() + (["logging", "warnings"] if is_lean else [])
    options = ["-s", "--assert=plain", "-oaddopts=", "-otmp_path_retention_policy=failed"]
    options += [f"--rootdir={root}", f"--confcutdir={root}", *(f"-pno:{each}" for each in unused)]
    config = _prepareconfig([*options, *arguments])
    config._do_configure()
    for name in ("terminalreporter", "pdbinvoke", "assertion"):
        if config.pluginmanager.has_plugin(name):
            config.pluginmanager.unregister(name=name)
    session = pytest.Session.from_config(config)
    config.hook.pytest_sessionstart(session=session)
    return session


def lean_session(root: str) -> pytest.Session:
    return new_session(root, [f"-c{os.devnull}", "--noconftest"], is_lean=True)


def session_for(
    root: str, temp: str, sources: Mapping[str, str], tests: list[str], lean: pytest.Session | None
) -> pytest.Session:
    """`lean` was set up in another folder, and is used if the course has no wishes of its own."""
    settings = [name for name in _SETTINGS if Path(root, name).exists()]
    if settings or any(_EARLY.search(text) or _LOGGING.search(text) for text in sources.values()):
        session = new_session(root, [f"-c{(*settings, os.devnull)[0]}", *tests], is_lean=False)
    else:
        session = lean or lean_session(root)
        config: Any = session.config
        config.invocation_params = replace(config.invocation_params, dir=Path(root))
        config._rootpath = config.pluginmanager._confcutdir = session.path = Path(root)
        config.pluginmanager._noconftest = False
    factory = vars(session.config)["_tmp_path_factory"]
    factory._given_basetemp = Path(temp, "pytest")
    return session
