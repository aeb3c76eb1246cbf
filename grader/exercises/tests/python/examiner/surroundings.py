"""Notices what a test changes around the hand-in, so that the guest can do the same."""

from __future__ import annotations

import random
import re
import sys
from collections.abc import Iterable, Iterator
from os import environ, fsdecode, getcwd
from sys import getrecursionlimit
from typing import Any
from unittest import mock

import pytest

from ..wire.unpatched import *  # noqa: F403
from .exposure import loaded, standard_name

_ABSENT = object()
_ASSIGNED = re.compile(r"^\s*(\w[\w.]*)\.(\w+)\s*=(?!=)", re.MULTILINE)
_ALWAYS_WATCHED = (("builtins", "input"), ("builtins", "print"), ("sys", "stdin"), ("sys", "argv"))
# What the guest prints goes to whichever streams the tests have set. The rest is each side's own.
_UNSHARED = {("sys", "", name) for name in ("stdout", "stderr", "path", "modules", "meta_path")}
Key = tuple[str, str, str]
"""A module, a class in it or nothing, and an attribute of that."""


class Surroundings:
    def __init__(self, sources: Iterable[str]) -> None:
        self._watched: dict[Key, list[Any]] = {}
        """The owner, its original value, and the one that the guest has."""
        self._environment = dict(_variables)
        self._recursion = getrecursionlimit()
        self._random: object = None
        self.is_seeded = self.has_moved = False
        assigned = [pair for text in sources if "." in text for pair in _ASSIGNED.findall(text)]
        for module, name in (*_ALWAYS_WATCHED, *assigned):
            if module.partition(".")[0] in sys.stdlib_module_names and name != "environ":
                self._watch_assigned(module, name)
        self._follow_patches()
        self._follow_seeds()

    def patches(self) -> Iterator[tuple[str, str, str, str, object]]:
        """Each attribute that has changed: its key, what became of it, and its value."""
        for key, entry in list(self._watched.items()):
            owner, original, known = entry
            if (value := vars(owner).get(key[2], _ABSENT)) is not known:
                entry[2] = value
                state = (
                    "restored" if value is original else "deleted" if value is _ABSENT else "set"
                )
                yield *key, state, value if state == "set" else None

    def notes(self) -> dict[str, object]:
        notes: dict[str, object] = {}
        if _variables != self._environment:
            before, now = self._environment, dict(_variables)
            self._environment = now
            names = [fsdecode(name) for name in before | now if before.get(name) != now.get(name)]
            notes["environment"] = {name: environ.get(name) for name in names}
        if self.has_moved:
            notes["folder"], self.has_moved = getcwd(), False
        if self.is_seeded and (state := _get_state()) != self._random:
            notes["random"] = self._random = state
        return notes

    def new_recursion_limit(self, own_frames: int) -> int | None:
        before, self._recursion = self._recursion, getrecursionlimit() - own_frames
        return self._recursion if self._recursion != before else None

    def seed(self, seed: str) -> None:
        """The guest gets another seed, so that it cannot draw a test's secret number too."""
        _seed(seed)
        self.is_seeded = False

    def _watch_assigned(self, dotted: str, name: str) -> None:
        top, _, inner = dotted.partition(".")
        if top in sys.modules and (owner := loaded(top, inner)) is not None:
            self._watch(owner, name, getattr(owner, "__dict__", {}).get(name, _ABSENT))

    def _watch(self, owner: object, name: str, original: object) -> None:
        if (place := standard_name(owner)) and (key := (*place, name)) not in _UNSHARED:
            self._watched.setdefault(key, [owner, original, original])

    def _follow_patches(self) -> None:
        """Both kinds of patch ask for the original just before they replace it."""
        patcher: Any = mock._patch
        get_original = patcher.get_original

        def watch(owner: object, name: str) -> None:
            if standard_name(owner):
                self._watch(owner, name, vars(owner).get(name, _ABSENT))

        def getting_original(patch: Any) -> object:
            watch(patch.getter(), patch.attribute)
            return get_original(patch)

        def noting(change: Any) -> Any:
            def changing(patch: Any, *arguments: Any, **keywords: Any) -> None:
                change(patch, *arguments, **keywords)
                for owner, name, original in patch._setattr[-1:]:
                    is_absent = type(original).__name__.lower().startswith("notset")
                    self._watch(owner, name, _ABSENT if is_absent else original)

            return changing

        patcher.get_original = getting_original
        for method in ("setattr", "delattr"):
            setattr(pytest.MonkeyPatch, method, noting(getattr(pytest.MonkeyPatch, method)))

    def _follow_seeds(self) -> None:
        def seed(a: Any = None, version: int = 2) -> None:
            _seed(_get_bits(64) if a is None else a, version)
            self.is_seeded, self._random = a is not None, None

        def seed_instance(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _seed_instance(generator, _get_bits(64) if a is None else a, version)

        vars(random)["seed"] = seed
        random.Random.seed = seed_instance  # type: ignore[assignment,method-assign]


_seed, _get_state, _get_bits = random.seed, random.getstate, random.getrandbits
_seed_instance = random.Random.seed
_variables = vars(environ)["_data"]
"""Behind `os.environ`, and much quicker to compare."""
