"""What the hand-in may see of the tests' objects, and which classes it may hand to the tests."""

from __future__ import annotations

import sys
import types
from collections.abc import Sequence
from copy import copy, deepcopy
from functools import partial
from typing import Any

from ..wire.peer import OPERATIONS
from ..wire.proxies import ABSTRACT_MODULES, SPECIAL, is_remote
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import STANDARD_MODULES, is_standard, kind_of

_INTERNALS = (types.FrameType, types.CodeType, types.ModuleType, types.TracebackType)
_FRAMEWORKS = ("_pytest", "pytest", "pluggy", "unittest.case", __name__.partition(".")[0])
_PUBLIC_BY_CUSTOM = {
    *("__name__", "__qualname__", "__doc__", "__module__", "__match_args__", "__members__"),
    *("__dataclass_fields__", "_field_type", "_fields", "_asdict", "_replace", "_make"),
}
# A format string can name any attribute.
_FORMATTING = ("format", "format_map", "vformat", "get_field")
# These would end or skip a test, or stop pytest.
_STEERING = ("unittest", "bdb", "doctest")
_TYPE_MODULES = ("builtins", "types", "itertools", "functools", "re", "_io", *ABSTRACT_MODULES)
_NAMELESS = {cls.__name__: cls for cls in vars(types).values() if isinstance(cls, type)}
_FUNCTIONS = (
    *(types.FunctionType, types.BuiltinFunctionType),
    *(types.MethodDescriptorType, types.WrapperDescriptorType),
)
Marks = dict[int, tuple[object, types.SimpleNamespace]]
"""The hand-in's own private attributes, such as `_visited`. The tests' objects never get them."""


def is_opaque(value: object) -> bool:
    """Such an object can be passed on and handed back, and no more."""
    cls = type(value)
    return issubclass(cls, _INTERNALS) or any(
        str(base.__module__).startswith(_FRAMEWORKS) for base in cls.__mro__
    )


def is_open(value: object) -> bool:
    """The guest has a copy of a standard exception, with all that it may know of it."""
    is_error = isinstance(value, BaseException) and is_standard(type(value))
    return not (is_error or isinstance(value, AssertionError) or is_opaque(value))


def standard_name(value: Any) -> tuple[str, str] | None:
    """The module and name of a module, class or function of the standard library."""
    if type(value) is types.ModuleType:
        module, name = value.__name__, ""
    elif type(value) in _FUNCTIONS or issubclass(type(value), type):
        module, name = str(getattr(value, "__objclass__", value).__module__), value.__qualname__
    else:
        return None
    is_usable = module.partition(".")[0] in STANDARD_MODULES and not module.startswith(_STEERING)
    return (module, name) if is_usable and loaded(module, name) is value else None


def loaded(module: str, name: str) -> object:
    """Imports nothing, and runs no `__getattr__`."""
    found = sys.modules.get(module)
    for part in filter(None, name.split(".")):
        found = getattr(found, "__dict__", {}).get(part)
    return found


def real_class(module: str, name: str) -> type | None:
    """The class that the guest names, if `isinstance` may take its word for that."""
    if module.partition(".")[0] not in STANDARD_MODULES or module.startswith(_STEERING):
        return None
    found = loaded(module, name) or (_NAMELESS.get(name) if module == "builtins" else None)
    if not issubclass(type(found), type):
        return None
    assert isinstance(found, type)
    return found if module in _TYPE_MODULES or is_harmless(found) else None


def is_harmless(real: type) -> bool:
    """Whether the tests may be made to call it. `type` or `FileIO` would do the guest's bidding."""
    is_plain = real in (object, bool, type(None)) or kind_of(real) is not None
    return is_plain or issubclass(real, BaseException) or real.__module__ == "collections.abc"


def is_of_the_tests(cls: type) -> bool:
    return not (is_standard(cls) or str(cls.__module__).startswith(_FRAMEWORKS))


def members_shown(cls: type) -> dict[str, bool]:
    return {name: each is not None for name, each in vars(cls).items() if name in SPECIAL}


def carry_out(operation: str, values: Sequence[Any], marks: Marks) -> object:
    """On an object that the tests have lent, or a class of theirs."""
    target, is_class = values[0], isinstance(values[0], type)
    if operation in ("getattr", "setattr", "delattr"):
        name = values[1]
        if operation == "getattr" and name == "__dict__" and not is_class:
            return {key: each for key, each in vars(target).items() if _is_public(target, key)}
        if _is_mark(target, name):
            own = marks.setdefault(id(target), (target, types.SimpleNamespace()))[1]
            if operation == "setattr" or name in vars(own):
                return OPERATIONS[operation](own, *values[1:])
        is_method = callable(getattr(type(target), name, None))
        is_change = operation != "getattr"
        if not _is_public(target, name) or (is_change and (is_method or name.startswith("_"))):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")
    elif operation == "special":
        name, bases = values[2], type(target).__mro__
        if is_class or name not in SPECIAL - {"__init__"}:
            raise TypeError(f"{name} of the tests' objects cannot be used")
        values = [target, bases[bases.index(values[1])], *values[2:]]
    elif operation == "dir":
        return [name for name in dir(target) if _is_public(target, name)]
    elif operation == "member" or operation not in OPERATIONS:
        raise TypeError("a class of the tests cannot be extended")
    return OPERATIONS[operation](*values)


def copied(operation: str, target: object) -> tuple[object, bool]:
    """The copy, and whether an object of the tests with private attributes has gone into it."""
    memo: dict[int, Any] = {}  # It must be ours, since it comes to hold all private parts.
    made = deepcopy(target, memo) if operation == "deepcopy" else copy(target)
    originals = memo.get(id(memo), [target] if made is not target else [])
    return made, any(map(_has_private_state, originals))


def _has_private_state(value: object) -> bool:
    if is_remote(value) or not is_of_the_tests(type(value)):
        return False
    names = (*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()))
    return any(name.startswith("_") and not name.endswith("__") for name in names)


def _is_mark(owner: object, name: object) -> bool:
    is_private = type(name) is str and name.startswith("_") and not name.endswith("__")
    return is_private and name not in _PUBLIC_BY_CUSTOM and name not in dir(owner)


def _is_public(owner: object, name: object) -> bool:
    if type(name) is not str or (name.startswith("_") and name not in _PUBLIC_BY_CUSTOM):
        return False
    cls = owner if isinstance(owner, type) else type(owner)
    if name in _FORMATTING:
        return not any(is_standard(base) and name in vars(base) for base in cls.__mro__)
    if (mock := sys.modules.get("unittest.mock")) and issubclass(cls, mock.NonCallableMock):
        # What a mock has recorded, and what it will answer, is the test's business.
        return name.startswith("_") or not (hasattr(mock.Mock, name) or name == "method_calls")
    return not issubclass(cls, partial)
