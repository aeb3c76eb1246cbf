"""Counts the lines that a program runs, and stops it at the same point on every machine."""

from __future__ import annotations

import sys

from grader.languages.python.guest import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

TRACER, WATCHER = "maze_grader_tracer", "maze_grader_watcher"
"""The modules that a traced copy adds."""
_ADDED = (f"{TRACER}.py", f"{WATCHER}.py")
_LOOK_EVERY = 8
_SPARE_BYTES, _BYTES_PER_STEP, _LARGEST_NUMBER = 50_000, 50, 4000


class Stopped(BaseException):
    pass


class Steps:
    def __init__(self, most: int, in_detail: bool) -> None:
        self.count, self._most = 0, most
        self._largest = _SPARE_BYTES + _BYTES_PER_STEP * most
        self.lines: dict[tuple[str, int], None] = {}
        """In detail only, by the time at which each last ran."""
        self._on_line = self._noting if in_detail else self._counting
        self._in_detail = in_detail

    def start(self) -> None:
        """Python ends the tracing when it raises, so each call starts it anew."""
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        name = frame.f_code.co_filename
        if not name.startswith(files.root) or name.endswith(_ADDED):
            return None
        if self._in_detail and frame.f_lineno:
            self._noting(frame, "line", None)
        return self._on_line

    def _counting(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count = count = self.count + 1
        if count > self._most or (not count % _LOOK_EVERY and self._has_swollen(frame)):
            raise Stopped
        return self._on_line

    def _noting(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            place = frame.f_code.co_filename.removeprefix(files.root), frame.f_lineno
            self.lines[place] = self.lines.pop(place, None)
        return self._counting(frame, event, argument)

    def _has_swollen(self, frame: FrameType) -> bool:
        """A value that doubles in a loop would fill the memory within a few dozen steps."""
        for value in frame.f_locals.values():
            if (kind := type(value)) is int:
                if value.__sizeof__() > _LARGEST_NUMBER:
                    return True
            elif kind in (list, str, tuple) and value.__sizeof__() > self._largest:
                return True
        return False
