"""The connection to a container's standard streams."""

from __future__ import annotations

import socket
import struct
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docker import APIClient

_HEADER = struct.Struct(">B3xI")
_STDOUT = 1
_CHUNK = 1 << 16
_SHORTEST_WAIT = 1e-6  # Zero would switch the socket to raising another error.


class Attachment:
    """Sorts the engine's frames into `stdout` and `stderr`, which the caller empties."""

    def __init__(self, connection: Any, response: Any = None) -> None:
        self.stdout = bytearray()
        self.stderr = bytearray()
        self.ended = False
        self._connection = connection
        self._response = response
        self._partial = b""

    @classmethod
    def to(cls, client: APIClient, container: str) -> Attachment:
        streams = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
        handle: Any = client.attach_socket(container, streams)
        connection = getattr(handle, "_sock", handle)
        if client.base_url.endswith("localnpipe"):
            connection = PatientPipe(connection)
        return cls(connection, getattr(handle, "_response", None))

    def receive(self, timeout: float) -> bool:
        """Whether anything came in time, be it only the end."""
        try:
            self._connection.settimeout(max(timeout, _SHORTEST_WAIT))
            data = self._connection.recv(_CHUNK)
        except TimeoutError:
            return False
        except OSError:
            data = b""
        if not data:
            self.ended = True
        data, start = self._partial + data, 0
        while (body := start + _HEADER.size) <= len(data):
            stream, size = _HEADER.unpack_from(data, start)
            if body + size > len(data):
                break
            start = body + size
            (self.stdout if stream == _STDOUT else self.stderr).extend(data[body:start])
        self._partial = data[start:]
        return True

    def send(self, data: bytes, timeout: float) -> None:
        """An engine that does not take it shows itself when an answer is due."""
        try:
            self._connection.settimeout(timeout)
            self._connection.sendall(data)
        except TimeoutError:
            self.ended = True
        except Exception:  # Windows pipes raise no OSError. What came before can still be read.
            return

    def close(self) -> None:
        self.ended = True
        for part in filter(None, (self._response, self._connection)):
            with suppress(Exception):
                part.close()


class PatientPipe:
    """The SDK's Windows pipe can lose bytes when a read times out, so a thread does the reading."""

    def __init__(self, pipe: Any) -> None:
        pipe.settimeout(None)
        near, far = socket.socketpair()
        self._parts = (near, pipe)
        self.sendall, self.recv, self.settimeout = pipe.sendall, near.recv, near.settimeout
        threading.Thread(target=_pump, args=(pipe, far), daemon=True).start()

    def close(self) -> None:
        for part in self._parts:
            part.close()


def _pump(pipe: Any, far: socket.socket) -> None:
    buffer = bytearray(_CHUNK)
    with far, suppress(Exception):  # A closed pipe is an error on Windows.
        while size := pipe.recv_into(buffer):
            far.sendall(buffer[:size])
