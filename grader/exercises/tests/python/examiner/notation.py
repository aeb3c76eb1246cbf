"""Writes down what the tests ask of the hand-in, as a student would type it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..wire.proxies import is_mirror, is_remote
from ..wire.table import Table
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import kind_of

MAX_CALL = 300
_KEPT_CALLS = 12
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
_SIGNS = "eq == ne != lt < le <= gt > ge >= add + sub - mul * matmul @ truediv / floordiv // mod % \
pow ** lshift << rshift >> and & or | xor ^"
_INFIX = dict(zip(_SIGNS.split()[::2], _SIGNS.split()[1::2], strict=True))
_FORMS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _INFIX.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _INFIX.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _INFIX.items()},
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
    "__neg__": "-{0}",
    "__invert__": "~{0}",
}


class Call(NamedTuple):
    text: str
    result: object
    """What it returned or raised."""
    is_action: bool
    """A call or an assignment, unlike a look at an attribute or a comparison."""


class Notation:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._labels: dict[int, str] = {}
        """For each proxy's number, the expression that first gave it."""
        self.calls: deque[Call] = deque(maxlen=_KEPT_CALLS)
        self.running = ""

    def text_of(self, operation: str, values: Sequence[Any]) -> str:
        first = self.show(values[0])
        if operation == "getattr":
            return f"{first}.{values[1]}" if first else values[1]
        if operation == "member":
            return f"{self.show(values[2])}.{values[1]}"
        if operation == "setattr":
            return f"{first}.{values[1]} = {self.show(values[2])}".lstrip(".")
        if operation == "call":
            return f"{first}({self._arguments(*values[1:])})"
        if operation != "special":
            return f"{operation}({self._arguments((), *values)})"
        if form := _FORMS.get(values[2]):
            return form.format(first, *map(self.show, values[4:]), "", "")
        if values[2] == "__call__":
            return f"{first}({self._arguments(*values[3:])})"
        return f"{values[2].strip('_')}({self._arguments(values[3], values[0], *values[4:])})"

    def note(self, text: str, result: object, is_action: bool) -> None:
        text = (
            text if len(text) <= MAX_CALL else f"{text[: MAX_CALL // 2]}…{text[-MAX_CALL // 2 :]}"
        )
        is_proxy = is_remote(result)
        if is_proxy:
            self.label(result, text)
        if is_action or not (is_proxy and callable(result)):
            self.calls.append(Call(text, result, is_action))

    def label(self, proxy: object, text: str) -> None:
        labels, objects = self._labels, self._table.objects
        if len(labels) > 2 * len(objects) + 100:
            self._labels = labels = {n: label for n, label in labels.items() if n in objects}
        labels.setdefault(self._table.numbers.get(id(proxy), 0), text)

    def results(self) -> list[object]:
        return [call.result for call in self.calls]

    def relabel(self, proxy: object, text: str) -> None:
        self._labels[self._table.numbers[id(proxy)]] = text

    def show(self, value: object) -> str:
        """Short, and without running any code of the hand-in or the tests."""
        if type(value) not in BRACKETS:
            return self._atom(value)
        text = ""
        for piece in self._pieces(value):
            if len(text := text + piece) > MAX_CALL:
                return f"{text[:MAX_CALL]}…"
        return text

    def _arguments(self, keywords: Sequence[str], *values: object) -> str:
        names = [""] * (len(values) - len(keywords)) + [f"{name}=" for name in keywords]
        return ", ".join([n + self.show(v) for n, v in zip(names[:MAX_CALL], values, strict=False)])

    def _pieces(self, value: Any) -> Iterator[str]:
        if not (brackets := BRACKETS.get(type(value))) or not value:
            yield self._atom(value)
            return
        yield brackets[0]
        for index, item in enumerate(value.items() if type(value) is dict else value):
            yield ", " * bool(index)
            if type(value) is dict:
                yield from (*self._pieces(item[0]), ": ")
                item = item[1]
            yield from self._pieces(item)
        yield "," * (type(value) is tuple and len(value) == 1) + brackets[1]

    def _atom(self, value: Any) -> str:
        cls = type(value)
        if cls in (str, bytes):
            return repr(value[:MAX_CALL]) + "…" * (len(value) > MAX_CALL)
        if cls is int:
            return repr(value) if value.bit_length() < 3 * MAX_CALL else "…"
        if value is None or cls in (float, bool) or cls in BRACKETS:
            return repr(value)
        if is_mirror(value) or issubclass(cls, type):
            return str(value.__name__)
        if is_remote(value):
            return self._labels.get(self._table.numbers.get(id(value), -1), f"<{cls.__name__}>")
        kind = kind_of(cls)
        if (
            kind
            and not kind.items
            and kind.name.partition(".")[0] not in ("builtins", "collections")
        ):
            return repr(value)[:MAX_CALL]
        if cls in (range, complex):
            return repr(value)
        is_named = cls.__name__.endswith(("function", "_method", "method_descriptor"))
        return str(value.__name__) if is_named else f"<{cls.__name__}>"
