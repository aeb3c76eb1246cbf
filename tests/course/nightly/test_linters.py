"""The nightly job's files, as the linters of each language see them."""

import shutil
import subprocess
import sys

import pytest

from grader.course.nightly.workflows import workflow_files
from tests.support.course import Course

GITHUB, GITLAB, SCRIPT = ".github/workflows/nightly.yml", ".gitlab-ci.yml", ".ci/nightly.sh"
SCHEMA = sys.executable, "-m", "check_jsonschema", "--builtin-schema"


@pytest.mark.parametrize(
    ("linter", "name", "right", "wrong"),
    [
        ((*SCHEMA, "vendor.github-workflows"), GITHUB, "runs-on", "run-on"),
        ((*SCHEMA, "vendor.gitlab-ci"), GITLAB, "access: developer", "access: tutors"),
        (("actionlint",), GITHUB, "steps.store", "steps.shop"),
        (("shellcheck",), SCRIPT, '--clear "$venv"', "--clear $source"),
    ],
    ids=["GitHub's schema", "GitLab's schema", "actionlint", "shellcheck"],
)
def test_a_linter_accepts_the_file_but_not_a_mistake_in_it(tmp_path, linter, name, right, wrong):
    if not shutil.which(linter[0]):
        pytest.skip(f"{linter[0]} is not on PATH")
    course = Course(tmp_path)
    course.write(name, workflow_files()[name])
    done = subprocess.run([*linter, name], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    course.edit(name, right, wrong)
    assert subprocess.run([*linter, name], cwd=tmp_path, capture_output=True).returncode == 1
