"""Copies of what each release wrote. These tests stay for good."""

import shutil

import pytest

from tests.support.course import ROOT, Course

RELEASES = sorted(path for path in (ROOT / "tests/data/releases").iterdir() if path.is_dir())


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def then(release):
    """The course as the release left it. Only to be read."""
    return Course(release / "course")


@pytest.fixture
def course(then, tmp_path):
    return then.copy_to(tmp_path / "course")


@pytest.fixture
def kit(release, tmp_path):
    return shutil.copytree(release / "kit", tmp_path / "kit")
