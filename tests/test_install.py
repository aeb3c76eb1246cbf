"""The installed command, away from the checkout. These tests need a package index."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from grader.resources import PACKAGE
from tests.support.sheet import java_text, needs_jdk, python_text

PACKAGED = ("grader", "reference", "fixtures", "Dockerfile", "README.md", "pyproject.toml")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def source_in(folder):
    copy = folder / "source"
    copy.mkdir()
    for name in PACKAGED:
        original = PACKAGE.parent / name
        (shutil.copytree if original.is_dir() else shutil.copy)(original, copy / name)
    shutil.copy(PACKAGE.parent / ".gitignore", copy)
    return copy


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """By way of the source distribution, so that it is complete too."""
    folder = tmp_path_factory.mktemp("built")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=source_in(folder))
    shutil.rmtree(folder / "source")
    return next(folder.glob("*.whl"))


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_url_installs_the_same_files(wheel, tmp_path):
    source = source_in(tmp_path)
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=T", "-c", "user.email=t@example.org", "commit", "-m.", cwd=source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{source.as_uri()}", cwd=tmp_path)
    assert contents(tmp_path / wheel.name) == contents(wheel)


@needs_jdk
def test_grade_works_in_an_empty_folder(wheel, tmp_path):
    venv, empty, hand_ins = tmp_path / "venv ä", tmp_path / "empty", tmp_path / "hand-ins"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", venv / "bin" / "python"
    run(*pip, "install", "--no-compile", wheel, cwd=tmp_path)
    for folder in (empty, hand_ins):
        folder.mkdir()
    (hand_ins / "j.java").write_text(java_text())
    (hand_ins / "p.py").write_text(python_text())
    installed = next(venv.glob("lib/*/site-packages"))
    theft = f"import importlib, sys; sys.path.append({str(installed)!r})"
    theft += "; importlib.import_module('reference.explorer')"
    (hand_ins / "thief.py").write_text(python_text(before=theft))

    run(venv / "bin" / "grade", hand_ins, cwd=empty)

    results = json.loads((empty / "reports" / "results.json").read_text("utf-8"))
    assert [each["score"] for each in results["submissions"]] == [100, 100, 0]
    assert len(results["submissions"][0]["mazes"]) >= 30
