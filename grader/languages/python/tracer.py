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
    from collections.abc import Callable, Iterable
    from typing import Any

MAX_EVENTS = 30_000
MAX_REPEATS = 40
MAX_STATEMENTS_PER_STEP = 300_000
MAX_TEXT = 60_000
MAX_ELEMENTS = 400
MAX_ROWS = 24
MAX_NOTATION = 48


class Enough(BaseException):
    """Ends the run before the referee would, which would lose the trace."""


class Tracer:
    def __init__(self) -> None:
        self.events: list[list[Any]] = []
        self.depth = self.statements = 0
        self.repeats: dict[int, int] = {}
        self.unwritten: dict[tuple[int, int], tuple[int, object]] = {}
        self.objects: dict[int, tuple[int, object]] = {}
        self.silent_depth = 0
        """Nothing is recorded until the call at this depth is left."""
        self.is_over = False

    def at(self, statement: int) -> bool:
        if self.silent_depth:
            return True
        self.statements += 1
        self.stop_if(self.statements > MAX_STATEMENTS_PER_STEP or len(self.events) > MAX_EVENTS)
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
        if content and type(value) not in (int, bool):
            content.append(_text(value, MAX_NOTATION))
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

    def called(self, name: str, argument: int, answer: int) -> None:
        self.catch_up()
        self.events.append([name, self.depth, argument, answer])

    def next_step(self) -> None:
        self.statements = 0
        self.repeats.clear()

    def stop_if(self, is_enough: bool) -> None:
        self.is_over |= is_enough
        if self.is_over:
            raise Enough

    def text(self) -> str:
        self.catch_up()
        events = self.events if self.is_over else [*self.events, ["end", 0]]
        while len(text := binascii.b2a_base64(zlib.compress(_json(events).encode(), 3))) > MAX_TEXT:
            events = events[: len(events) // 2]
        return text.decode()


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


def _text(value: object, room: int) -> str:
    """In Python's notation, and cut off after about `room` characters."""
    if isinstance(value, Enum):
        return value._name_
    if type(value) is str:
        return repr(value[:room] + "…" * (len(value) > room))
    if (
        value is None
        or type(value) in (bool, float, complex)
        or (type(value) is int and abs(value) < 1e15)
    ):
        return repr(value)
    parts: Iterable[tuple[str, object]]
    if isinstance(value, dict):
        ends, parts = ("{", "}"), ((f"{_text(key, room - 1)}: ", v) for key, v in value.items())
    elif isinstance(value, list | deque | tuple | set | frozenset):
        ends, parts = ("[", "]"), (("", each) for each in value)
        if isinstance(value, tuple):
            ends = "(", ",)" if len(value) == 1 else ")"
        elif isinstance(value, set | frozenset):
            ends = ("{", "}") if value else ("set(", ")")
    elif fields := _fields(value):
        ends, parts = (f"{type(value).__name__}(", ")"), ((f"{n}=", v) for n, v in fields.items())
    else:
        return "…"
    texts: list[str] = []
    for label, part in parts:
        if (left := room - sum(len(text) + 2 for text in texts) - len(ends[0])) <= 0:
            texts.append("…")
            break
        texts.append(label + _text(part, max(left - len(label), 1)))
    return ends[0] + ", ".join(texts) + ends[1]


def _fields(value: object) -> dict[str, object]:
    """Of an object of one of the student's own classes."""
    if isinstance(value, Enum | type) or callable(value):
        return {}
    is_own = "_tracer_" in getattr(
        sys.modules.get(type(value).__module__), "__dict__", ("_tracer_",)
    )
    return getattr(value, "__dict__", {}) if is_own else {}


_json = json.JSONEncoder(separators=(",", ":")).encode
_tracer_ = Tracer()
