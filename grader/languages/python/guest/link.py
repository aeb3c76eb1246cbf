"""The guest's end of the protocol (docs/developer/protocol.md)."""

from __future__ import annotations

import os
from _thread import allocate_lock
from os import read, write

_FIRST_ANSWER = ord("a")


class Link:
    """Moves the protocol off the standard streams, where student code would disturb it."""

    def __init__(self) -> None:
        self._in, self._out = os.dup(0), os.dup(1)
        self._unread = bytearray()
        self._sending = allocate_lock()
        null = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(null, stream)
        os.close(null)

    def receive(self) -> list[str]:
        return self.receive_line().split(" ")

    def receive_line(self) -> str:
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            self._unread += read(self._in, 65536) or os._exit(0)
        line = self._unread[:end]
        del self._unread[: end + 1]
        return line.decode()

    def send(self, *lines: str, events: bytearray | None = None) -> None:
        """The events go first. All is one write, since each may cost two context switches."""
        with self._sending:
            if events is not None:
                # The watchdog calls this while the hand-in's thread goes on appending.
                taken = events.decode()
                del events[: len(taken)]
                lines = f"={taken}", *lines
            data = "\n".join([*lines, ""]).encode()
            try:
                while data:
                    data = data[write(self._out, data) :]
            except OSError:
                os._exit(0)  # The referee is gone.

    def ask(self, events: bytearray) -> int:
        """The quickest exchange: sends the events and empties them, for an answer of one letter."""
        with self._sending:
            try:
                write(self._out, b"?" + events + b"\n")  # So short a line is never split.
            except OSError:
                os._exit(0)
            events.clear()
        return (read(self._in, 1) or os._exit(0))[0] - _FIRST_ANSWER


def to_hex(text: str) -> str:
    return str.encode(text, "utf-8", "replace").hex()


def from_hex(field: str) -> str:
    return bytes.fromhex(field).decode()
