"""Keeps the beginning and the end of what a hand-in prints."""

from __future__ import annotations

import io
import sys

KEPT_BYTES = 4000


class _Ends(io.RawIOBase):
    head = b""
    tail = b""
    size = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: object) -> int:
        chunk = bytes(data)  # type: ignore[call-overload]
        room = KEPT_BYTES - len(self.head)
        self.head += chunk[:room]
        self.tail = (self.tail + chunk[room:])[-KEPT_BYTES:]
        self.size += len(chunk)
        return len(chunk)


class Output:
    """Replaces the standard streams. The buffering is in C, so megabytes cost little."""

    def __init__(self) -> None:
        self._ends = _Ends()
        self._stream = io.TextIOWrapper(io.BufferedWriter(self._ends), "utf-8", "replace", "\n")
        sys.stdout = sys.stderr = self._stream
        sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")

    def line(self) -> str:
        for stream in (sys.stdout, self._stream):
            try:
                stream.flush()
            except Exception:  # The hand-in has closed or replaced it.
                continue
        ends = self._ends
        return f"output {ends.head.hex()} {ends.tail.hex()} {ends.size > 2 * KEPT_BYTES:d}"
