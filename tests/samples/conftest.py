import shutil

import pytest

from grader.config.settings import Settings
from tests.support.grading import default_suite, maze_grader, sandbox_named


@pytest.fixture(scope="package")
def grade():
    """Grades on the default suite. One grader serves all tests, so the compiler stays warm."""
    with maze_grader(Settings(), default_suite(), sandbox_named("auto")) as grader:

        def grade_one(hand_in):
            if any(f.path.endswith(".java") for f in hand_in.files) and not shutil.which("javac"):
                pytest.skip("there is no JDK")
            return grader.grade(hand_in).result

        yield grade_one
