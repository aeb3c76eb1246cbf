"""Copies of what each release wrote. These tests stay for good."""

import shutil

import pytest

from tests.support.course import ROOT, Course

FOLDER = ROOT / "tests/data/releases"
RELEASES = sorted(path.name for path in FOLDER.iterdir() if path.is_dir())


def releases_with(path):
    return [name for name in RELEASES if (FOLDER / name / "course" / path).exists()]


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return FOLDER / request.param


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
