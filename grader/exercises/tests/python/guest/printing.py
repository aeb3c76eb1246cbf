"""Holds what the hand-in prints until the next message takes it to the tests."""

from __future__ import annotations

import io
import sys

from ..wire.unpatched import *  # noqa: F403

MAX_BYTES = 8 << 20
"""Between two messages. Beyond that, only the end is kept as well."""
END_BYTES = 4000


class _Held(io.RawIOBase):
    def __init__(self, number: int) -> None:
        self.number, self.data = number, bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def write(self, data: object) -> int:
        before = len(self.data)
        self.data += data  # type: ignore[arg-type]
        written = len(self.data) - before
        del self.data[MAX_BYTES:-END_BYTES]
        return written


class Printing:
    def __init__(self) -> None:
        self._streams: list[tuple[_Held, io.TextIOWrapper]] = []
        self.renew()

    def renew(self) -> None:
        """Gives the hand-in its standard streams, unless it still has them."""
        current = [sys.stdout, sys.stderr]
        if current != [stream for _, stream in self._streams if not stream.closed]:
            self._streams = [
                (held, io.TextIOWrapper(io.BufferedWriter(held), "utf-8", "replace", "\n"))
                for held in (_Held(1), _Held(2))
            ]
            sys.stdout, sys.stderr = (stream for _, stream in self._streams)

    def take(self) -> list[str]:
        """What has gone to each of the two streams. Empty if that is nothing."""
        texts = self._texts()
        for held, _ in self._streams:
            held.data.clear()
        return texts if any(texts) else []

    def ends(self) -> str:
        text = "".join(self._texts())
        return text if len(text) <= 2 * END_BYTES else f"{text[:END_BYTES]}\n{text[-END_BYTES:]}"

    def _texts(self) -> list[str]:
        for _, stream in (*self._streams, (None, sys.stdout)):
            try:
                if type(stream) is io.TextIOWrapper:
                    stream.flush()
            except (ValueError, RuntimeError):  # The hand-in has closed it, or is writing to it.
                continue
        return [held.data.decode("utf-8", "replace") for held, _ in self._streams]
