"""What every sandbox offers. A failure of the sandbox itself is a GraderFailure."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from grader.model.command import Command, Toolchain
from grader.runner.scratch.folder import ScratchFolder

if TYPE_CHECKING:
    from grader.languages.toolchains import Recipe

Talk = Callable[[Callable[[], bytes], Callable[[bytes], object]], bytes | None]
"""Given a way to read and a way to write, returns what it has read and not dealt with."""


@dataclass(frozen=True)
class Exit:
    code: int
    """The exit status, or minus the number of the signal."""
    out_of_memory: bool = False
    """Only where the sandbox has evidence of it. A SIGKILL alone is none."""
    stderr: str = ""
    """The beginning of what it wrote there."""
    overfilled: bool = False
    """It was killed because its scratch folder held too much."""


class Process(Protocol):
    """A running command, with a byte stream to its standard input and from its output.

    Its standard error never blocks it, however much it writes.
    """

    scratch: ScratchFolder | None
    """Where it lies on this machine. It is gone after `stop`."""

    def has_left_traces(self) -> bool:
        """It has changed its scratch folder, or has been piling up open files."""

    def read(self, timeout: float) -> bytes | None:
        """Some bytes; b"" once its output has ended; None if none came in time."""

    def write(self, data: bytes, timeout: float) -> int:
        """How many bytes it took in time. What goes to a process that has ended is dropped."""

    def lend(self, talk: Talk, seconds: float) -> bytes | None:
        """A quicker way for short messages, which a process may decline by returning None.

        An OSError ends `talk` once the time is up, or if the process takes no more input.
        """

    def cpu_seconds(self) -> float:
        """Of all threads, since the start. It is asked before and after every run."""

    def is_runnable(self) -> bool:
        """Some thread is running or wants to, so the process is not asleep."""

    def has_ended(self) -> bool: ...

    def stop(self) -> Exit:
        """Ends it if it still runs and removes every trace of it. Safe to call twice."""


class Sandbox(Protocol):
    """Picklable until its first `start`, so that each worker process gets its own copy."""

    @property
    def name(self) -> str: ...

    def toolchain(self, language: str) -> Toolchain:
        """Prepares it if need be. A GraderFailure says what is missing and what to install."""

    def provide(self, toolchain: Toolchain, recipe: Recipe) -> Toolchain:
        """With the recipe's guest, built if need be. A command has to list that as readable."""

    def start(self, command: Command) -> Process:
        """With no `argv`, the process tries its limits and prints those that do not hold."""

    def close(self) -> None:
        """Stops whatever it still runs."""
