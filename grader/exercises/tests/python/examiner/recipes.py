"""Writes down how the tests came by the model's objects, so that any hand-in can make its own.

A *recipe* is an expression, such as `module('shop').Money.parse('3')`.
"""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Any

from ..wire.proxies import is_mirror, is_remote
from ..wire.table import Table
from ..wire.unpatched import *  # noqa: F403

_MAX_LENGTH, _MAX_RECIPES = 500, 20_000
_BY_REPR = (type(None), bool, int, float, complex, str, bytes, Decimal, Fraction)
_DATES = (datetime.date, datetime.time, datetime.datetime, datetime.timedelta)


class Recipes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._texts: dict[object, str] = {}
        self._methods: dict[object, tuple[object, str]] = {}
        """For a bound method, the key of its object and its name."""

    def of(self, value: object) -> str:
        """Empty if there is none."""
        return self._texts.get(self._key(value), "")

    def note_name(self, value: object, module: str, name: str) -> None:
        self._note(value, f"module({module!r}).{name}")

    def note_attribute(self, value: object, owner: object, name: str) -> None:
        if (text := self.of(owner)) and self._note(value, f"{text}.{name}"):
            self._methods[self._key(value)] = self._key(owner), name

    def arguments(self, target: object, keywords: Sequence[str], *values: object) -> str | None:
        """To be asked before the call, which may change them. None if they cannot be written."""
        if not self.of(target):
            return None
        names = [""] * (len(values) - len(keywords)) + [f"{name}=" for name in keywords]
        texts = [self._written(value, _MAX_LENGTH) for value in values]
        return ", ".join(map(str.__add__, names, texts)) if all(texts) else None

    def note_call(self, result: object, target: object, arguments: str) -> None:
        """A method that returns nothing, or its own object, is taken to have changed that."""
        owner, name = self._methods.get(self._key(target), (None, ""))
        if type(owner) is int and (result is None or self._key(result) == owner):
            changed = f"after({self._texts[owner]}, lambda it: it.{name}({arguments}))"
            self._texts |= {owner: changed} if len(changed) <= _MAX_LENGTH else {}
        else:
            self._note(result, f"{self.of(target)}({arguments})")

    def _note(self, value: object, text: str) -> bool:
        has_room = len(text) <= _MAX_LENGTH and len(self._texts) < _MAX_RECIPES
        if is_noted := has_room and is_remote(value):
            self._texts.setdefault(self._key(value), text)
        return is_noted

    def _key(self, value: object) -> object:
        """It keeps no object alive."""
        return ("class", id(value)) if is_mirror(value) else self._table.numbers.get(id(value))

    def _written(self, value: Any, room: int) -> str:
        cls = type(value)
        if cls in (list, tuple, set, frozenset, dict):
            share = room // (len(value) + 1)
            items = (value.items() if cls is dict else value) if share else [...]
            texts = [self._written(item, share) for item in items]
            return f"{cls.__name__}([{', '.join(texts)}])" if all(texts) else ""
        if cls in (str, bytes, int):
            size = value.bit_length() if cls is int else len(value)
            return repr(value) if size < _MAX_LENGTH else ""
        return repr(value) if cls in _BY_REPR or cls in _DATES else self.of(value)


def made_from(recipes: Sequence[str]) -> list[object]:
    """Without those that the hand-in cannot make."""
    made = []
    for recipe in recipes:
        try:
            made.append(eval(recipe, dict(_NAMES)))
        except BaseException:  # It is the hand-in's code.
            continue
    return made


def _after(value: object, change: Any) -> object:
    change(value)
    return value


_NAMES = {
    **{"module": import_module, "after": _after},
    **{"datetime": datetime, "Decimal": Decimal, "Fraction": Fraction},
}
