"""Containers that cannot end by themselves, because they were never started."""

import subprocess
import sys
import threading

import pytest

from grader.runner.sandboxes.docker import containers
from grader.runner.sandboxes.docker.image import Context
from tests.runner.sandboxes.docker.engines import eventually

STARTER = """from grader.runner.sandboxes.docker.sandbox import DockerSandbox
from tests.runner.sandboxes.docker.programs import ECHO, start
start(DockerSandbox(), ECHO).read(60)"""


@pytest.mark.parametrize("cue", [b"Warnings", b"/attach", b"/start"])
def test_a_grader_that_is_killed_while_it_sets_up_a_container(relay, cue, pytestconfig):
    killed = threading.Event()

    def kill_on_cue(data):
        if relay.made and cue in data:
            grader.kill()
            killed.set()

    relay.on_data = kill_on_cue
    with subprocess.Popen([sys.executable, "-c", STARTER], cwd=pytestconfig.rootpath) as grader:
        assert killed.wait(60)
    assert eventually(lambda: not relay.remaining())


def test_only_old_containers_count_as_abandoned(relay, monkeypatch):
    container = containers.create(relay.client, Context.current().tag, ["true"], 64, "gone")
    relay.made.add(container)
    listing = relay.client.containers

    def only_ours(**options):
        """Other tests may be setting up theirs just now."""
        return [entry for entry in listing(**options) if entry["Id"] == container]

    monkeypatch.setattr(relay.client, "containers", only_ours)
    containers.remove_abandoned(relay.client)
    assert relay.remaining()
    monkeypatch.setattr(containers, "ABANDONED_AFTER_SECONDS", -1)
    containers.remove_abandoned(relay.client)
    assert not relay.remaining()
