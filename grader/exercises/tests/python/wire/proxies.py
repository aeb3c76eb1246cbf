"""Stand-ins for the other side's objects and classes.

Each class of the other side gets a *mirror* here, with the same name, bases and special methods,
and each of its objects a *proxy*, which is an instance of the mirror. So `isinstance`, `type`,
`except` and Python's choice among operators work as they would in one process.
"""

from __future__ import annotations

from .unpatched import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .peer import Peer

ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHERS = """
eq ne lt le gt ge hash bool format bytes fspath call init len length_hint iter next reversed
contains getitem setitem delitem missing enter exit aenter aexit aiter anext await get set delete
neg pos abs invert int float complex index round trunc floor ceil
"""
SPECIAL = frozenset(
    [f"__{name}__" for name in _OTHERS.split()]
    + [f"__{side}{name}__" for name in ARITHMETIC.split() for side in ("", "r", "i")]
)
# Python, pytest and unittest keep their own notes in these.
_LOCAL = SPECIAL | {
    *("__traceback__", "__context__", "__cause__", "__suppress_context__", "__notes__"),
    *("with_traceback", "__copy__", "__deepcopy__", "__reduce_ex__", "__mro_entries__"),
    *("__test__", "pytestmark", "_pytestfixturefunction", "__pytest_wrapped__"),
}
_LOCAL_TO_CLASSES = (_LOCAL - SPECIAL) | {
    *("__name__", "__qualname__", "__module__", "__class__", "__mro__", "__bases__", "__base__"),
    *("__flags__", "mro"),
}
_local, _local_to_class = object.__getattribute__, type.__getattribute__
own_members = vars(type)["__dict__"].__get__
"""`vars` of a class, which a mirror would ask the other side for."""


class Description:
    """A class of the other side."""

    def __init__(self, peer: Peer, number: int, real: type | None) -> None:
        self.peer, self.number = peer, number
        self.real = real
        """The same class of the standard library on this side, if that may be used."""
        self.mirror: Any = None


def description_of(mirror: type) -> Description:
    return own_members(mirror)["_description_"]  # type: ignore[no-any-return]


def _peer_of(value: object) -> Peer:
    return description_of(value if type(value) in MIRRORS else type(value)).peer  # type: ignore[arg-type]


def _asking(operation: str) -> Callable[..., Any]:
    return lambda self, *arguments: _peer_of(self).ask(operation, self, *arguments)


def _attribute(owner: Any, name: str) -> object:
    """What the other side withholds may still be had from a plain base on this side."""
    try:
        return _peer_of(owner).ask("getattr", owner, name)
    except AttributeError:
        instance, cls = (None, owner) if is_mirror(owner) else (owner, type(owner))
        if name == "__dict__" and instance is None:
            return own_members(cls)
        for base in cls.__mro__[:-1]:
            if not (is_mirror(base) or base is Proxy) and name in vars(base):
                return member_of(base, name, instance, cls)
        raise


def member_of(cls: type, name: str, instance: object, owner: type) -> Any:
    """As exactly this class defines it, bound to the instance."""
    member = vars(cls)[name]
    bind = getattr(type(member), "__get__", None)
    return bind(member, instance, owner) if bind else member


class Proxy:
    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return description_of(type(self)).real or type(self)
        return _local(self, name) if name in _LOCAL else _attribute(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _LOCAL:
            object.__setattr__(self, name, value)
        else:
            _peer_of(self).ask("setattr", self, name, value)

    def __init_subclass__(cls) -> None:
        """Keeps those of the real bases from running."""

    def __deepcopy__(self, memo: object) -> object:
        return _peer_of(self).ask("deepcopy", self)

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError(f"cannot pickle {type(self).__name__!r} object")

    __delattr__, __dir__, __copy__ = _asking("delattr"), _asking("dir"), _asking("copy")
    __repr__, __str__ = _asking("repr"), _asking("str")


class Mirror(type):
    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        """A class statement here makes a subclass over there, whose methods call back."""
        cell = members.pop("__classcell__", None)
        peer = _peer_of(next(filter(is_mirror, bases)))
        made = peer.ask("subclass", name, bases, members)
        if cell is not None:
            cell.cell_contents = made
        return made

    def mro(cls) -> list[type]:
        """With the real `Enum` or `Sequence` after its mirror, which cannot inherit from it."""
        real = description_of(cls).real
        order = [each for each in type.mro(cls) if each is not object]
        is_abstract = real and all(
            each.__module__ in ABSTRACT_MODULES and not vars(each).get("__slots__")
            for each in real.__mro__[:-1]
        )
        if real and is_abstract and real is not object and id(real) not in map(id, order):
            order.append(real)
        return [*order, object]

    def __call__(cls, /, *arguments: object, **keywords: object) -> Any:
        return _peer_of(cls).ask("call", cls, tuple(keywords), *arguments, *keywords.values())

    def __getattribute__(cls, name: str) -> Any:
        if name in _LOCAL_TO_CLASSES:
            return _local_to_class(cls, name)
        return _attribute(cls, name)

    def __eq__(cls, other: object) -> bool:
        return cls is other or (other is not None and description_of(cls).real is other)

    __hash__ = type.__hash__
    __setattr__, __delattr__, __dir__ = _asking("setattr"), _asking("delattr"), _asking("dir")
    __getitem__ = _asking("getitem")


class IterableMirror(Mirror):
    """Of an enum."""

    def __bool__(cls) -> bool:
        return True

    __iter__, __reversed__, __len__ = _asking("iter"), _asking("reversed"), _asking("len")
    __contains__ = _asking("contains")


MIRRORS = (Mirror, IterableMirror)
ABSTRACT_MODULES = ("abc", "collections.abc", "enum", "numbers", "typing")


def is_mirror(value: object) -> bool:
    return type(value) in MIRRORS


def is_remote(value: object) -> bool:
    """Whether it is a proxy or a mirror."""
    return type(type(value)) in MIRRORS or type(value) in MIRRORS


class _Member:
    """What `super()` finds in a mirror."""

    def __init__(self, owner: Description, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, cls: type) -> object:
        return self._owner.peer.ask("member", self._owner.mirror, self._name, instance, cls)


def _special(owner: Description, name: str) -> Callable[..., object]:
    def forward(self: object, /, *arguments: object, **keywords: object) -> object:
        if name == "__call__" and not any(map(is_mirror, type(self).__bases__)):
            return owner.peer.ask("call", self, tuple(keywords), *arguments, *keywords.values())
        values = *arguments, *keywords.values()
        return owner.peer.ask("special", self, owner.mirror, name, tuple(keywords), *values)

    return forward


def make_mirror(
    description: Description,
    names: tuple[str, str],
    bases: list[type],
    members: dict[str, bool],
    is_iterable: bool,
) -> type:
    """`names` has the module's and the class's. A false member is one that is set to None."""
    module, qualified = names
    namespace: dict[str, object] = {"__module__": module, "__qualname__": qualified}
    for name, is_set in members.items():
        if name in SPECIAL:
            namespace[name] = _special(description, name) if is_set else None
        elif not (name.startswith("__") and name.endswith("__")):
            namespace[name] = _Member(description, name)
    namespace["_description_"] = description
    mirrors = [base for base in bases if is_mirror(base)]
    plain = [base for base in bases if not is_mirror(base) and base is not object]
    is_iterable = is_iterable or IterableMirror in map(type, mirrors)
    meta = IterableMirror if is_iterable else Mirror
    return type.__new__(meta, qualified.rpartition(".")[2], (*mirrors, Proxy, *plain), namespace)
