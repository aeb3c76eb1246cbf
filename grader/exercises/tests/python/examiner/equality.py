"""Finds objects that equal everything, after a test has passed on their word.

In `add(a, b) == Money(3)` the hand-in makes both sides and compares them too. So the survey picks
*witnesses*: calls from the tests whose objects the model holds unequal. No sound equality lets one
object equal them all.
"""

from __future__ import annotations

from ast import literal_eval
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import Any

from ..wire.proxies import is_remote
from ..wire.unpatched import *  # noqa: F403
from .permits import Permits

Recipe = tuple[str, str, str]
"""A module, a name in it, and the text of the arguments and keywords to call that with."""
_WITNESSES, _CANDIDATES, _COMPARISONS = 4, 40, 50
_MAX_RECIPE = 500
_PLAIN = (type(None), bool, int, float, str, bytes)


class Equality:
    def __init__(self, permits: Permits, witnesses: dict[str, list[Recipe]]) -> None:
        """`witnesses` go by the model's class. In a survey they are only candidates."""
        self._permits = permits
        self._recipes = {name: [tuple(each) for each in group] for name, group in witnesses.items()}
        self._made: dict[str, list[object]] = {}
        self._origins: dict[int, tuple[str, str, object]] = {}
        self._held_equal: list[tuple[object, object]] = []

    def note_origin(self, value: object, module: str, name: str) -> None:
        if self._permits.is_survey and is_remote(value):
            self._origins[id(value)] = module, name, value

    def recipe_of(self, target: object, keywords: Sequence[str], *values: object) -> Recipe | None:
        """To be asked before the call, which may change its arguments."""
        if id(target) not in self._origins or not _is_literal(values, _MAX_RECIPE):
            return None
        split = len(values) - len(keywords)
        text = repr((values[:split], dict(zip(keywords, values[split:], strict=True))))
        return (*self._origins[id(target)][:2], text) if len(text) <= _MAX_RECIPE else None

    def note_made(self, recipe: Recipe, result: object) -> None:
        """Only the class itself is called again: other functions may have effects."""
        if is_remote(result) and (name := type(result).__name__) == recipe[1]:
            group = self._recipes.setdefault(name, [])
            group += [recipe] if recipe not in group and len(group) < _CANDIDATES else []

    def note_answer(self, proxy: object, other: object, answer: object) -> None:
        if is_remote(other):
            self._permits.allow(f"== of {type(proxy).__name__}")
        is_equal = answer is not False and answer is not NotImplemented and proxy is not other
        if is_equal and len(self._held_equal) < _COMPARISONS:
            self._held_equal.append((proxy, other))

    def begin(self) -> None:
        self._held_equal = []

    def chosen_witnesses(self) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = {}
        for name, recipes in self._recipes.items():
            chosen: dict[Any, object] = {}
            for recipe in recipes:
                for made in _made_from([recipe]) if len(chosen) < _WITNESSES else ():
                    if not any(_equal(made, w) or _equal(w, made) for w in chosen.values()):
                        chosen[recipe] = made
            found |= {name: list(chosen)} if len(chosen) > 1 else {}
        return found

    def culprit(self) -> str | None:
        """The name of a class whose objects have equalled everything in this test."""
        compared = [name for name in self._recipes if f"== of {name}" in self._permits.in_test]
        for name in compared:  # One constant for all objects needs no comparing.
            if (made := self._witnesses(name)) and all(_equal(*pair) for pair in pairwise(made)):
                return name
        for proxy, other in self._held_equal[:]:
            operands = [proxy, other] if is_remote(other) else [proxy]
            names = dict.fromkeys([*compared, *(type(each).__name__ for each in operands)])
            groups = [made for name in names if (made := self._witnesses(name))]
            if not (groups and is_remote(other)):
                groups.append([_another(other)])
            for operand in operands:
                if any(all(_equal(operand, each) for each in group) for group in groups):
                    return type(operand).__name__
        return None

    def _witnesses(self, name: str) -> list[object]:
        """None unless the hand-in can make two."""
        if name not in self._made:
            self._made[name] = _made_from(self._recipes.get(name, []))
        return self._made[name] if len(self._made[name]) > 1 else []


def _made_from(recipes: Sequence[Any]) -> list[object]:
    made = []
    for module, name, text in recipes:
        try:
            arguments, keywords = literal_eval(text)
            made.append(getattr(import_module(module), name)(*arguments, **keywords))
        except BaseException:  # It is the hand-in's code.
            continue
    return made


def _equal(one: object, other: object) -> bool:
    try:
        return bool(one == other)
    except BaseException:
        return False


def _another(value: Any) -> object:
    """A value of the same plain type that is far from equal."""
    cls = type(value)
    if cls in (int, float) and abs(value) < float("inf"):
        return 2 * abs(value) + 7
    if cls in (list, tuple, set, frozenset):
        return cls([*value, "something else"])
    if cls is dict:
        return value | {"something else": 1}
    return f"something else than {value}" if cls is str else object()


def _is_literal(value: Any, room: int) -> bool:
    if type(value) in (list, tuple, set, dict):
        items = [*value.items()] if type(value) is dict else value
        share = room // (len(items) + 1)
        return share > 0 and all(_is_literal(item, share) for item in items)
    return type(value) in _PLAIN and not (type(value) is int and value.bit_length() > 1000)
