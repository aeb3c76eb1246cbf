from contextlib import closing
from functools import cache

import pytest

from grader.runner.sandboxes.docker.sandbox import DockerSandbox
from tests.runner.containment.court import real_sandbox
from tests.runner.sandboxes.docker.engines import Relay, require_engine


@cache
def _build_images():
    real_sandbox("docker", ["python"])


@pytest.fixture
def relay(monkeypatch):
    """The grader reaches the engine only through it. The images are already built."""
    require_engine()
    _build_images()
    with closing(Relay()) as relay:
        monkeypatch.setenv("DOCKER_HOST", relay.host)
        yield relay


@pytest.fixture
def sandbox(relay):
    with closing(DockerSandbox()) as sandbox:
        yield sandbox
