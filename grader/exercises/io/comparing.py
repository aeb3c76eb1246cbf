"""Decides whether a program has printed what is expected, and what kind of mistake it has made."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import zip_longest
from typing import Self

from grader.config.tasks import TaskTable

_NUMBER = re.compile(r"([-+]?(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?)")
_ASKS = re.compile(
    r"[:?>=][ \t]*+$|^[ \t]*+(?:enter|please|type|give|bitte|gib|geben)\b|\beingeben\b",
    re.IGNORECASE,
)
_LONGEST_PROMPT = 1000


def lines_of(text: str) -> list[str]:
    """Without what nobody sees: the kind of line end, blanks before it, empty lines at the end."""
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text).rstrip(" \t\r\n"))
    return [line.rstrip(" \t") for line in lines] if lines != [""] else []


@dataclass(frozen=True)
class Comparison:
    tolerance: float | None = None
    """With one, numbers count by their value and not by their spelling."""
    ignore_case: bool = False

    @classmethod
    def of(cls, table: TaskTable) -> Self:
        return cls(table.tolerance or None, table.ignore_case)

    def first_difference(self, expected: Sequence[str], got: Sequence[str]) -> int | None:
        """The index of the first line that differs, or that only one of them has."""
        for index, (one, other) in enumerate(zip_longest(expected, got)):
            if one != other and (one is None or other is None or not self.agree(one, other)):
                return index
        return None

    def agree(self, expected: str, got: str) -> bool:
        if self.ignore_case:
            expected, got = expected.casefold(), got.casefold()
        if self.tolerance is None or expected == got:
            return expected == got
        one, other = _NUMBER.split(expected), _NUMBER.split(got)
        return one[::2] == other[::2] and all(map(self._is_near, one[1::2], other[1::2]))

    def mistake(self, expected: Sequence[str], got: Sequence[str], index: int) -> str:
        """A word for what is wrong at the first difference. It selects the hint."""
        if not got:
            return "nothing"
        if _squeezed(*expected) == _squeezed(*got):
            return "spacing"
        if index in (len(got), len(expected)):
            return "short" if index == len(got) else "long"
        one, other = expected[index], got[index]
        if _squeezed(one) == _squeezed(other):
            return "spacing"
        if replace(self, ignore_case=True).agree(one, other):
            return "case"
        if self.tolerance is None and replace(self, tolerance=0).agree(one, other):
            return "number"
        before = other.removesuffix(one)[-_LONGEST_PROMPT:]
        return "prompt" if other.endswith(one) and _ASKS.search(before) else "other"

    def _is_near(self, expected: str, got: str) -> bool:
        """The tolerance grows with a number above 1, unless that is written as a whole one."""
        if max(len(expected), len(got)) > _LONGEST_PROMPT:
            return expected == got
        wanted = Decimal(expected)
        scale = 1 if expected.lstrip("+-").isdecimal() else abs(wanted).max(1)
        return abs(Decimal(got) - wanted) <= Decimal(str(self.tolerance)) * scale


def _squeezed(*lines: str) -> str:
    return "".join("".join(lines).split())


def without_prompts(
    printed: bytes, reads: Sequence[tuple[int, int]], results: Collection[str] = ()
) -> str:
    """Leaves out what `input()` printed, all before the first read, and before each later one the
    last line, if that asks for something. Lines among the `results` stay.

    There is one reading, whatever is expected. Otherwise a program could offer several answers,
    and pass off the wrong ones as prompts.
    """
    kept, done = [], 0
    for number, (begin, end) in enumerate(reads):
        lines = printed[done : max(begin, done)].decode("utf-8", "replace").splitlines(True)
        if number == 0:
            lines = [line for line in lines if line.strip() and line.rstrip() in results]
        elif lines and begin == end and lines[-1].rstrip() not in results:
            lines = lines[:-1] if _ASKS.search(lines[-1].rstrip()[-_LONGEST_PROMPT:]) else lines
        kept += lines
        done = max(end, done)
    return "".join(kept) + printed[done:].decode("utf-8", "replace")
