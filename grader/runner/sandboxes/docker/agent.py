"""A container's first process: confines one command at a time, and referees it on the spot.

It needs only the standard library and Debian's binding of seccomp. A request is a line with the
name of a method and its arguments, pickled. The reply is a line of JSON, so the grader runs
nothing that comes out of a container. Empty lines show that the agent is alive.

What the referee knows is in this process's memory. The command is the same user, but seccomp
refuses it ptrace, and /proc shows it nothing private of a process that is not dumpable.
"""

import base64
import ctypes
import json
import os
import pickle
import select
import sys
import threading
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.errors import GraderFailure
from grader.model.command import Command
from grader.runner.cores import keep_to_one_core
from grader.runner.sandboxes.base import Exit, Process
from grader.runner.sandboxes.docker.containers import SCRATCH_MOUNT
from grader.runner.sandboxes.embedded.launching import Launchers

HEARTBEAT_SECONDS = 5
_PR_SET_DUMPABLE = 4
_OOM_COUNTERS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")
_saying = threading.Lock()


class Agent:
    def __init__(self) -> None:
        self._launchers = Launchers(SCRATCH_MOUNT)
        self._process: Process
        self._referee: object = None

    def answer(self, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
        """`name` is a method of the agent, else of the referee, else of the process."""
        try:
            owner = next((each for each in (self, self._referee) if hasattr(each, name)), None)
            reply = {"value": getattr(owner or self._process, name)(*arguments)}
        except GraderFailure as failure:
            reply = {"value": None, "failure": str(failure)}
        flags = ("can_go_on", "has_left_traces")
        return reply | {"state": {flag: getattr(self._referee, flag, False) for flag in flags}}

    def start(self, command: Command) -> None:
        if writable := _writable_folders():
            raise GraderFailure(f"This engine would let hand-ins write to {', '.join(writable)}.")
        self._referee, kills = None, _kills_for_memory()
        folder = self._launchers.new_folder(command)
        self._process = process = self._launchers.start(command, folder)
        stop = process.stop

        def stop_and_explain() -> Exit:
            ended = stop()
            return replace(ended, out_of_memory=ended.code == -9 and _kills_for_memory() != kills)

        process.stop = stop_and_explain  # type: ignore[method-assign]

    def exchange(self, data: bytes, timeout: float) -> dict[str, object]:
        """A write and a read in one request."""
        written = self._process.write(data, timeout) if data else 0
        is_sent = written == len(data)
        return {"written": written, "read": self._process.read(timeout if is_sent else 0)}

    def referee(self, kind: type, *arguments: object) -> None:
        self._referee = kind(self._process, *arguments)

    def stop(self) -> Exit:
        return self._process.stop()


def _writable_folders() -> list[str]:
    """What one hand-in wrote, the next could read. The scratch folder is emptied."""
    mounts = (line.split()[1] for line in Path("/proc/self/mounts").read_text().splitlines())
    places = {"/tmp", "/var/tmp", *mounts} - {SCRATCH_MOUNT}
    return sorted(place for place in places if os.access(f"{place}/", os.W_OK))


def _kills_for_memory() -> list[str]:
    counters = (Path(name).read_text() for name in _OOM_COUNTERS if Path(name).exists())
    return [line for text in counters for line in text.splitlines() if line.startswith("oom_kill ")]


def _as_json(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else vars(value)


def _say(line: str) -> None:
    with _saying:
        print(line, flush=True)


def _end_with_the_grader() -> None:
    """Even in mid-run. When this process ends, the kernel ends all others in the container."""
    hang_up = select.poll()
    hang_up.register(0, select.POLLRDHUP)
    try:
        while not hang_up.poll(HEARTBEAT_SECONDS * 1000):
            _say("")
    finally:
        os._exit(0)


def main() -> None:
    if ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0):
        sys.exit("The referee's memory cannot be closed to the hand-in.")
    sys.modules["pyseccomp"] = import_module("seccomp")  # Debian's binding has the same interface.
    keep_to_one_core(*map(int, sys.argv[1:]))
    threading.Thread(target=_end_with_the_grader, daemon=True).start()
    agent = Agent()
    for request in sys.stdin.buffer:
        name, arguments = request.split()
        reply = agent.answer(name.decode(), pickle.loads(base64.b64decode(arguments)))
        _say(json.dumps(reply, default=_as_json))


if __name__ == "__main__":
    main()
