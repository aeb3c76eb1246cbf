"""The Sandbox and Process interfaces, on a real engine."""

import json
import os
import pickle
import random
import signal

import pytest

from grader.errors import GraderFailure
from grader.model.command import MAX_THREADS, Command
from grader.runner.line import Line, await_ready
from grader.runner.sandboxes.base import Exit
from grader.runner.sandboxes.docker.containers import LABEL
from grader.runner.sandboxes.docker.process import Container
from tests.runner.sandboxes.docker.engines import eventually
from tests.runner.sandboxes.docker.programs import ECHO, finish, start
from tests.support.grading import default_suite, grade
from tests.support.sheet import explorer

SMALL_JVM = "-Xmx32m", "-XX:CompressedClassSpaceSize=16m", "-XX:ReservedCodeCacheSize=16m", "-Xint"


def test_the_container_is_locked_down(sandbox, relay):
    start(sandbox, ECHO)
    (container,) = relay.made
    details = relay.client.inspect_container(container)
    host = details["HostConfig"]
    assert LABEL in details["Config"]["Labels"]
    assert details["Mounts"] == []
    assert (host["NetworkMode"], host["ReadonlyRootfs"]) == ("none", True)
    assert 64 << 20 <= host["Memory"] == host["MemorySwap"] < (256 + 160) << 20  # With its folder.
    assert (host["PidsLimit"], host["NanoCpus"]) == (MAX_THREADS + 5, 10**9)


def test_the_command_has_no_privilege_no_network_and_only_its_environment(sandbox):
    code = """import json, os
status = dict(line.split(":") for line in open("/proc/self/status"))
print(json.dumps([
    os.getuid(), int(status["CapBnd"], 16), int(status["NoNewPrivs"]), dict(os.environ),
    [line.split(":")[0].strip() for line in open("/proc/net/route")][1:],
    sorted(os.listdir("/proc/self/fd")),
]))"""
    env = {"LC_ALL": "C", "ODD": "a=b -- c"}
    output, _ = finish(start(sandbox, code, env=env))
    assert json.loads(output) == [65534, 0, 1, env, [], ["0", "1", "2", "3"]]


def test_no_other_folder_can_be_written_and_no_solver_is_there(sandbox):
    code = """import os
for folder, folders, files in os.walk("/"):
    folders[:] = [name for name in folders if folder != "/" or name not in ("proc", "sys")]
    if os.access(folder, os.W_OK) or "explorer.py" in files or "scoring" in folders:
        print(folder)
print("walked")"""
    assert finish(start(sandbox, code))[0] == "/scratch-folder\nwalked\n"


def test_megabytes_pass_through_unchanged(sandbox):
    process, data, echoed = start(sandbox, ECHO), random.Random(1).randbytes(3 << 20), b""
    sent = 0
    while len(echoed) < len(data):
        if sent < len(data):
            sent += process.write(data[sent:], 0)
        echoed += process.read(0.05) or b""
    assert echoed == data


def test_short_messages_keep_their_order_and_the_last_goes_with_the_read(sandbox, monkeypatch):
    process, methods, call = start(sandbox, ECHO), [], Container.call
    (line := Line(process)).allow(20, 100)
    monkeypatch.setattr(Container, "call", lambda *given: methods.append(given[2]) or call(*given))
    line.send(b"one ")
    line.send(b"two\n")
    assert (line.receive(), methods[:2]) == (b"one two", ["write", "exchange"])


@pytest.mark.parametrize("size", [4000, 1 << 20], ids=["held back", "sent at once"])
def test_a_command_that_reads_nothing_takes_a_bounded_amount_and_can_be_stopped(sandbox, size):
    process, taken = start(sandbox, "import time; time.sleep(60)"), 0
    while count := process.write(bytes(size), 0.3):
        taken += count
    assert 0 < taken <= 1 << 20
    assert process.read(0.01) is None
    assert process.stop() == process.stop() == Exit(-signal.SIGKILL)


def test_exit_status_and_the_beginning_of_a_flood_of_errors_come_back(sandbox):
    code = "import os; os.write(2, b'exit 0 1 ' + b'x' * 5**10); print('out'); raise SystemExit(3)"
    output, end = finish(start(sandbox, code))
    assert (output, end.code, end.out_of_memory) == ("out\n", 3, False)
    assert end.stderr == "exit 0 1 ".ljust(4000, "x")


def test_a_flood_that_nobody_reads_does_not_hold_up_the_stop(sandbox):
    process = start(sandbox, "import os\nfor _ in range(10_000): os.write(1, bytes(65536))")
    assert process.read(60)
    assert process.stop().code == -signal.SIGKILL


def test_usage_tells_work_from_sleep(sandbox):
    code = """import os, time
while time.process_time() < 0.2: pass
os.write(1, b".")
os.read(0, 1)
while time.process_time() < 30: pass"""
    process = start(sandbox, code)
    assert process.read(60) == b"."
    assert eventually(lambda: not process.is_runnable())
    assert 0.15 < process.cpu_seconds() < 1
    process.write(b".", 1)
    assert eventually(lambda: process.is_runnable())


def test_memory_that_escapes_the_resource_limit_meets_the_containers(sandbox):
    # Stack mappings do not count as data.
    code = """import mmap
block = mmap.mmap(-1, (256 + 160) << 20, flags=mmap.MAP_PRIVATE | 0x100)
for page in range(0, len(block), 4096): block[page] = 1"""
    _, end = finish(start(sandbox, code))
    assert (end.code, end.out_of_memory) == (-signal.SIGKILL, True)


def test_the_command_cannot_reach_the_referee_or_the_launcher(sandbox):
    code = """import os
for pid in (1, os.getppid()):
    for attempt in (
        lambda: os.kill(pid, 9), lambda: os.listdir(f"/proc/{pid}/fd"),
        lambda: open(f"/proc/{pid}/fd/0"), lambda: open(f"/proc/{pid}/fd/1", "w"),
        lambda: open(f"/proc/{pid}/mem"), lambda: open(f"/proc/{pid}/maps").read(),
        lambda: open(f"/proc/{pid}/task/{pid}/mem"), lambda: open(f"/proc/{pid}/io").read(),
        lambda: open(f"/proc/{pid}/oom_score_adj", "w"),
    ):
        try: attempt()
        except PermissionError: print("refused")
print(len([name for name in os.listdir("/proc") if name.isdigit()]))"""
    assert finish(start(sandbox, code)) == ("refused\n" * 18 + "3\n", Exit(0))


def test_a_missing_program_is_the_graders_failure(sandbox):
    process = sandbox.start(Command(("/usr/bin/absent",), 64))
    with pytest.raises(GraderFailure, match="No such file"):
        await_ready(process, Line(process))


def test_a_container_holds_one_command_at_a_time_and_then_the_next(sandbox, relay):
    first, _ = start(sandbox, ECHO), start(sandbox, ECHO)
    first.stop()
    start(sandbox, ECHO).stop()
    assert len(relay.made) == len(relay.remaining()) == 2
    with pytest.raises(GraderFailure, match="stopped"):
        first.write(b"meant for another", 0)
    start(sandbox, ECHO, memory_mb=128)
    assert (len(relay.made), len(relay.remaining())) == (3, 2)
    sandbox.close()
    assert not relay.remaining()


def test_no_step_of_a_run_crosses_the_engine(sandbox, relay):
    traffic = []
    relay.on_data = traffic.append
    largest = max((maze.grid for maze in default_suite().mazes), key=lambda grid: len(grid.text))
    graded = grade(explorer("python"), [largest], sandbox)
    assert (graded.result.score, graded.result.cases[0].steps > 2000) == (100, True)
    assert len(traffic) < 100


def test_a_copy_for_a_worker_needs_no_jdk_on_the_host(sandbox, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    java = sandbox.toolchain("java")
    copy = pickle.loads(pickle.dumps(sandbox))
    output, _ = finish(copy.start(Command((java.executable, *SMALL_JVM, "--version"), 256)))
    copy.close()
    assert java.version.removeprefix("Java ") in output
