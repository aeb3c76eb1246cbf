"""Finds the method to call in a hand-in's module."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

METHOD_NAMES = ("explore_maze", "exploreMaze")
_HAS_VARARGS = 0x04


class Missing(Exception):
    """Its text is the word of the protocol for what is missing."""


class Entry:
    def __init__(self, module: ModuleType) -> None:
        explorer = getattr(module, "Explorer", None)
        if not isinstance(explorer, type):
            raise Missing("class")
        names = [name for name in METHOD_NAMES if callable(getattr(explorer, name, None))]
        if not names:
            raise Missing("method")
        self._explorer = explorer
        # The starter's stub may still stand beside a solution under the other spelling.
        self._name = max(names, key=lambda name: _size(getattr(explorer, name)))
        code = getattr(getattr(explorer, self._name), "__code__", None)
        self.is_static = (
            code is not None and code.co_argcount == 1 and not code.co_flags & _HAS_VARARGS
        )
        if code is not None and self.is_static and code.co_varnames[0] == "self":
            raise Missing("parameter")

    def call(self, maze: object) -> object:
        owner = self._explorer if self.is_static else self._explorer()
        return getattr(owner, self._name)(maze)


def _size(method: object) -> int:
    return len(getattr(getattr(method, "__code__", None), "co_code", b""))
