"""Starts commands through launchers (launcher.py), under seccomp and resource limits.

The caller decides which files they can reach: by Landlock, by a root folder, or by being in a
container that holds nothing else.
"""

import marshal
import os
import socket
import subprocess
import sys
from collections.abc import Collection
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import GraderFailure
from grader.model.command import MAX_FILE_BYTES, MAX_OPEN_FILES, MAX_THREADS, Command
from grader.runner.sandboxes.base import Exit, Process
from grader.runner.sandboxes.pipes import PolledPipes, open_pipes
from grader.runner.sandboxes.usage import ProcMeter
from grader.runner.scratch.folder import ScratchFolder
from grader.runner.scratch.space import ScratchSpace

# Room for what is mapped but holds no data, such as code and a runtime's reserved ranges.
_ADDRESS_SPACE_MARGIN_MB = 640
_MANY_OPEN_FILES = MAX_OPEN_FILES // 4


class Launchers:
    def __init__(self, mount: str = "") -> None:
        """With `mount`, that is the scratch folder of each command in turn."""
        self._by_host: dict[tuple[str, ...], _Launcher] = {}
        self._mount = mount
        self._spaces: dict[str, ScratchSpace] = {}

    def new_folder(
        self, command: Command, parent: str | None = None, *, root: str = "", user: int = 0
    ) -> ScratchFolder | None:
        """The scratch folder that it asks for, in `parent` or among the temporary files."""
        if command.scratch is None:
            return None
        if root in self._spaces and self._spaces[root].broken:
            self._spaces.pop(root).close()
        if root not in self._spaces:
            self._spaces[root] = ScratchSpace(parent, root=root, mount=self._mount)
        return self._spaces[root].new_folder(command.scratch, user)

    def start(
        self,
        command: Command,
        folder: ScratchFolder | None = None,
        *,
        rulesets: Collection[int] = (),
        root: str = "",
        user: int = 0,
    ) -> Process:
        """With `root` it sees only that folder, as `user`. Stopping it removes `folder`."""
        argv, env = folder.placed(command) if folder else (command.argv, command.env)
        request = {
            "argv": argv,
            "env": env,
            "root": root,
            "user": user,
            "filters": _filters(),
            "threads": MAX_THREADS,
            "limits": {
                "RLIMIT_DATA": command.memory_mb << 20,
                "RLIMIT_AS": (command.memory_mb + _ADDRESS_SPACE_MARGIN_MB) << 20,
                "RLIMIT_STACK": 8 << 20,
                "RLIMIT_NOFILE": MAX_OPEN_FILES,
                "RLIMIT_FSIZE": MAX_FILE_BYTES if folder else 0,
                "RLIMIT_CORE": 0,
            },
        }
        try:
            launcher = self._by_host.get(command.host)
            if launcher is None or launcher.broken:
                launcher = self._by_host[command.host] = _Launcher(command)
            # Not by name: later commands are forked from the launcher, with all that it has read.
            working = os.open(folder.working_folder if folder else root or "/", os.O_RDONLY)
            try:
                scratch = (self._spaces[root], folder) if folder else None
                return _Confined(launcher, request, [working, *rulesets], scratch)
            finally:
                os.close(working)
        except OSError as error:
            raise GraderFailure(f"the sandbox cannot start a process: {error}") from error

    def close(self) -> None:
        while self._by_host:
            self._by_host.popitem()[1].close()
        while self._spaces:
            self._spaces.popitem()[1].close()


@cache
def _filters() -> dict[str, Any]:
    try:
        from grader.runner.sandboxes.embedded.syscalls import make_filters

        return vars(make_filters())
    except (ImportError, OSError, RuntimeError) as error:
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
                # A hosted child keeps its parent's environment. In the trial of the limits,
                # an arena for each thread would meet the limit on memory before that on threads.
                env=command.env if command.host else os.environ | {"MALLOC_ARENA_MAX": "1"},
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
                answer: int | str = marshal.loads(self._socket.recv(1024))
            except (OSError, EOFError):
                self.close()
            else:
                self.broken = False
                if isinstance(answer, str):
                    raise GraderFailure(f"the sandbox cannot start a process: {answer}")
                return answer
        raise GraderFailure("the sandbox's launcher has died")

    def close(self) -> None:
        self.broken = True
        self._socket.close()
        self._process.wait()


class _Confined(ProcMeter):
    def __init__(
        self,
        launcher: _Launcher,
        request: dict[str, Any],
        descriptors: list[int],
        scratch: tuple[ScratchSpace, ScratchFolder] | None,
    ) -> None:
        self._launcher = launcher
        self._space = scratch[0] if scratch else None
        self.scratch = scratch[1] if scratch else None
        with open_pipes(PolledPipes) as (self._pipes, theirs):
            self._pid = launcher.ask(request, [*theirs, *descriptors])
        super().__init__(self._pid)
        self._open = Path(f"/proc/{self._pid}/fd")
        self.read, self.write, self.lend = self._pipes.read, self._pipes.write, self._pipes.lend
        self._stderr: str | None = None
        self._exit: Exit | None = None
        if self._space and self.scratch:
            with ExitStack() as on_failure:
                on_failure.callback(self.stop)
                self._space.watch(self.scratch, self._pid)
                on_failure.pop_all()

    def has_left_traces(self) -> bool:
        with suppress(OSError):
            # Since Linux 6.2 the folder's size is their number, which is quicker to get.
            if (self._open.stat().st_size or len(list(self._open.iterdir()))) > _MANY_OPEN_FILES:
                return True
        return bool(self.scratch and self.scratch.has_changed())

    def stop(self) -> Exit:
        if self._exit is None:
            try:
                code = self._launcher.ask({"stop": self._pid})
            finally:
                if self._stderr is None:
                    self._stderr = self._pipes.close()
            self._exit = Exit(code, stderr=self._stderr)
            if self._space and self.scratch and self._space.remove(self.scratch.path):
                self._exit = Exit(code, stderr=self._stderr, overfilled=True)
        return self._exit
