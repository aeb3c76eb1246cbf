import pytest

from tests.runner.containment.scene import set_scene


@pytest.fixture
def scene():
    with set_scene() as scene:
        yield scene
