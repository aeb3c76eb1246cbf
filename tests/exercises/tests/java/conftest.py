import pytest

from tests.exercises.tests.java.tasks import bench_in


@pytest.fixture(scope="package")
def bench():
    with bench_in("landlock") as bench:
        yield bench
