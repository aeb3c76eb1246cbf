"""Turns objects into the JSON of one message, and back.

A *reference* is a JSON scalar, `[NUMBER]` for an object in the table, `["class", NUMBER]` or
`["constant", NAME]`. A *node* brings a new object or class, and names only what came before it.
A *filling* gives a twin its items. Fillings come last, so containers may hold each other.
"""

from __future__ import annotations

import sys
from importlib import import_module

from .proxies import Description, description_of, is_mirror, make_mirror
from .table import Table
from .unpatched import *  # noqa: F403
from .values import KINDS, base_kind_of, kind_of, plain_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .peer import Peer
    from .values import Kind

_SCALARS = frozenset([type(None), bool, float, str])
_LARGE = 1 << 63  # Python refuses to write very long numbers in decimal.
_CONSTANTS = {
    "ellipsis": ("builtins", ["Ellipsis"]),
    "NotImplementedType": ("builtins", ["NotImplemented"]),
    "_MISSING_TYPE": ("dataclasses", ["MISSING"]),
    "_FIELD_BASE": ("dataclasses", ["_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"]),
}
"""By the name of their class: objects that the standard library knows by identity."""
_MODULE_OF_CONSTANT = {name: module for module, names in _CONSTANTS.values() for name in names}


class Codec:
    def __init__(self, peer: Peer, parity: int) -> None:
        self.table, self._peer = Table(parity), peer
        self._own_classes: dict[int, type] = {}
        self._class_numbers: dict[int, int] = {}
        self._descriptions: dict[int, Description] = {}
        self._nodes: list[list[Any]] = []
        self._unfilled: list[int] = []

    def encode(self, values: Iterable[object], changed: list[int]) -> list[Any]:
        """The references, nodes and fillings."""
        table, fillings = self.table, []
        self._nodes, self._unfilled = [], changed
        # Strings that are passed or returned by themselves keep their identity, for `is`.
        references = [self._reference(each, type(each) is str and len(each) > 1) for each in values]
        for number in self._unfilled:
            kind = table.twins[number][0]
            items = kind.items(table.objects[number])  # type: ignore[misc]
            table.twins[number] = kind, items
            fillings.append([number, self._references(items)])
        nodes, self._nodes = self._nodes, []
        return [references, nodes, fillings]

    def decode(self, references: list[Any], nodes: list[Any], fillings: list[Any]) -> list[Any]:
        """Raises any Exception if the message makes no sense."""
        table = self.table
        for number, form, *fields in nodes:
            if table.is_own(number) or number in table.objects or number in self._descriptions:
                raise ValueError(number)
            if form == "class":
                self._learn_class(number, *fields)
            else:
                table.add(number, self._build(number, form, fields))
        for number, items in reversed(fillings):
            kind, twin = table.twins[number][0], table.objects[number]
            kind.fill(twin, self._values(items))  # type: ignore[misc]
            table.twins[number] = kind, kind.items(twin)  # type: ignore[misc]
        return self._values(references)

    def _references(self, items: list[Any]) -> list[Any]:
        types = set(map(type, items))
        if types <= _SCALARS or (types == {int} and min(items) > -_LARGE and max(items) < _LARGE):
            return items
        return [self._reference(item) for item in items]

    def _reference(self, value: Any, is_numbered: bool = False) -> object:
        cls = type(value)
        if (cls in _SCALARS and not is_numbered) or (cls is int and -_LARGE < value < _LARGE):
            return value
        if number := self.table.numbers.get(id(value)):
            return [number]
        if issubclass(cls, type):
            return ["class", self._class_number(value)]
        if kind := kind_of(cls):
            return self._add(value, [kind.name], kind)
        module, names = _CONSTANTS.get(cls.__name__, ("", ()))
        for name in names:
            if getattr(sys.modules.get(module), name, None) is value:
                return ["constant", name]
        if (other := self._peer.substitute(value)) is not value:
            return self._reference(other)
        if name_there := self._peer.name_of(value):
            return self._add(value, ["named", *name_there], None)
        return self._lend(value)

    def _lend(self, value: object) -> list[int]:
        cls = self._peer.class_shown(value)
        node: list[object] = ["proxy", self._class_number(cls)]
        if issubclass(cls, BaseException):
            node += self._references(self._peer.parts_of_error(value))  # type: ignore[arg-type]
        reference = self._add(value, node, base_kind_of(cls))
        self.table.lent.add(reference[0])
        return reference

    def _add(self, value: object, node: list[object], kind: Kind | None) -> list[int]:
        parts = self._references(list(kind.parts(value))) if kind else ()
        self.table.add(number := self.table.new_number(), value)
        self._nodes.append([number, *node, *parts])
        if kind and kind.items:
            self.table.twins[number] = kind, []
            self._unfilled.append(number)
        return [number]

    def _class_number(self, cls: type) -> int:
        if is_mirror(cls):
            return description_of(cls).number
        if not (number := self._class_numbers.get(id(cls))):
            bases = [self._class_number(base) for base in cls.__bases__]
            number = self._class_numbers[id(cls)] = self.table.new_number()
            self._own_classes[number] = cls
            kind = kind_of(cls)
            is_plain = cls is object or (kind and kind.is_base)
            members = {} if is_plain else self._peer.members_shown(cls)
            names = str(cls.__module__), cls.__qualname__
            is_iterable = hasattr(type(cls), "__iter__")
            self._nodes.append([number, "class", *names, bases, members, is_iterable])
        return number

    def _values(self, references: list[Any]) -> list[Any]:
        if list not in (types := set(map(type, references))) and dict not in types:
            return references
        return [self._value(*each) if type(each) in (list, dict) else each for each in references]

    def _value(self, first: Any, second: Any = None) -> object:
        if first == "class":
            if self.table.is_own(second):
                return self._peer.own_class(self._own_classes[second])
            real = self._descriptions[second].real
            return real if real and self._peer.may_hold(real) else self._descriptions[second].mirror
        if first == "constant":
            return getattr(import_module(_MODULE_OF_CONSTANT[second]), second)
        return self.table.objects[first]

    def _build(self, number: int, form: str, fields: list[Any]) -> object:
        if form == "named":
            return self._peer.named(*fields)
        if form == "proxy":
            cls, parts = self._base(fields[0]), self._values(fields[1:])
            if issubclass(cls, BaseException):
                return _error(cls, *parts)
            cls = self._descriptions[fields[0]].mirror
            if not (kind := base_kind_of(cls)):
                return object.__new__(cls)
        else:
            cls, kind, parts = plain_class(form), KINDS[form], self._values(fields)
        value = kind.build(cls, *parts)
        if kind.items:
            self.table.twins[number] = kind, []
        return value

    def _learn_class(
        self,
        number: int,
        module: str,
        name: str,
        bases: list[int],
        members: dict[str, bool],
        is_iterable: bool,
    ) -> None:
        description = Description(self._peer, number, self._peer.real_class(module, name))
        self._descriptions[number] = description
        known = [self._base(base) for base in bases]
        if (real := description.real) and _is_plain_base(real):
            known, members = [real], {}
        description.mirror = make_mirror(description, (module, name), known, members, is_iterable)

    def _base(self, number: int) -> type:
        real = self._descriptions[number].real
        return real if real and _is_plain_base(real) else self._descriptions[number].mirror


def _is_plain_base(cls: type) -> bool:
    kind = kind_of(cls)
    return cls is object or issubclass(cls, BaseException) or bool(kind and kind.is_base)


def _error(cls: Any, attributes: tuple[tuple[str, object], ...], *arguments: object) -> object:
    """An exception of the standard library is a copy, and any other a proxy that can be raised."""
    built_in = next(b for b in cls.__mro__ if not is_mirror(b) and b.__module__ == "builtins")
    error = built_in.__new__(cls, *arguments)
    try:
        built_in.__init__(error, *arguments)
    except TypeError:  # Such as a UnicodeError's, which takes only certain arguments.
        BaseException.__init__(error, *arguments)
    for name, value in attributes:
        if name == "__cause__" or not (is_mirror(cls) or name.startswith("_")):
            setattr(error, name, value)
    return error
