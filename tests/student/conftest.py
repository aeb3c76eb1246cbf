import pytest

from tests.student.java_check.driver import Driver


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    driver = Driver(tmp_path_factory.mktemp("java"))
    yield driver
    driver.close()
