import pytest

pytest.register_assert_rewrite("tests.runner.containment.court")


@pytest.fixture
def scene():
    from tests.runner.containment.scene import set_scene

    with set_scene() as scene:
        yield scene
