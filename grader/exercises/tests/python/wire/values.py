"""The types that cross by value: how each is taken apart, and put together again.

Only methods of the plain type are used, so that a subclass cannot sway what is read or written.
"""

from __future__ import annotations

import sys
from binascii import a2b_base64, b2a_base64
from collections import OrderedDict, defaultdict, deque
from functools import cache
from gc import get_referents
from importlib import import_module
from itertools import chain
from operator import attrgetter
from types import MappingProxyType

from .unpatched import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

STANDARD_MODULES = set(sys.stdlib_module_names)
"""Each side takes out those whose name a module of the hand-in has."""


class Kind:
    """`build(cls, *parts(value))` makes a copy. A container's is empty, until `fill` is called."""

    def __init__(
        self,
        parts: Callable[[Any], Iterable[Any]],
        build: Callable[..., Any],
        *,
        is_base: bool = True,
        items: Callable[[Any], list[Any]] | None = None,
        fill: Callable[[Any, list[Any]], object] | None = None,
    ) -> None:
        self.parts, self.build, self.items, self.fill = parts, build, items, fill
        self.is_base = is_base
        """Whether an instance of a subclass brings its plain value along with its handle."""
        self.name = ""


def _by_new(plain: Any, parts: Callable[[Any], Iterable[Any]] | None = None) -> Kind:
    return Kind(parts or plain.__getnewargs__, plain.__new__)


def _by_call(parts: Callable[[Any], Iterable[Any]]) -> Kind:
    return Kind(parts, lambda cls, *parts: cls(*parts), is_base=False)


def _date_like(name: str, fields: str) -> Kind:
    def build(cls: type, *parts: Any) -> object:
        keywords = dict(zip(fields.split(), parts, strict=True))
        return plain_class(f"datetime.{name}").__new__(cls, **keywords)

    def parts(value: Any) -> list[object]:
        return [
            _zone(value) if each == "tzinfo" else getattr(value, each) for each in fields.split()
        ]

    return Kind(parts, build)


def _zone(moment: Any) -> object:
    """A time zone of a class of one's own crosses as its offset at that moment."""
    if (offset := moment.utcoffset()) is None:
        return None
    return (
        moment.tzinfo if kind_of(type(moment.tzinfo)) else plain_class("datetime.timezone")(offset)
    )


def _container(plain: Any, extend: Any, setting: str = "") -> Kind:
    """`setting` names what its constructor is told beside the items."""

    def build(cls: type, *parts: Any) -> object:
        made = plain.__new__(cls)
        plain.__init__(made, *([(), *parts] if plain is deque else parts))
        return made

    def items(value: Any) -> list[Any]:
        if issubclass(plain, dict):
            return list(chain.from_iterable(plain.items(value)))
        return list(plain.__iter__(value))

    def fill(value: Any, new: list[Any]) -> None:
        plain.clear(value)
        extend(value, zip(new[::2], new[1::2], strict=True) if issubclass(plain, dict) else new)

    def parts(value: Any) -> list[Any]:
        return [getattr(plain, setting).__get__(value)] if setting else []

    return Kind(parts, build, items=list.copy if plain is list else items, fill=fill)


def _extend_in_order(value: Any, pairs: Iterable[tuple[Any, Any]]) -> None:
    for key, item in pairs:
        OrderedDict.__setitem__(value, key, item)


def _fill_array(value: Any, new: list[Any]) -> None:
    value[:] = type(value)(value.typecode, new)


def _view(make: Callable[[Any], object]) -> Kind:
    """The mapping behind it crosses, so that the view stays alive."""
    return Kind(get_referents, lambda _, mapping: make(mapping), is_base=False)


def _wrapping(cls: type, data: object) -> object:
    wrapper: Any = object.__new__(cls)
    wrapper.data = data
    return wrapper


_TIME = "hour minute second microsecond tzinfo fold"
_PATH = ("PosixPath", "WindowsPath", "PurePosixPath", "PureWindowsPath")
KINDS = {
    "builtins.int": Kind(
        lambda value: [hex(*int.__getnewargs__(value))],
        lambda cls, digits: int.__new__(cls, digits, 16),
    ),
    "builtins.bytes": Kind(
        lambda value: [b2a_base64(value, newline=False).decode()],
        lambda cls, text: bytes.__new__(cls, a2b_base64(text)),
    ),
    "builtins.float": _by_new(float),
    "builtins.complex": _by_new(complex),
    "builtins.str": _by_new(str),
    "builtins.tuple": Kind(tuple.__iter__, lambda cls, *items: tuple.__new__(cls, items)),
    "builtins.frozenset": Kind(
        frozenset.__iter__, lambda cls, *items: frozenset.__new__(cls, items)
    ),
    "builtins.range": _by_call(attrgetter("start", "stop", "step")),
    "builtins.slice": _by_call(attrgetter("start", "stop", "step")),
    "builtins.list": _container(list, list.extend),
    "builtins.set": _container(set, set.update),
    "builtins.dict": _container(dict, dict.update),
    "builtins.bytearray": _container(bytearray, bytearray.extend),
    "builtins.mappingproxy": _view(MappingProxyType),
    **{f"builtins.{o}dict_keys": _view(lambda of: of.keys()) for o in ("", "o")},
    **{f"builtins.{o}dict_values": _view(lambda of: of.values()) for o in ("", "o")},
    **{f"builtins.{o}dict_items": _view(lambda of: of.items()) for o in ("", "o")},
    "collections.deque": _container(deque, deque.extend, "maxlen"),
    "collections.OrderedDict": _container(OrderedDict, _extend_in_order),
    "collections.defaultdict": _container(defaultdict, dict.update, "default_factory"),
    "collections.Counter": _container(dict, dict.update),
    **{
        f"collections.User{name}": Kind(lambda value: [value.data], _wrapping, is_base=False)
        for name in ("List", "Dict", "String")
    },
    "collections.ChainMap": _by_call(attrgetter("maps")),
    "array.array": Kind(
        lambda value: [value.typecode],
        lambda cls, code: cls(code),
        is_base=False,
        items=list,
        fill=_fill_array,
    ),
    "datetime.date": _date_like("date", "year month day"),
    "datetime.time": _date_like("time", _TIME),
    "datetime.datetime": _date_like("datetime", f"year month day {_TIME}"),
    "datetime.timedelta": _date_like("timedelta", "days seconds microseconds"),
    "datetime.timezone": _by_call(lambda value: value.__getinitargs__()),
    "zoneinfo.ZoneInfo": _by_call(lambda value: [value.key]),
    "decimal.Decimal": _by_call(lambda value: [str(value)]),
    "fractions.Fraction": _by_call(attrgetter("numerator", "denominator")),
    "uuid.UUID": _by_call(lambda value: [value.hex]),
    "re.Pattern": Kind(
        attrgetter("pattern", "flags"),
        lambda _, *parts: import_module("re").compile(*parts),
        is_base=False,
    ),
    **{f"pathlib.{name}": _by_call(lambda value: [str(value)]) for name in _PATH},
}
for _name, _kind in KINDS.items():
    _kind.name = _name


@cache
def plain_class(name: str) -> Any:
    """The class of one of `KINDS`. None for those that no module names, such as a view's."""
    module, _, member = KINDS[name].name.partition(".")
    return getattr(import_module(module), member, None)


def kind_of(cls: type) -> Kind | None:
    """Of exactly this class. It goes by name, so that no module has to be imported to ask."""
    module = str(cls.__module__).partition(".")[0]
    return KINDS.get(f"{module}.{cls.__qualname__}") if module in STANDARD_MODULES else None


def is_standard(value: object) -> bool:
    """Whether a class or function is the standard library's, by its own account."""
    return str(getattr(value, "__module__", "")).partition(".")[0] in STANDARD_MODULES


def remember_plain_classes() -> None:
    """Before a test patches one of them."""
    for name in KINDS:
        if name.partition(".")[0] in sys.modules:
            plain_class(name)


def base_kind_of(cls: type) -> Kind | None:
    kinds = (kind_of(base) for base in cls.__mro__)
    return next((kind for kind in kinds if kind and kind.is_base), None)
