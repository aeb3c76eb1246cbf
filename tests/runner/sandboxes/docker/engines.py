"""The engine that tests may use, and a relay in front of it that they may watch and break."""

import os
import re
import socket
import tempfile
import threading
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import pytest

from grader.errors import GraderFailure
from grader.runner.sandboxes.docker import engine

ENGINE = os.environ.get("DOCKER_HOST", "")


@cache
def _why_not() -> str:
    # Tests build images and start hundreds of containers, so they take no engine unasked.
    if not ENGINE.startswith("unix://"):
        return "set DOCKER_HOST to the Unix socket of a Docker engine that the tests may use"
    try:
        with engine.usable_engine():
            return ""
    except GraderFailure as failure:
        return str(failure)


def require_engine() -> None:
    if reason := _why_not():
        pytest.skip(reason)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


class Relay:
    """Passes connections on to the engine, and notes the containers that are made through it."""

    def __init__(self) -> None:
        self.client = engine.connect()
        """Goes to the engine directly."""
        self.made: set[str] = set()
        self.on_data = lambda data: None
        """Is called before the data passes on, in either direction."""
        self._target = ENGINE.removeprefix("unix://")
        self._folder = tempfile.TemporaryDirectory()  # Short, as the path of a socket must be.
        self._path = Path(self._folder.name, "sock")
        self.host = f"unix://{self._path}"
        self._connections: list[socket.socket] = []
        self._flowing = threading.Event()
        self.resume()

    def remaining(self) -> set[str]:
        return self.made & {entry["Id"] for entry in self.client.containers(all=True, quiet=True)}

    def cut(self) -> None:
        """To the grader, the engine has died."""
        self._path.unlink(missing_ok=True)
        for connection in [self._listener, *self._connections]:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def freeze(self) -> None:
        self._flowing.clear()

    def resume(self) -> None:
        self._flowing.set()
        if not self._path.exists():
            self._listener = socket.create_server(str(self._path), family=socket.AF_UNIX)
            threading.Thread(target=self._accept, args=[self._listener], daemon=True).start()

    def close(self) -> None:
        self.cut()
        self._flowing.set()
        for container in self.remaining():
            with suppress(Exception):
                self.client.remove_container(container, force=True)
        for connection in self._connections:
            connection.close()
        self.client.close()
        self._folder.cleanup()

    def _accept(self, listener: socket.socket) -> None:
        with closing(listener), suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.socket(socket.AF_UNIX)
                self._connections += [near, far]
                far.connect(self._target)
                for route in [(near, far), (far, near)]:
                    threading.Thread(target=self._pump, args=route, daemon=True).start()

    def _pump(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self._note(data)
                self._flowing.wait()
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def _note(self, data: bytes) -> None:
        if created := re.search(rb'\{"Id":"([0-9a-f]{64})","Warnings"', data):
            self.made.add(created[1].decode())
        self.on_data(data)
