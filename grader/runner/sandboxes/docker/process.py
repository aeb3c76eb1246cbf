"""A command in a container, driven through the container's agent (agent.py).

Whatever ends the container from outside ends the agent too, and each request then fails. So an
engine that dies or shuts down is never taken for a crash of the hand-in.
"""

import base64
import pickle
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, get_type_hints

import msgspec

from grader.errors import GraderFailure
from grader.runner.sandboxes.base import Exit, Talk
from grader.runner.sandboxes.docker import engine
from grader.runner.sandboxes.docker.attachment import Attachment
from grader.runner.scratch.folder import ScratchFolder

_LONGEST_REPLY = 1 << 29
_PICKLE_PROTOCOL = 5
_LONGEST_HELD = 4096


class _Reply(msgspec.Struct):
    value: msgspec.Raw
    state: dict[str, bool]
    failure: str = ""


class _Exchanged(msgspec.Struct):
    written: int
    read: bytes | None


class Container:
    def __init__(self, container_id: str, image: str, link: Attachment, memory_mb: int) -> None:
        self.id, self.image, self.link, self.memory_mb = container_id, image, link, memory_mb
        self.state: dict[str, bool] = {}
        """The public flags of the referee inside, as it has last said."""
        self.loss: GraderFailure | None = None
        """Why it can be used no more."""

    def call(self, kind: Any, method: str, *arguments: object) -> Any:
        """Returns the answer as a `kind`."""
        if self.loss:
            raise self.loss
        # Until the reply is in, so that none is ever taken for another.
        self.loss = GraderFailure("A request to a Docker container was interrupted.")
        request = base64.b64encode(pickle.dumps(_plain(arguments), _PICKLE_PROTOCOL))
        self.link.send(b"%b %b\n" % (method.encode(), request), engine.PATIENCE_SECONDS)
        try:
            reply = msgspec.json.decode(self._line(), type=_Reply)
            value = None if reply.failure else msgspec.json.decode(reply.value, type=kind)
        except msgspec.DecodeError as error:
            raise GraderFailure(f"A Docker container's answer is garbled: {error}") from error
        self.loss, self.state = None, reply.state
        if reply.failure:
            raise GraderFailure(reply.failure)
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


def _plain(value: Any) -> Any:
    """Without the classes of the model, which the image lacks, and without cached properties."""
    if not is_dataclass(value) or isinstance(value, type):
        return tuple(map(_plain, value)) if isinstance(value, tuple) else value
    values = {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    is_lacking = type(value).__module__.startswith("grader.model.")
    return SimpleNamespace(**values) if is_lacking else type(value)(**values)


class ContainerProcess:
    """Each call crosses the engine, so a short message is held back to go with the next read.

    A guest that talks to its referee alone gets `referee` instead.
    """

    def __init__(self, container: Container, give_back: Callable[[Container], None]) -> None:
        self._container, self._give_back = container, give_back
        self._end: Exit | None = None
        self._held = b""
        self.scratch: ScratchFolder | None = None

    def call(self, kind: Any, method: str, *arguments: object) -> Any:
        self._send_held(0)
        return self._request(kind, method, *arguments)

    def _send_held(self, timeout: float) -> None:
        if self._held:
            self._held = self._held[self._request(int, "write", self._held, timeout) :]

    def _request(self, kind: Any, method: str, *arguments: object) -> Any:
        if self._end:  # The container may be running another hand-in by now.
            raise GraderFailure("The process in the Docker container has been stopped.")
        return self._container.call(kind, method, *arguments)

    def read(self, timeout: float) -> bytes | None:
        answer: _Exchanged = self._request(_Exchanged, "exchange", self._held, timeout)
        self._held = self._held[answer.written :]
        return answer.read

    def write(self, data: bytes, timeout: float) -> int:
        self._send_held(timeout)
        if self._held:
            return 0
        if len(data) > _LONGEST_HELD or self._end:
            return int(self._request(int, "write", data, timeout))
        self._held = data
        return len(data)

    def lend(self, talk: Talk, seconds: float) -> bytes | None:
        return None

    def cpu_seconds(self) -> float:
        return float(self.call(float, "cpu_seconds"))

    def is_runnable(self) -> bool:
        return bool(self.call(bool, "is_runnable"))

    def has_left_traces(self) -> bool:
        return bool(self.call(bool, "has_left_traces"))

    def has_ended(self) -> bool:
        return bool(self.call(bool, "has_ended"))

    def stop(self) -> Exit:
        """It raises nothing, since it also runs on the way out of an interrupted request."""
        if self._end is None:
            try:
                self._end = self.call(Exit, "stop")
            except GraderFailure as failure:
                self._container.loss, self._end = failure, Exit(-9, stderr=str(failure))
            self._give_back(self._container)
        return self._end

    def referee(self, kind: type, *arguments: object) -> "RefereeInside":
        """Makes `kind(process, *arguments)` in the container. See `Recipe.beside`."""
        try:
            self.call(None, "referee", kind, *arguments)
        except GraderFailure:
            self.stop()
            raise
        return RefereeInside(kind, self, self._container)


class RefereeInside:
    """Stands for a referee in the container, so that a whole run is one request."""

    def __init__(self, kind: type, process: ContainerProcess, container: Container) -> None:
        self._kind, self._process, self._container = kind, process, container
        self.stop = process.stop

    def __getattr__(self, name: str) -> Any:
        if name in self._container.state:
            return self._container.state[name]
        method = getattr(self._kind, name)
        return partial(self._process.call, _return_type(method), name)


@cache
def _return_type(method: Any) -> Any:
    """Only that annotation is evaluated: the others may name what is imported for typing alone."""
    only = SimpleNamespace(__annotations__={"return": method.__annotations__["return"]})
    return get_type_hints(only, method.__globals__)["return"]
