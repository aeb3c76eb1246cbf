"""Settings for the whole test suite."""

import os
import signal
import tempfile
import uuid
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from grader.languages.registry import LANGUAGES, SUFFIXES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every program that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests use a Docker engine only if they are pointed to one, never whichever happens to run.
NO_ENGINE = f"unix://{Path(tempfile.gettempdir(), f'no-engine-{uuid.uuid4().hex}')}"


@pytest.fixture(autouse=True)
def _no_default_engine(monkeypatch):
    if not os.environ.get("DOCKER_HOST"):
        monkeypatch.setenv("DOCKER_HOST", NO_ENGINE)


@pytest.fixture
def few_edits(monkeypatch):
    """For tests that are not about trial edits. Some are still run, but not for seconds."""
    for language in SUFFIXES:
        monkeypatch.setattr(LANGUAGES[language].editing(), "TRIES", 2)


@pytest.fixture
def without_edits(monkeypatch):
    """The search gets no tries, so that findings rest on runs and traces alone."""
    for language in LANGUAGES.values():
        monkeypatch.setattr(language.editing(), "TRIES", 0)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also `slow` tests, and all of `sampled`")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a time limit."""
    return (yield) + 1


def pytest_collection_modifyitems(config, items):
    """Leaves out `slow` tests and two in three `sampled` ones, unless tests were chosen by name."""
    if config.option.all or config.option.keyword or "::" in "".join(config.args):
        return
    seen, kept, left = Counter(), [], []
    for item in items:
        test = item.path, item.originalname
        is_passed_over = item.get_closest_marker("sampled") and seen[test] % 3
        (left if is_passed_over or item.get_closest_marker("slow") else kept).append(item)
        seen[test] += 1
    config.hook.pytest_deselected(items=left)
    items[:] = kept


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where MAZE_GRADER_NO_SKIPS is set, as in CI, a missing tool fails its tests."""
    report = yield
    if report.skipped and os.environ.get("MAZE_GRADER_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped here: {report.longrepr}"
    return report
