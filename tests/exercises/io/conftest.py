import pytest

from grader.config.limits import Limits
from grader.config.settings import Settings
from tests.exercises.io.programs import grading


@pytest.fixture(scope="package")
def grade_python():
    with grading("python", settings=Settings(limits=Limits(seconds=0.5, memory_mb=64))) as grade:
        yield grade


@pytest.fixture(scope="package")
def grade_java():
    with grading("java", settings=Settings(limits=Limits(memory_mb=64))) as grade:
        yield grade
