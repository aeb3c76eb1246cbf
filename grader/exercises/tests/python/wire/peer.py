"""One end of the conversation. The two ends take turns, and a request may bring requests back.

A message is a line of JSON: the operation, the codec's three lists, and notes that ride along.
"""

from __future__ import annotations

import operator
from _thread import RLock
from copy import copy, deepcopy
from json import JSONDecoder, JSONEncoder
from sys import getrecursionlimit, setrecursionlimit

from .codec import Codec
from .proxies import member_of
from .unpatched import *  # noqa: F403
from .values import is_standard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, NoReturn

    Notes = dict[str, Any]

to_json = JSONEncoder(separators=(",", ":"), check_circular=False).encode
from_json = JSONDecoder().decode
_NESTING = 200_000
"""Frames for taking nested tuples apart."""
_FRAMES_PER_REQUEST, _MAX_OWN_FRAMES = 16, 12_000
_HIGHEST_LIMIT = (1 << 31) - 1


def _call(function: Any, keywords: Sequence[str], *values: object) -> object:
    split = len(values) - len(keywords)
    return function(*values[:split], **dict(zip(keywords, values[split:], strict=True)))


def _special(instance: object, cls: type, name: str, *arguments: Any) -> object:
    return _call(member_of(cls, name, instance, type(instance)), *arguments)


OPERATIONS: dict[str, Callable[..., object]] = {
    "call": _call,
    "member": member_of,
    "special": _special,
    **{each.__name__: each for each in (getattr, setattr, delattr, dir, repr, str)},
    **{each.__name__: each for each in (iter, reversed, len, copy, deepcopy)},
    **{each.__name__: each for each in (operator.getitem, operator.contains)},
}


class Peer:
    """What both ends do alike. Each says what it shows, accepts and carries out."""

    def __init__(self, parity: int) -> None:
        self.codec = Codec(self, parity)
        self.turn = RLock()
        self.own_frames = 0
        """By how much the recursion limit is raised, so that callbacks nest as deep as at home."""
        self._quiet = 0
        """While a message is being unpacked, hashing a proxy must leave the twins alone."""

    def ask(self, operation: str, *values: object) -> Any:
        with self.turn:
            frames = _FRAMES_PER_REQUEST if self.own_frames < _MAX_OWN_FRAMES else 0
            self._allow_frames(frames)
            try:
                self.send(operation, values)
                while True:
                    operation, answer, notes = self.receive()
                    if operation == "return":
                        return answer[0]
                    if operation == "raise":
                        raise answer.pop()
                    self.serve(operation, answer, notes)
            finally:
                self._allow_frames(-frames)

    def _allow_frames(self, count: int) -> None:
        self.own_frames += count
        setrecursionlimit(min(getrecursionlimit() + count, _HIGHEST_LIMIT))

    def serve(
        self, operation: str, values: list[Any], notes: Notes, *, is_outermost: bool = False
    ) -> None:
        """During an outermost request, any thread may take the turn to call back."""
        quiet = "quiet" in notes
        self._quiet += quiet
        try:
            if is_outermost:
                self.turn.release()
            try:
                result = self.carry_out(operation, values)
            finally:
                if is_outermost:
                    self.turn.acquire()
        except BaseException as error:
            self.send("raise", [error], self.notes_on(error))
        else:
            self.send("return", [result])
        finally:
            self._quiet -= quiet

    def send(self, operation: str, values: Sequence[object], more: Notes | None = None) -> None:
        table, limit = self.codec.table, getrecursionlimit()
        setrecursionlimit(min(limit + _NESTING, _HIGHEST_LIMIT))
        try:
            notes = self.notes_to_send() | (more or {})
            encoded = self.codec.encode(values, [] if self._quiet else table.changed())
            if self._quiet:
                notes["quiet"] = True
            elif forgotten := table.sweep():
                notes["forget"] = forgotten
            line = to_json([operation, *encoded, notes])
        except Exception as error:
            self.give_up(error)
        finally:
            setrecursionlimit(limit)
        self.write(line)

    def receive(self) -> tuple[str, list[Any], Notes]:
        line = self.read()
        self._quiet += 1
        try:
            operation, references, nodes, fillings, notes = from_json(line)
            del line
            values = self.codec.decode(references, nodes, fillings)
            for number in notes.get("forget", ()):
                self.codec.table.forget(number)
            self.take_notes(operation, values, notes)
        except Exception as error:
            self.give_up(error)
        finally:
            self._quiet -= 1
        return operation, values, notes

    def parts_of_error(self, error: BaseException) -> list[object]:
        """What a copy needs of its attributes, as pairs, and then its arguments."""
        own = vars(error) if is_standard(type(error)) else {}
        attributes = tuple(pair for pair in own.items() if not pair[0].startswith("_"))
        if isinstance(error, OSError) and error.filename is not None:
            attributes += (("filename", error.filename),)
        if isinstance(error, BaseExceptionGroup):  # A list would still be empty when it is made.
            return [attributes, error.message, error.exceptions]
        return [attributes, *BaseException.args.__get__(error)]  # type: ignore[attr-defined]

    def members_shown(self, cls: type) -> dict[str, bool]:
        return {name: each is not None for name, each in vars(cls).items() if type(name) is str}

    def class_shown(self, value: object) -> type:
        return type(value)

    def substitute(self, value: object) -> object:
        """What crosses in its place."""
        return value

    def name_of(self, value: object) -> tuple[str, str] | None:
        """Its module and name, if the other side is to use its own."""
        return None

    def named(self, module: str, name: str) -> object:
        raise ValueError(name)

    def own_class(self, cls: type) -> object:
        """What it means when the other side names a class of this side."""
        return cls

    def may_hold(self, real: type) -> bool:
        """Whether the other side may hand over the real class, and not only its mirror."""
        return True

    def notes_on(self, error: BaseException) -> Notes:
        return {}

    def real_class(self, module: str, name: str) -> type | None:
        raise NotImplementedError

    def carry_out(self, operation: str, values: list[Any]) -> object:
        raise NotImplementedError

    def notes_to_send(self) -> Notes:
        raise NotImplementedError

    def take_notes(self, operation: str, values: list[Any], notes: Notes) -> None:
        raise NotImplementedError

    def give_up(self, error: Exception) -> NoReturn:
        """The two tables no longer agree."""
        raise NotImplementedError

    def write(self, line: str) -> None:
        raise NotImplementedError

    def read(self) -> str:
        raise NotImplementedError
