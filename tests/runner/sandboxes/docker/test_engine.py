"""Whatever goes wrong with the engine is the grader's failure, and never an Exit."""

import subprocess
import sys

import pytest

from grader.errors import GraderFailure
from grader.runner.sandboxes.docker import engine
from grader.runner.sandboxes.docker.sandbox import DockerSandbox
from tests.runner.sandboxes.docker.engines import eventually
from tests.runner.sandboxes.docker.programs import ECHO, finish, start

CAPABLE = dict.fromkeys(["MemoryLimit", "SwapLimit", "PidsLimit", "CpuCfsQuota"], True)
CAPABLE["OSType"] = "linux"


def test_with_no_engine_the_message_names_the_place_and_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
    with pytest.raises(GraderFailure, match=r"No Docker engine answers at .*absent.*Install"):
        DockerSandbox().toolchain("python")


@pytest.mark.parametrize(
    ("difference", "words"),
    [
        ({"OSType": "windows"}, "Switch to Linux containers"),
        ({"MemoryLimit": False, "PidsLimit": False}, "limits on memory, processes"),
        ({"SwapLimit": False}, "limits on swap"),
        ({"CpuCfsQuota": False}, "limits on CPU"),
    ],
)
def test_an_engine_that_would_not_hold_a_hand_in_is_refused(difference, words):
    assert engine.shortcoming(CAPABLE) is None
    assert words in engine.shortcoming(CAPABLE | difference)


def test_an_engine_that_dies_in_mid_run_and_comes_back(sandbox, relay):
    process = start(sandbox, ECHO)
    relay.cut()
    assert process.read(60) == b""
    for call in (process.usage, process.stop, process.stop, lambda: start(sandbox, ECHO)):
        with pytest.raises(GraderFailure, match="Docker engine"):
            call()
    assert eventually(lambda: not relay.remaining())
    relay.resume()
    assert finish(start(sandbox, "print(1)"))[0] == "1\n"


def test_a_container_that_is_killed_from_outside(sandbox, relay):
    process = start(sandbox, ECHO)
    relay.client.kill(*relay.made)
    with pytest.raises(GraderFailure, match="ended a container"):
        finish(process)


def test_an_engine_that_freezes(sandbox, relay, monkeypatch):
    process = start(sandbox, ECHO)
    monkeypatch.setattr(engine, "PATIENCE_SECONDS", 0.2)
    relay.freeze()
    with pytest.raises(GraderFailure, match="did not answer"):
        process.usage()
    relay.resume()
    with pytest.raises(GraderFailure, match="did not answer"):
        process.stop()
    assert not relay.remaining()


def test_the_back_end_imports_nothing_that_only_linux_has():
    code = """import sys
for name in "fcntl resource termios pwd grp pyseccomp py_landlock".split(): sys.modules[name] = None
import grader.runner.sandboxes.docker.sandbox, grader.runner.sandboxes.docker.janitor"""
    subprocess.run([sys.executable, "-c", code], check=True)
