"""Finds the method to call in a hand-in's module."""

from __future__ import annotations

from grader.languages.python.guest.expected import Expected
from grader.languages.python.guest.rewriting import GUARD

from . import labyrinth

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

METHOD_NAMES = ("explore_maze", "exploreMaze")
EXPLORER = Expected(
    definition="Explorer",
    entry_points=METHOD_NAMES,
    placeholder="",
    library=labyrinth,
    library_marks={
        "Direction": "AHEAD",
        "Maze": "walk",
        "ExampleMaze": "walk",
        "Examples": "example01",
    },
    test_methods=[(labyrinth.ExampleMaze, "walk")],
)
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
        self._explorer, self._modules = explorer, module.__loader__
        methods = {name: getattr(getattr(explorer, name), "__code__", None) for name in names}
        self._name = min(names, key=lambda name: _flaws(name, explorer, methods))
        code = methods[self._name]
        self.is_static = (
            code is not None and code.co_argcount == 1 and not code.co_flags & _HAS_VARARGS
        )
        if code is not None and self.is_static and code.co_varnames[0] == "self":
            raise Missing("parameter")

    def call(self, maze: object) -> object:
        try:
            owner = self._explorer if self.is_static else self._explorer()
            return getattr(owner, self._name)(maze)
        except (NameError, AttributeError) as error:
            if (cause := self._modules.cause_of(error)) is error:  # type: ignore[union-attr]
                raise
        raise cause


def _flaws(name: str, explorer: type, methods: dict[str, CodeType | None]) -> tuple[bool, ...]:
    """Beside the solution, the other spelling may be the starter's stub, or a helper."""
    if (code := methods[name]) is None:
        return False, False, False
    optional = len(getattr(explorer, name).__defaults__ or ())
    takes = code.co_argcount - (code.co_varnames[:1] in (("self",), ("cls",)))
    is_stub = set(code.co_names) <= {GUARD} or (
        "NotImplementedError" in code.co_names and len(code.co_code) < 240
    )
    is_helper = any(
        other and other is not code and name in other.co_names for other in methods.values()
    )
    return not takes - optional <= 1 <= takes, is_stub, is_helper
