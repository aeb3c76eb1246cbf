import pytest

from tests.course.nightly.services import serving


@pytest.fixture
def service():
    with serving() as service:
        yield service
