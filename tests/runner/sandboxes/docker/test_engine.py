"""Whatever goes wrong with the engine is the grader's failure, and never an Exit."""

import subprocess
import sys

import pytest

from grader.errors import GraderFailure, InputError
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.sandboxes.docker import containers, engine
from grader.runner.sandboxes.docker import sandbox as docker_sandbox
from grader.runner.sandboxes.docker.sandbox import DockerSandbox
from tests.runner.sandboxes.docker.engines import eventually
from tests.runner.sandboxes.docker.programs import ECHO, finish, start


def test_with_no_engine_the_message_names_the_place_and_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
    with pytest.raises(GraderFailure, match=r"No Docker engine answers at .*absent.*Install"):
        DockerSandbox().toolchain("python")


def test_windows_containers_are_refused(relay, monkeypatch):
    monkeypatch.setattr(type(relay.client), "info", lambda client: {"OSType": "windows"})
    with pytest.raises(GraderFailure, match="Switch to Linux containers"):
        DockerSandbox().toolchain("python")


def test_an_engine_that_says_it_has_no_limits_is_judged_by_trying_them(relay, monkeypatch):
    """As Podman does on cgroup v2."""
    denial = relay.client.info() | dict.fromkeys(["SwapLimit", "CpuCfsQuota"], False)
    monkeypatch.setattr(type(relay.client), "info", lambda client: denial)
    assert choose_sandbox("docker", []).name == "docker"


@pytest.mark.parametrize("has_limit", [True, False])
def test_without_a_listener_only_the_engine_can_limit_threads(relay, monkeypatch, has_limit):
    """As under WSL2 with mirrored networking."""
    code = """import runpy, seccomp
rules = seccomp.SyscallFilter(seccomp.ALLOW)
rules.add_rule(seccomp.NOTIFY, "swapoff")
rules.load()
runpy.run_module("grader.runner.sandboxes.docker.agent", run_name="__main__")"""
    monkeypatch.setattr(docker_sandbox, "_AGENT", ("/usr/bin/python3", "-c", code))
    if has_limit:
        assert choose_sandbox("docker", []).name == "docker"
    else:
        monkeypatch.setattr(containers, "MAX_THREADS", 1000)
        with pytest.raises(InputError, match="the limit on threads does not hold"):
            choose_sandbox("docker", [])


def test_an_engine_that_mounts_a_writable_folder_is_refused(sandbox, monkeypatch):
    monkeypatch.setattr(containers, "_COVERED", ())
    with pytest.raises(GraderFailure, match="write to /dev/mqueue"):
        start(sandbox, ECHO)


def test_no_response_has_to_be_read_after_its_connection_is_closed(sandbox, relay):
    """The SDK's Windows pipe cannot do that."""
    traffic = []
    relay.on_data = traffic.append
    start(sandbox, ECHO)
    sandbox.close()
    assert not relay.remaining()
    assert any(b"DELETE " in data for data in traffic)
    assert not [data for data in traffic if b"/wait" in data or b"Connection: close" in data]


def test_an_engine_that_dies_in_mid_run_and_comes_back(sandbox, relay):
    process = start(sandbox, ECHO)
    relay.cut()
    for call in (lambda: process.read(60), process.has_ended, lambda: start(sandbox, ECHO)):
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
        process.cpu_seconds()
    relay.resume()
    process.stop()
    assert not relay.remaining()


def test_the_back_end_imports_nothing_that_only_linux_has():
    code = """import sys
for name in "fcntl resource termios pwd grp pyseccomp py_landlock".split(): sys.modules[name] = None
import grader.runner.sandboxes.docker.sandbox, grader.runner.sandboxes.docker.janitor"""
    subprocess.run([sys.executable, "-c", code], check=True)
