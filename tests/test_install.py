"""The installed command, away from the checkout. These tests need a package index."""

import json
import shutil
import subprocess
import sys

import pytest

from grader.resources import PACKAGE
from tests.support.sheet import java_text, needs_jdk, python_text

PACKAGED = ("grader", "reference", "fixtures", "Dockerfile", "README.md", "pyproject.toml")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    copy.mkdir()
    for name in PACKAGED:
        original = PACKAGE.parent / name
        (shutil.copytree if original.is_dir() else shutil.copy)(original, copy / name)
    shutil.copy(PACKAGE.parent / ".gitignore", copy)
    return copy


def wheel(source):
    # By way of the source distribution, so that it is complete too.
    run(sys.executable, "-m", "build", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=T", "-c", "user.email=t@example.org", "commit", "-m.", cwd=source)
    return f"git+{source.as_uri()}"


@needs_jdk
@pytest.mark.parametrize("package", [wheel, git_url])
def test_grade_works_in_an_empty_folder(tmp_path, source, package):
    venv, empty, hand_ins = tmp_path / "venv ä", tmp_path / "empty", tmp_path / "hand-ins"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", venv / "bin" / "python"
    run(*pip, "install", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source)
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
