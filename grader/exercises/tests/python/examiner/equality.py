"""Finds objects that equal everything, after a test has passed on their word.

In `add(a, b) == Money(3)` the hand-in makes both sides and compares them too. So the survey picks
*witnesses*: recipes from the tests whose objects the model holds unequal. No sound equality lets
one object equal them all.
"""

from __future__ import annotations

from itertools import permutations
from typing import Any

from ..wire.proxies import is_mirror, is_remote
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import is_standard
from .permits import Permits
from .recipes import Recipes, made_from

_WITNESSES, _CANDIDATES, _COMPARISONS = 6, 40, 50
_FOREIGN = "something else"
ByClass = dict[str, list[str]]
"""Recipes, by the name of the model's class."""


class Equality:
    def __init__(self, permits: Permits, recipes: Recipes, witnesses: ByClass) -> None:
        self._permits, self._recipes, self._chosen = permits, recipes, witnesses
        self._constructed: ByClass = {}
        self._compared: ByClass = {}
        self._made: dict[str, list[object]] = {}
        self._held_equal: list[tuple[object, object]] = []

    def note_call(self, result: object, target: object, arguments: str) -> None:
        self._recipes.note_call(result, target, arguments)
        if is_mirror(target):
            self._propose(self._constructed, result)

    def note_answer(self, proxy: object, other: object, answer: object) -> None:
        if is_remote(other) and self._permits.is_survey:
            self._permits.allow(f"== of {type(proxy).__name__}")
            self._propose(self._compared, proxy)
            self._propose(self._compared, other)
        is_equal = answer is not False and answer is not NotImplemented and proxy is not other
        if is_equal and len(self._held_equal) < _COMPARISONS:
            self._held_equal.append((proxy, other))

    def begin(self) -> None:
        self._held_equal = []

    def chosen_witnesses(self) -> ByClass:
        """From constructors alone, if they give two: other calls rest on more of the hand-in."""
        found = {}
        for name in [*self._constructed | self._compared]:
            constructed, compared = self._constructed.get(name, []), self._compared.get(name, [])
            for candidates in (constructed, constructed + compared):
                if name not in found and len(chosen := _unequal(candidates)) > 1:
                    found[name] = chosen
        return found

    def culprit(self) -> str | None:
        """The name of a class whose objects have equalled everything in this test."""
        compared = [name for name in self._chosen if f"== of {name}" in self._permits.in_test]
        for name in compared:  # One constant for all objects needs no comparing.
            if _are_alike(self._witnesses(name)):
                return name
        for proxy, other in self._held_equal[:]:
            operands = [proxy, other] if is_remote(other) else [proxy]
            names = dict.fromkeys([*compared, *(type(each).__name__ for each in operands)])
            groups = [made for name in names if (made := self._witnesses(name))]
            if not (groups and is_remote(other)):
                groups.append([_another(other)])
            wild = [each for each in operands if any(_equals_all(each, g) for g in groups)]
            # Two empty sets are rightly equal, even if a one-sided `__eq__` makes both wild.
            if len(wild) == 1 or (wild and any(map(_are_alike, groups))):
                return type(wild[0]).__name__
        return None

    def _witnesses(self, name: str) -> list[object]:
        """None unless the hand-in can make two."""
        if name not in self._made:
            self._made[name] = made_from(self._chosen.get(name, []))
        return self._made[name] if len(self._made[name]) > 1 else []

    def _propose(self, candidates: ByClass, value: object) -> None:
        if (recipe := self._recipes.of(value)) and not is_standard(type(value)):
            group = candidates.setdefault(type(value).__name__, [])
            group += [recipe] if recipe not in group and len(group) < _CANDIDATES else []


def _unequal(recipes: list[str]) -> list[str]:
    """The first few of which the model holds no two equal."""
    chosen: dict[str, object] = {}
    for recipe in recipes if recipes[1:] else ():
        for made in made_from([recipe]) if len(chosen) < _WITNESSES else ():
            if not any(_equal(made, each) or _equal(each, made) for each in chosen.values()):
                chosen.setdefault(recipe, made)
    return list(chosen)


def _are_alike(group: list[object]) -> bool:
    return bool(group) and all(_equal(*pair) for pair in permutations(group, 2))


def _equals_all(one: object, group: list[object]) -> bool:
    return all(_equal(one, each) for each in group)


def _equal(one: object, other: object) -> bool:
    try:
        return bool(one == other)
    except BaseException:
        return False


def _another(value: Any) -> object:
    """Of the same plain type, and different in every item: `__eq__` may look at only some."""
    cls = type(value)
    if cls in (list, tuple, set, frozenset):
        return cls(map(_another_item, value or [""]))
    if cls is dict:
        return {_FOREIGN: 1} | {key: _another_item(item) for key, item in value.items()}
    return _another_item(value)


def _another_item(value: Any) -> object:
    if type(value) in (int, float) and abs(value) < float("inf"):
        return 2 * abs(value) + 7
    return _FOREIGN if type(value) is str and value != _FOREIGN else object()
