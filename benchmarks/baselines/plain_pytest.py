"""Plain pytest, in the hand-in's own process. This file is also the plugin that reports on it."""

import hashlib
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pytest

MAX_TIME_OUTS = 3
"""After so many the run ends, and only the tests so far are compared."""
_CACHE = Path(tempfile.gettempdir(), "maze-grader-plain-pytest")
_MEMORY = 450 << 20
_passed: dict[str, bool] = {}
_time_outs: list[int] = []


def outcomes(files: Mapping[str, str], seconds: float, attempt: int = 0) -> dict[str, bool]:
    """Whether each test that ran has passed. Empty if none could be collected."""
    key = hashlib.sha256(
        json.dumps([files, pytest.__version__, *filter(None, [attempt])]).encode()
    ).hexdigest()
    if not (cached := _CACHE / key).exists():
        _CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            for path, text in files.items():
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_text(text, "utf-8")
            Path(folder, "reporting.py").write_text(Path(__file__).read_text("utf-8"), "utf-8")
            settings = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONHASHSEED": "0"}
            subprocess.run(
                [
                    sys.executable,
                    "-m",
                    "pytest",
                    "-preporting",
                    "-pno:cacheprovider",
                    "--tb=native",
                ],
                cwd=folder,
                env=os.environ | settings | {"SECONDS": str(seconds)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=3600,
            )
            report = Path(folder, "outcomes.json")
            cached.write_bytes(report.read_bytes() if report.exists() else b"{}")
    found: dict[str, bool] = json.loads(cached.read_bytes())
    return found


def _time_out(*_: object) -> None:
    _time_outs.append(1)
    pytest.fail("time-out", pytrace=False)


def _restart_clock() -> None:
    signal.setitimer(signal.ITIMER_PROF, float(os.environ["SECONDS"]))


def pytest_sessionstart() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    signal.signal(signal.SIGPROF, _time_out)
    _restart_clock()


def pytest_runtest_setup() -> None:
    _restart_clock()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport() -> None:
    _restart_clock()


def pytest_runtest_logreport(report: Any) -> None:
    _passed[report.nodeid] = _passed.get(report.nodeid, True) and report.passed
    if report.when == "teardown" and len(_time_outs) >= MAX_TIME_OUTS:
        pytest.exit("it keeps looping")


def pytest_sessionfinish(session: pytest.Session) -> None:
    signal.setitimer(signal.ITIMER_PROF, 0)
    (session.config.rootpath / "outcomes.json").write_text(json.dumps(_passed))
