"""What a guest says about a run. None of it is trusted."""

from collections.abc import Collection
from dataclasses import dataclass

from grader.model.run import Ending, Location, RunEnded
from grader.runner.line import from_hex

MAX_TEXT = 1000
MAX_FRAMES = 40
KEPT_OUTPUT = 4000
"""Bytes, at each end."""
_MAX_LINES = 200
_GAP = "\n[…]\n"


@dataclass(frozen=True)
class EndMessage:
    ending: str
    threads_left: bool
    kind: str
    text: str


class Statement:
    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths
        self._lines = 0
        self.output = ""
        self.output_in_full = True
        self.trace: tuple[Location, ...] = ()
        self.end_message: EndMessage | None = None

    def hear(self, line: bytes) -> None:
        self._lines += 1
        try:
            if self._lines > _MAX_LINES:
                raise ValueError
            self._note(line.split(b" ", MAX_FRAMES + 1))
        except ValueError:
            raise RunEnded(Ending.BROKE_PROTOCOL) from None

    def _note(self, fields: list[bytes]) -> None:
        match fields:
            case [b"output", head, tail, gap]:
                self.output_in_full = gap == b"0"
                head, tail = head[: 2 * KEPT_OUTPUT], tail[: 2 * KEPT_OUTPUT]
                # Without a gap, a character may straddle the two.
                parts = [head + tail] if self.output_in_full else [head, tail]
                self.output = _GAP.join(map(from_hex, parts))
            case [b"trace", *frames]:
                self.trace = self._locations(frames)
            case [b"end", ending, threads_left, kind, text]:
                self.end_message = EndMessage(
                    ending.decode(), threads_left != b"0", from_hex(kind)[:MAX_TEXT], from_hex(text)
                )
            case _:
                raise ValueError

    def _locations(self, frames: list[bytes]) -> tuple[Location, ...]:
        fields = (frame.split(b":") for frame in frames[:MAX_FRAMES])
        found = (
            Location(from_hex(path), max(int(line[:8]), 0), from_hex(function)[:100])
            for path, line, function in fields
        )
        return tuple(location for location in found if location.path in self._paths)
