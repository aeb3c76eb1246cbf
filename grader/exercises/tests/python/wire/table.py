"""The objects that both sides know by a number.

A list, set or dict that has crossed is a *twin*: each side has its own copy, and every message
brings the other copy up to date. That lasts until one side no longer refers to its copy.
"""

from __future__ import annotations

from itertools import count
from operator import is_
from sys import getrefcount

from .unpatched import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .values import Kind

_SLACK = 16
_UNUSED = getrefcount({0: object()}[0]) + 1
"""The count of references to what only the table holds."""


class Table:
    def __init__(self, parity: int) -> None:
        """One side gives out the odd numbers, the other the even ones."""
        self.objects: dict[int, Any] = {}
        self.numbers: dict[int, int] = {}
        """By `id`."""
        self.lent: set[int] = set()
        """Own objects that the other side has a proxy of, and so has to give up first."""
        self.twins: dict[int, tuple[Kind, list[Any]]] = {}
        """With the items that the other copy has."""
        self.compared = 0
        """How many items `changed` has looked at."""
        self._parity, self._unused = parity, count(2 + parity, 2)
        self._next_sweep = _SLACK

    def new_number(self) -> int:
        return next(self._unused)

    def is_own(self, number: int) -> bool:
        return number % 2 == self._parity

    def add(self, number: int, value: object) -> None:
        self.objects[number] = value
        self.numbers[id(value)] = number

    def forget(self, number: int) -> None:
        # Two numbers may stand for one object, such as the empty tuple.
        if self.numbers.get(key := id(self.objects.pop(number))) == number:
            del self.numbers[key]
        self.lent.discard(number)
        self.twins.pop(number, None)

    def changed(self) -> list[int]:
        """The twins whose items are no longer the same objects."""
        found = []
        for number, (kind, before) in self.twins.items():
            now = kind.items(self.objects[number])  # type: ignore[misc]
            self.compared += len(now) + _SLACK
            if len(now) != len(before) or not all(map(is_, now, before)):
                found.append(number)
        return found

    def sweep(self) -> list[int]:
        """Forgets what this side has no more use for. Only twins cost time, so others can wait."""
        objects, is_due = self.objects, len(self.objects) > self._next_sweep
        forgotten = []
        # What holds an object tends to come before it if it is a twin, and after it otherwise.
        for number in [*self.twins, *(reversed(objects) if is_due else ())]:
            is_free = number in objects and number not in self.lent
            if is_free and getrefcount(objects[number]) <= _UNUSED:
                self.forget(number)
                forgotten.append(number)
        if is_due:
            self._next_sweep = 2 * len(objects) + _SLACK
        self._next_sweep = min(self._next_sweep, 2 * len(objects) + _SLACK)
        return forgotten
