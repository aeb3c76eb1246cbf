"""What a hand-in's import statements give, where that is more than Python would give.

An IDE adds imports unasked, and at home they succeed. Here such an import gives a stand-in, which
fails only when it is used.
"""

from __future__ import annotations

import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import FrameType
    from typing import Any, NoReturn

    from .modules import Modules

# Some Pythons have these and some have not. No hand-in gets them, so no grade depends on that.
_OPTIONAL = """
curses dbm ensurepip idlelib readline ssl test tkinter turtle turtledemo
aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap nis
nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib annotationlib compression
msilib msvcrt winreg winsound
"""
UNAVAILABLE = frozenset(_OPTIONAL.split())
_MERE_ANNOTATIONS = ("override", "final")
_USES = """
call bool len iter contains setitem index int float str format lt le gt ge neg
add radd sub rsub mul rmul mod rmod truediv rtruediv floordiv rfloordiv and rand enter exit
"""
_Namespace = type(sys.implementation)
plain_import: Callable[..., Any] = builtins.__import__


class Absent:
    """Stands for a module or name that is not there. It can be named in a type, and no more."""

    def __init__(self, error: ImportError) -> None:
        self.__error = error

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return ()
        if name.startswith("__"):
            raise AttributeError(name)
        return (lambda function: function) if name in _MERE_ANNOTATIONS else self

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type("Absent", (), {"__new__": self._fail}),)

    def _same(self, other: object) -> Absent:
        return self

    def _fail(self, *arguments: object, **keywords: object) -> NoReturn:
        raise type(self.__error)(*self.__error.args, name=self.__error.name)

    __getitem__ = __or__ = __ror__ = _same


for _use in _USES.split():
    setattr(Absent, f"__{_use}__", Absent._fail)


def hand_in_import(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> Any:
    """In the place of `__import__`. A list as `fromlist` is the interpreter's own request."""
    modules = globals.get("__loader__") if globals else None
    if not hasattr(modules, "stray") or isinstance(fromlist, list):
        return plain_import(name, globals, locals, fromlist, level)
    return _import(modules, sys._getframe(1), name, fromlist or (), level)  # type: ignore[arg-type]


def _import(modules: Modules, frame: FrameType, name: str, names: Sequence[str], level: int) -> Any:
    def absent(error: ImportError) -> Absent:
        if modules.is_handled(frame):
            raise error
        modules.note_absent(frame, error, is_wildcard="*" in names)
        return Absent(error)

    try:
        module = _lawful(modules, frame, name, names, level)
    except ImportError as error:
        if (module := _stray(modules, name, names)) is None:
            return absent(error)
    # A name that the hand-in's own module lacks is lacking at home too.
    is_own = getattr(module, "__loader__", None) is modules
    if is_own or all(each == "*" or hasattr(module, each) for each in names):
        return module
    found = {each: getattr(module, each) for each in names if hasattr(module, each)}
    for each in (each for each in names if each not in found):
        lack = ImportError(f"cannot import name '{each}' from '{name}'", name=name)
        found[each] = getattr(absent(lack), each)
    return _Namespace(**found)


def _lawful(modules: Modules, frame: FrameType, name: str, names: Sequence[str], level: int) -> Any:
    top = "" if level else name.partition(".")[0]
    if private := modules.private_name(top):
        module = plain_import(private + name[len(top) :], None, None, names)
        return module if names else sys.modules[private]
    if top in UNAVAILABLE:
        raise ModuleNotFoundError(f"No module named '{top}'", name=top)
    name = "typing" if name == "typing_extensions" else name
    return plain_import(name, frame.f_globals, None, names, level)


def _stray(modules: Modules, name: str, names: Sequence[str]) -> Any:
    """The hand-in's own module, though not where the import says: an LMS drops the folders around
    it, and an IDE adds some to the import path."""
    *packages, last = name.split(".")
    module: Any = modules.stray(last, names)
    if module is None:
        found = {each: own for each in names if (own := modules.stray(each, ()))}
        return _Namespace(**found) if found else None
    for part in () if names else reversed([*packages, last][1:]):
        module = _Namespace(**{part: module})
    return module
