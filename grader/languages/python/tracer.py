"""Goes into the traced copy of a hand-in, and records its events (grader/languages/tracing.py)."""

from __future__ import annotations

import binascii
import json
import sys
import zlib
from collections import deque
from enum import Enum
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAX_EVENTS = 30_000
MAX_REPEATS = 40
MAX_STATEMENTS_BETWEEN_WALKS = 300_000
MAX_CALLS_BETWEEN_WALKS = 2000
MAX_TEXT = 60_000
MAX_ELEMENTS = 400
MAX_ROWS = 24


class Enough(BaseException):
    """Ends the run before the referee would, which would lose the trace."""


class Tracer:
    def __init__(self) -> None:
        self.events: list[list[Any]] = []
        self.depth = self.statements = self.calls = 0
        self.repeats: dict[int, int] = {}
        self.unwritten: dict[tuple[int, int], tuple[int, object]] = {}
        self.objects: dict[int, tuple[int, object]] = {}
        self.entry_depth = self.silent_depth = 0
        self.is_over = False

    def at(self, statement: int) -> bool:
        if self.silent_depth:
            return True
        self.statements += 1
        if self.statements > MAX_STATEMENTS_BETWEEN_WALKS or len(self.events) > MAX_EVENTS:
            self.is_over = True
        if self.is_over:
            raise Enough
        self.repeats[statement] = repeats = self.repeats.get(statement, 0) + 1
        if repeats <= MAX_REPEATS:
            self.catch_up()
            self.events.append([statement, self.depth])
        return True

    def wrote(self, statement: int, n: int, read: Callable[[], object], is_new: bool) -> None:
        if self.silent_depth:
            return
        try:
            value = read()
        except (NameError, AttributeError):
            return
        if self.repeats.get(statement, 0) > MAX_REPEATS:
            self.unwritten[statement, n] = self.depth, value
        else:
            self.note(statement, self.depth, n, value, is_new)

    def note(self, statement: int, depth: int, n: int, value: object, is_new: bool) -> None:
        number = 0
        if isinstance(value, list | dict | set | deque) or _fields(value):
            is_new = is_new or id(value) not in self.objects
            number = self.objects.setdefault(id(value), (len(self.objects) + 1, value))[0]
        content = [_plain(value, 3)] if is_new or not number else []
        self.events.append([statement, depth, n, number, *content])

    def catch_up(self) -> None:
        while self.unwritten:
            (statement, n), (depth, value) = self.unwritten.popitem()
            self.note(statement, depth, n, value, True)

    def enter(self) -> None:
        self.depth += 1

    def leave(self) -> None:
        if self.depth == self.silent_depth:
            self.silent_depth = 0
        self.depth -= 1

    def watch(self, maze: Any) -> Any:
        """Test code at the top level may explore an example first, which is not recorded."""
        if self.entry_depth or self.silent_depth:
            return maze
        if type(maze).__name__ != "StandIn":
            self.silent_depth = self.depth
            return maze
        self.entry_depth = self.depth
        return Watched(maze, self)

    def is_finished(self) -> bool:
        return self.depth + 1 == self.entry_depth

    def text(self) -> str:
        self.catch_up()
        events = self.events if self.is_over else [*self.events, ["end", 0]]
        while len(text := binascii.b2a_base64(zlib.compress(_json(events).encode(), 3))) > MAX_TEXT:
            events = events[: len(events) // 2]
        return text.decode()


class Watched:
    """Passes every call on to the maze."""

    def __init__(self, maze: Any, tracer: Tracer) -> None:
        self._maze, self._tracer = maze, tracer
        self._walks_left = 100 + maze.width() * maze.height() // 2

    def __getattr__(self, name: str) -> Any:
        return getattr(self._maze, name)

    def is_wall(self, direction: int) -> Any:
        return self._call("is_wall", direction)

    isWall = is_wall

    def marks(self, direction: int) -> Any:
        return self._call("marks", direction)

    def mark(self, direction: int) -> None:
        self._call("mark", direction)

    def walk(self, direction: int) -> None:
        tracer = self._tracer
        try:
            self._call("walk", direction)
        except ValueError:
            tracer.events.append(["hit", tracer.depth, direction & 3, 0])
            raise
        tracer.statements = tracer.calls = 0
        tracer.repeats.clear()
        self._walks_left -= 1
        tracer.is_over |= not self._walks_left

    def _call(self, name: str, direction: int) -> Any:
        tracer = self._tracer
        tracer.calls += 1
        if tracer.is_over or tracer.calls > MAX_CALLS_BETWEEN_WALKS:
            tracer.is_over = True
            raise Enough
        answer = getattr(self._maze, name)(direction)
        if name == "walk" or tracer.calls <= 4 * MAX_REPEATS:
            tracer.catch_up()
            tracer.events.append([name, tracer.depth, direction & 3, int(answer or 0)])
        return answer


def _plain(value: object, depth: int) -> object:
    """A copy that JSON can hold. It calls none of the student's code."""
    if isinstance(value, Enum):
        return value._name_
    if value is None or type(value) in (bool, str):
        return value[:MAX_ELEMENTS] if isinstance(value, str) else value
    if isinstance(value, int | float) and abs(value) < 1e15:
        return int(value) if value == int(value) else value
    if isinstance(value, complex):
        value = value.real, value.imag
    if not depth:
        return "…"
    if isinstance(value, list | tuple | deque):
        is_grid = len(value) > 0 and isinstance(value[0], list) and len(value[0]) > 4
        limit = MAX_ROWS if is_grid or depth < 3 else MAX_ELEMENTS
        return [_plain(each, depth - 1) for each in islice(value, limit)]
    if isinstance(value, set | frozenset):
        value = dict.fromkeys(value, True)
    if isinstance(value, dict):
        items = islice(value.items(), MAX_ELEMENTS)
        return {_json(_plain(key, 1)): _plain(each, depth - 1) for key, each in items}
    return {f".{name}": _plain(each, depth - 1) for name, each in _fields(value).items()} or "…"


def _fields(value: object) -> dict[str, object]:
    """Of an object of one of the student's own classes."""
    if isinstance(value, Enum | Watched | type) or callable(value):
        return {}
    is_own = "_tracer_" in getattr(
        sys.modules.get(type(value).__module__), "__dict__", ("_tracer_",)
    )
    return getattr(value, "__dict__", {}) if is_own else {}


_json = json.JSONEncoder(separators=(",", ":")).encode
_tracer_ = Tracer()
