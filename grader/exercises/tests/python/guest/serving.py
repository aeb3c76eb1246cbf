"""The hand-in's end of the conversation. It does whatever the tests ask."""

from __future__ import annotations

import os
import sys
import warnings
from importlib import import_module
from os import _exit, chdir
from types import ModuleType, new_class

from grader.languages.python.guest import files, link, runtime, stacks

from ..wire.folders import Folders, is_writing
from ..wire.peer import OPERATIONS, Peer, to_json
from ..wire.proxies import is_mirror
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import STANDARD_MODULES, remember_plain_classes
from .hand_in import HandIn, public_part
from .printing import Printing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from ..wire.peer import Notes

MAX_TEXT = 1000
_MAX_WARNINGS = 100
_RESERVE = 2 << 20
_SEED = 1
_ABSENT = object()


class Serving(Peer):
    def __init__(self, line: link.Link, hand_in: HandIn, folders: Folders, is_model: bool) -> None:
        super().__init__(parity=0)
        self._line, self._hand_in, self._folders = line, hand_in, folders
        self.printing = Printing()
        self.is_busy, self.ticks = False, 0
        self._opened: list[str] | None = [] if is_model else None
        self._warnings: list[tuple[str, str]] = []
        self._originals: dict[tuple[str, str, str], object] = {}
        self._reserve = bytes(_RESERVE)  # Room to report a MemoryError in.
        self._operations: dict[str, Callable[..., object]] = OPERATIONS | {
            "import": hand_in.load,
            "run": hand_in.run,
            "getattr": _attribute,
            "subclass": _subclass,
            "patch": self._patch,
        }
        warnings.showwarning = self._note_warning
        sys.addaudithook(self._audit)

    def serve_for_ever(self) -> NoReturn:
        self.turn.acquire()
        while True:
            # The arguments outlive the answer, so a list that is passed again need not cross again.
            operation, values, notes = self.receive()
            self.is_busy = True
            self.serve(operation, values, notes, is_outermost=True)
            self.is_busy = False

    def carry_out(self, operation: str, values: list[Any]) -> object:
        return self._operations[operation](*values)

    def real_class(self, module: str, name: str) -> type | None:
        try:
            found = self.named(module, name)
        except (ImportError, AttributeError):
            return None
        return found if isinstance(found, type) and not is_mirror(found) else None

    def named(self, module: str, name: str) -> object:
        if module.partition(".")[0] not in STANDARD_MODULES or module.startswith("unittest"):
            raise ImportError(module)
        found: object = import_module(module)
        for part in filter(None, name.split(".")):
            found = getattr(found, part)
        return found

    def parts_of_error(self, error: BaseException) -> list[object]:
        attributes, *arguments = super().parts_of_error(error)
        cause = error.__cause__
        if cause is not None and cause is not error:
            attributes += (("__cause__", cause),)  # type: ignore[operator]
        return [attributes, *arguments]

    def notes_on(self, error: BaseException) -> Notes:
        if isinstance(error, MemoryError):
            self._reserve = b""
        cause = self._hand_in.cause_of(error)
        trace = stacks.trace_of(cause)
        if isinstance(cause, SyntaxError) and cause.filename:
            trace.insert(0, (cause.filename.removeprefix(files.root), cause.lineno or 0, ""))
        if cause is error:
            error.__traceback__ = None  # Its frames would keep their memory.
        return {"error": [type(cause).__name__, _text_of(cause), trace]}

    def notes_to_send(self) -> Notes:
        notes: Notes = {}
        if printed := self.printing.take():
            notes["printed"] = printed
        if changes := self._folders.changes():
            notes["files"] = changes
        if self._warnings:
            notes["warnings"], self._warnings = self._warnings, []
        if self._opened:
            notes["opened"], self._opened = self._opened, []
        return notes

    def take_notes(self, operation: str, values: list[Any], notes: Notes) -> None:
        if not notes:
            return
        if "begin" in notes:
            self.ticks = 0
            self.printing.renew()
            runtime.reseed(_SEED)
            warnings.simplefilter("always")
            warnings.simplefilter("ignore", ResourceWarning)
        if "files" in notes:
            self._folders.apply(notes["files"])
        if "folder" in notes:
            chdir(notes["folder"])
        if "random" in notes:
            version, state, gauss = notes["random"]
            vars(import_module("random"))["_inst"].setstate((version, tuple(state), gauss))
        if "recursion" in notes:
            sys.setrecursionlimit(notes["recursion"] + self.own_frames)
        for name, value in notes.get("environment", {}).items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

    def give_up(self, error: Exception) -> NoReturn:
        self._reserve = b""
        self.write(to_json({"error": [type(error).__name__, _text_of(error)]}))
        _exit(0)

    def write(self, line: str) -> None:
        self._line.send(line)

    def read(self) -> str:
        return self._line.receive_line()

    def _patch(self, module: str, inner: str, name: str, state: str, value: object) -> None:
        """`state` is `set`, `deleted` or `restored`."""
        owner, key = self.named(module, inner), (module, inner, name)
        remember_plain_classes()
        original = self._originals.setdefault(key, vars(owner).get(name, _ABSENT))
        value = {"set": value, "deleted": _ABSENT, "restored": original}[state]
        if value is not _ABSENT:
            setattr(owner, name, value)
        elif name in vars(owner):
            delattr(owner, name)

    def _note_warning(self, message: object, category: type, *place: Any, **more: Any) -> None:
        if len(self._warnings) < _MAX_WARNINGS:
            built_in = next(each for each in category.__mro__ if each.__module__ == "builtins")
            self._warnings.append((built_in.__name__, str(message)[:MAX_TEXT]))

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if is_writing(event, arguments):
            self._folders.is_watching = True
        if event == "open" and self._opened is not None:
            self._opened.append(self._folders.name_of(arguments[0]))


def _attribute(owner: object, name: str) -> object:
    if name == "__dict__" and type(owner) is ModuleType:
        return public_part(vars(owner))
    return getattr(owner, name)


def _subclass(name: str, bases: tuple[type, ...], members: dict[str, object]) -> type:
    if any(map(is_mirror, bases)):
        raise TypeError(f"{name} has bases both from the hand-in and from the tests")
    return new_class(name, bases, {}, lambda namespace: namespace.update(members))


def _text_of(error: BaseException) -> str:
    try:
        return str(error)[:MAX_TEXT]
    except BaseException:  # Its __str__ is student code.
        return ""
