"""Keeps expected values away from the hand-in's objects.

An operator between one of them and anything of the tests goes to the guest only if it did so for
the model solution. Otherwise the object is taken for its plain value, or is unequal.
"""

from __future__ import annotations

from typing import Any

from ..wire.proxies import ARITHMETIC
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import base_kind_of, plain_class

OPERATORS = {
    **dict.fromkeys(("__eq__", "__ne__"), "=="),
    **dict.fromkeys(("__lt__", "__le__", "__gt__", "__ge__"), "<"),
    "__contains__": "in",
    **{f"__{side}{name}__": name for name in ARITHMETIC.split() for side in ("", "r", "i")},
}
"""Python may turn to any method of a group in place of another."""
_COMPARING = """
startswith endswith count index rindex find rfind
issubset issuperset isdisjoint difference symmetric_difference intersection union
"""
COMPARING_METHODS = frozenset(_COMPARING.split())
"""Those of the plain types that are given an expected value."""


def without_the_guest(method: str, proxy: Any, other: object) -> object:
    kind = base_kind_of(type(proxy))
    if kind and method in dir(plain := plain_class(kind.name)):
        return getattr(plain, method)(proxy, other)
    if method == "__contains__":
        return any(item is other or item == other for item in proxy)
    return NotImplemented
