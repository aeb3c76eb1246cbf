"""A command in a container, driven through the container's agent (agent.py).

Whatever ends the container from outside ends the agent too, and each request then fails. So an
engine that dies or shuts down is never taken for a crash of the hand-in.
"""

import base64
import pickle
from collections.abc import Callable
from dataclasses import is_dataclass
from types import SimpleNamespace
from typing import Any

import msgspec

from grader.config.limits import RunLimits
from grader.errors import GraderFailure
from grader.exercises.maze.model.run import Run
from grader.model.program import Program
from grader.runner.sandboxes.base import Exit, Talk
from grader.runner.sandboxes.docker import engine
from grader.runner.sandboxes.docker.attachment import Attachment
from grader.runner.scratch.folder import ScratchFolder
from grader.runner.statement import EndMessage
from reference.grid import Grid

_LONGEST_REPLY = 1 << 29
_PICKLE_PROTOCOL = 5
Request = tuple[str, *tuple[object, ...]]


class _Reply(msgspec.Struct):
    value: msgspec.Raw
    can_go_on: bool
    has_left_traces: bool
    failure: str = ""


class Container:
    def __init__(self, container_id: str, link: Attachment, memory_mb: int) -> None:
        self.id, self.link, self.memory_mb = container_id, link, memory_mb
        self.can_go_on = self.has_left_traces = False
        """As the referee inside has last said."""
        self.loss: GraderFailure | None = None
        """Why it can be used no more."""

    def call(self, kind: Any, *requests: Request) -> Any:
        """Sends them in one piece, and returns the last answer as a `kind`."""
        if self.loss:
            raise self.loss
        # Until the replies are in, so that none is ever taken for another.
        self.loss = GraderFailure("A request to a Docker container was interrupted.")
        self.link.send(b"".join(map(_encoded, requests)), engine.PATIENCE_SECONDS)
        try:
            replies = [msgspec.json.decode(self._line(), type=_Reply) for _ in requests]
            failure = next((reply.failure for reply in replies if reply.failure), "")
            value = None if failure else msgspec.json.decode(replies[-1].value, type=kind)
        except msgspec.DecodeError as error:
            raise GraderFailure(f"A Docker container's answer is garbled: {error}") from error
        self.loss, self.can_go_on = None, replies[-1].can_go_on
        self.has_left_traces = replies[-1].has_left_traces
        if failure:
            raise GraderFailure(failure)
        return value

    def _line(self) -> bytes:
        link, searched = self.link, 0
        while True:
            if (end := link.stdout.find(b"\n", searched)) >= 0:
                line, searched = bytes(link.stdout[:end]), 0
                del link.stdout[: end + 1]
                if line:
                    return line
                continue
            searched = len(link.stdout)
            if link.ended or searched > _LONGEST_REPLY or not link.receive(engine.PATIENCE_SECONDS):
                self.loss = GraderFailure(self._cause_of_loss())
                raise self.loss

    def _cause_of_loss(self) -> str:
        if last_words := self.link.stderr.decode(errors="replace").strip().splitlines()[-1:]:
            return f"The Docker container failed: {last_words[0]}"
        if self.link.ended:
            return "The Docker engine stopped, or ended a container in mid-run."
        return f"The Docker engine did not answer for {engine.PATIENCE_SECONDS} s."


def _encoded(request: Request) -> bytes:
    arguments = base64.b64encode(pickle.dumps(_plain(request[1:]), _PICKLE_PROTOCOL))
    return b"%b %b\n" % (request[0].encode(), arguments)


def _plain(value: Any) -> Any:
    """Without the classes that the image lacks, and without what a grid has cached."""
    if isinstance(value, Grid):
        return Grid(value.rows)
    if is_dataclass(value):
        return SimpleNamespace(**{name: _plain(each) for name, each in vars(value).items()})
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


class ContainerProcess:
    """Each call crosses the engine, which suits a compiler. A guest gets `referee` instead."""

    def __init__(self, container: Container, give_back: Callable[[Container], None]) -> None:
        self._container, self._give_back = container, give_back
        self._end: Exit | None = None
        self.scratch: ScratchFolder | None = None

    def call(self, kind: Any, *requests: Request) -> Any:
        if self._end:  # The container may be running another hand-in by now.
            raise GraderFailure("The process in the Docker container has been stopped.")
        return self._container.call(kind, *requests)

    def read(self, timeout: float) -> bytes | None:
        data: bytes | None = self.call(bytes | None, ("read", timeout))
        return data

    def write(self, data: bytes, timeout: float) -> int:
        return int(self.call(int, ("write", data, timeout)))

    def lend(self, talk: Talk, seconds: float) -> bytes | None:
        return None

    def cpu_seconds(self) -> float:
        return float(self.call(float, ("cpu_seconds",)))

    def is_runnable(self) -> bool:
        return bool(self.call(bool, ("is_runnable",)))

    def has_left_traces(self) -> bool:
        return bool(self.call(bool, ("has_left_traces",)))

    def has_ended(self) -> bool:
        return bool(self.call(bool, ("has_ended",)))

    def stop(self) -> Exit:
        """It raises nothing, since it also runs on the way out of an interrupted request."""
        if self._end is None:
            try:
                self._end = self.call(Exit, ("stop",))
            except GraderFailure as failure:
                self._container.loss, self._end = failure, Exit(-9, stderr=str(failure))
            self._give_back(self._container)
        return self._end

    def referee(self, program: Program, examples: tuple[Grid, Grid]) -> "RefereeInside":
        try:
            self.call(None, ("examples", examples), ("load", program))
        except GraderFailure:
            self.stop()
            raise
        return RefereeInside(self, self._container)


class RefereeInside:
    """Stands for the referee in the container, so that a whole run is one request."""

    def __init__(self, process: ContainerProcess, container: Container) -> None:
        self._process, self._container = process, container

    @property
    def can_go_on(self) -> bool:
        return self._container.can_go_on

    @property
    def has_left_traces(self) -> bool:
        return self._container.has_left_traces

    def load(self, program: Program) -> None:
        self._process.call(None, ("load", program))

    def check(self, seconds: float) -> EndMessage | None:
        end: EndMessage | None = self._process.call(EndMessage | None, ("check", seconds))
        return end

    def run(self, grid: Grid, limits: RunLimits, fresh: bool = True) -> Run:
        run: Run = self._process.call(Run, ("run", grid, limits, fresh))
        return run

    def stop(self) -> None:
        self._process.stop()
