"""`--sandbox none`: a plain child process. It confines nothing."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from threading import Thread

from grader.errors import GraderFailure
from grader.languages.toolchains import ANY_VERSIONS, Versions, host_toolchain, provide_on_host
from grader.model.command import MAX_FILE_BYTES, Command, Scratch, Toolchain
from grader.runner.sandboxes.base import Exit, Process
from grader.runner.sandboxes.pipes import PolledPipes, ThreadedPipes, open_pipes
from grader.runner.sandboxes.usage import PortableMeter, ProcMeter
from grader.runner.scratch.folder import ScratchFolder


class BareSandbox:
    name = "none"

    def __init__(self, versions: Versions = ANY_VERSIONS) -> None:
        self._versions = versions
        self._running: set[_Child] = set()

    def toolchain(self, language: str) -> Toolchain:
        return host_toolchain(language, self._versions)

    provide = staticmethod(provide_on_host)

    def start(self, command: Command) -> Process:
        try:
            return _Child(command, self._running)
        except OSError as error:
            raise GraderFailure(f"cannot start {command.argv[0]}: {error}") from error

    def close(self) -> None:
        for child in list(self._running):
            child.stop()


class _Child:
    def __init__(self, command: Command, running: "set[_Child]") -> None:
        # Files that a hand-in writes land here, and not among the user's.
        self._folder = tempfile.TemporaryDirectory(
            prefix="maze-grader-", ignore_cleanup_errors=True
        )
        folder = ScratchFolder(os.path.realpath(self._folder.name), command.scratch or Scratch())
        self.scratch: ScratchFolder | None = folder
        self.has_left_traces = folder.has_changed
        argv, env = folder.placed(command)
        needed = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        # The poll of macOS is unreliable with some builds of Python, and Windows has none.
        pipes = PolledPipes if sys.platform == "linux" else ThreadedPipes
        with open_pipes(pipes) as (self._pipes, theirs):
            self._process = subprocess.Popen(
                argv,
                stdin=theirs[0],
                stdout=theirs[1],
                stderr=theirs[2],
                env=needed | env,
                cwd=folder.working_folder,
                start_new_session=True,
            )
        self.read, self.write, self.lend = self._pipes.read, self._pipes.write, self._pipes.lend
        meter = (ProcMeter if sys.platform == "linux" else PortableMeter)(self._process.pid)
        self.cpu_seconds, self.is_runnable = meter.cpu_seconds, meter.is_runnable
        self._exit: Exit | None = None
        self._running = running
        running.add(self)
        self._out_of_memory = False
        if sys.platform == "linux":
            import resource

            with suppress(OSError, ValueError):  # It has ended, or has a lower limit already.
                resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (MAX_FILE_BYTES,) * 2)
        else:
            Thread(target=self._watch_memory, args=[command.memory_mb], daemon=True).start()

    def _watch_memory(self, megabytes: int) -> None:
        """Only on Linux can a guest limit itself."""
        import psutil

        with suppress(psutil.Error):
            watched = psutil.Process(self._process.pid)
            while not self.has_ended():
                if watched.memory_info().rss > megabytes << 20:
                    self._out_of_memory = True
                    self._process.kill()
                time.sleep(0.02)

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def stop(self) -> Exit:
        if self._exit is None:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._exit = Exit(self._process.wait(), self._out_of_memory, self._pipes.close())
            self._folder.cleanup()
            self._running.discard(self)
        return self._exit
