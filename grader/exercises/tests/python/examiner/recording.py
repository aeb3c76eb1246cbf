"""In the survey, writes down each test's calls as lines that can be run without the test."""

from __future__ import annotations

from collections.abc import Sequence
from keyword import iskeyword
from math import isfinite
from typing import Any

from ..wire.proxies import is_mirror, is_remote
from ..wire.table import Table
from ..wire.unpatched import *  # noqa: F403
from .notation import BRACKETS, Notation

_MAX_LINES, _MAX_LINE, _MAX_ITEMS = 40, 3000, 500
_LOOKS = ("getattr", "member")
_REPEATABLE = (*_LOOKS, "call", "special", "setattr", "iter", "len", "str", "repr", "reversed")


class _Unwritable(Exception):
    """Such as a callback, a file, or an object from before the test."""


class Recorder(Notation):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._lasting: dict[int, str] = {}
        """By their proxies' numbers, the hand-in's modules and what they define."""
        self.begin()

    def begin(self) -> None:
        self._lines: list[list[Any]] = []
        """Each has a variable, if a later line needs one, the code, and the result."""
        self._methods: dict[int, str] = {}
        self._is_whole = True

    @property
    def script(self) -> list[str]:
        """Empty if the test has done something that these lines would not."""
        lines = [f"{name} = {code}" if name else code for name, code, _ in self._lines]
        return lines if self._is_whole else []

    def spoil(self) -> None:
        self._is_whole = False

    def begin_request(self, operation: str, values: Sequence[Any]) -> None:
        """Before it crosses, since a call may change its arguments."""
        self._room = _MAX_ITEMS
        try:
            code = self.text_of(operation, values) if operation in _REPEATABLE else ""
        except (_Unwritable, RecursionError):
            code = ""
        if code and len(code) <= _MAX_LINE and len(self._lines) < _MAX_LINES:
            self._lines.append(["", code, None])
        elif operation != "import":
            self._lines[_MAX_LINES:] = []
            self._lines.append(["", "", None])
            self.spoil()

    def end_request(self, operation: str, values: Sequence[Any], result: object) -> None:
        if operation == "import":
            self._lasting[self._number(result)] = ""
        elif operation in _LOOKS and is_remote(result) and callable(result):
            owner = values[0] if operation == "getattr" else values[2]
            is_lasting = self._number(owner) in self._lasting or is_mirror(owner)
            if code := self._lines.pop()[1]:
                (self._lasting if is_lasting else self._methods)[self._number(result)] = code
        else:
            self._lines[-1][2] = result

    def show(self, value: Any) -> str:
        self._room -= 1
        if self._room < 0:
            raise _Unwritable
        if is_mirror(value):
            return str(value.__name__)
        cls, number = type(value), self._number(value)
        if is_remote(value) and number in self._lasting | self._methods:
            return (self._lasting | self._methods)[number]
        if is_remote(value) or ((cls in BRACKETS or cls is str) and len(value) > 1):
            for line in reversed(self._lines):
                if line[2] is value:
                    line[0] = line[0] or self._new_name(cls.__name__ if is_remote(value) else "")
                    return str(line[0])
        if cls is dict:
            return f"{{{', '.join(f'{self.show(k)}: {self.show(v)}' for k, v in value.items())}}}"
        if cls in BRACKETS and value:
            ends = BRACKETS[cls]
            comma = "," * (cls is tuple and len(value) == 1)
            return ends[0] + ", ".join(map(self.show, value)) + comma + ends[1]
        is_number = (cls is int and value.bit_length() < _MAX_LINE) or (
            cls is float and isfinite(value)
        )
        if value is None or is_number or cls in (bool, str, bytes, *BRACKETS):
            return repr(value)
        raise _Unwritable

    def _number(self, value: object) -> int:
        return self._table.numbers.get(id(value), -1)

    def _new_name(self, kind: str) -> str:
        stem = kind.lower() if kind.isidentifier() and not kind.islower() else "result"
        taken = {*self._lasting.values(), *(line[0] for line in self._lines)}
        names = (stem + str(n) * (n > 1) for n in range(1, len(taken) + 3))
        return next(name for name in names if name not in taken and not iskeyword(name))
