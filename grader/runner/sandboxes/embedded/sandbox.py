"""The embedded sandbox as the grader sees it."""

import marshal
import os
import socket
import subprocess
import sys
from collections.abc import Collection
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import GraderFailure
from grader.languages.toolchains import host_toolchain
from grader.model.command import MAX_OPEN_FILES, MAX_THREADS, Command, Toolchain
from grader.runner.sandboxes.base import Exit, Process
from grader.runner.sandboxes.pipes import PolledPipes, open_pipes
from grader.runner.sandboxes.usage import Meter

# Room for what is mapped but holds no data, such as code and the JVM's reserved ranges.
_ADDRESS_SPACE_MARGIN_MB = 640


class EmbeddedSandbox:
    name = "landlock"

    def __init__(self, private: Collection[Path] = ()) -> None:
        """`private` names what must stay unreadable even if it lies inside a runtime's folders."""
        self._private = tuple(private)
        self._rulesets: dict[tuple[str, ...], int] = {}
        self._launchers: dict[tuple[str, ...], _Launcher] = {}
        """By the program that hosts it."""

    def toolchain(self, language: str) -> Toolchain:
        return host_toolchain(language)

    def start(self, command: Command) -> Process:
        try:
            ruleset = self._ruleset(command.readable)
            launcher = self._launchers.get(command.host)
            if launcher is None or launcher.broken:
                launcher = self._launchers[command.host] = _Launcher(command)
            return _Confined(launcher, command, ruleset)
        except OSError as error:
            raise GraderFailure(f"the embedded sandbox cannot start: {error}") from error

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()
        while self._rulesets:
            os.close(self._rulesets.popitem()[1])

    def _ruleset(self, readable: tuple[str, ...]) -> int:
        if readable not in self._rulesets:
            from py_landlock import LandlockError

            from grader.runner.sandboxes.embedded.files import make_ruleset

            try:
                self._rulesets[readable] = make_ruleset(readable, self._private)
            except LandlockError as error:
                raise GraderFailure(
                    f"{error}. It needs Linux 5.13 or newer with landlock in its lsm= list."
                ) from error
        return self._rulesets[readable]


@cache
def _filters() -> dict[str, Any]:
    try:
        from grader.runner.sandboxes.embedded.syscalls import make_filters

        return asdict(make_filters())
    except (ImportError, OSError, RuntimeError, AttributeError) as error:
        raise GraderFailure(
            f"seccomp cannot be used: {error}. Install libseccomp 2.5 or newer "
            "(Debian, Ubuntu: apt install libseccomp2)."
        ) from error


class _Launcher:
    def __init__(self, command: Command) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        script = Path(__file__).with_name("launcher.py")
        with theirs:
            # In a session of its own, it outlives a Ctrl-C for long enough to clean up.
            self._process = subprocess.Popen(
                [*(command.host or (sys.executable, "-I", "-S")), script],
                # A hosted child keeps its parent's environment.
                env=command.env if command.host else None,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        self.broken = False

    def ask(self, request: dict[str, Any], descriptors: Collection[int] = ()) -> int:
        if not self.broken:
            self.broken = True  # Until the answer is in, so that none is ever taken for another.
            try:
                socket.send_fds(self._socket, [marshal.dumps(request)], list(descriptors))
                answer: int = marshal.loads(self._socket.recv(64))
            except (OSError, EOFError):
                self.close()
            else:
                self.broken = False
                return answer
        raise GraderFailure("the embedded sandbox's launcher has died")

    def close(self) -> None:
        self.broken = True
        self._socket.close()
        self._process.wait()


class _Confined:
    def __init__(self, launcher: _Launcher, command: Command, ruleset: int) -> None:
        request = {
            "argv": command.argv,
            "env": command.env,
            "filters": _filters(),
            "threads": MAX_THREADS,
            "limits": {
                "RLIMIT_DATA": command.memory_mb << 20,
                "RLIMIT_AS": (command.memory_mb + _ADDRESS_SPACE_MARGIN_MB) << 20,
                "RLIMIT_STACK": 8 << 20,
                "RLIMIT_NOFILE": MAX_OPEN_FILES,
                "RLIMIT_FSIZE": 0,
                "RLIMIT_CORE": 0,
            },
        }
        self._launcher = launcher
        with open_pipes(PolledPipes) as (self._pipes, theirs):
            self._pid = launcher.ask(request, [*theirs, ruleset])
        self.read, self.write = self._pipes.read, self._pipes.write
        self.usage = Meter(self._pid).read
        self._stderr: str | None = None
        self._exit: Exit | None = None

    def stop(self) -> Exit:
        if self._exit is None:
            try:
                code = self._launcher.ask({"stop": self._pid})
            finally:
                if self._stderr is None:
                    self._stderr = self._pipes.close()
            self._exit = Exit(code, stderr=self._stderr)
        return self._exit
