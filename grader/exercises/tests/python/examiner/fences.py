"""Keeps the hand-in from using the tests' own code against them.

A test may wrap the real `open` and pass it on, or evaluate what an object's `repr` has returned.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from dis import get_instructions
from hashlib import sha256
from types import CodeType, FrameType
from typing import Any, NoReturn

from ..wire.folders import WORK, Folders, is_writing
from ..wire.proxies import is_remote
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import kind_of
from .permits import Permits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..wire.folders import Change

_IMPORTABLE = (".py", ".pyw", ".pyc", ".pyd", ".so", "__pycache__/")
_READING_ANNOTATIONS = ("typing", "inspect", "annotationlib")
_EVENTS = frozenset(["open", "compile", "exec", "pickle.find_class"])


class Fences:
    def __init__(
        self,
        folders: Folders,
        permits: Permits,
        job: Mapping[str, Any],
        results: Callable[[], Iterable[object]],
        refuse: Callable[[str], NoReturn],
    ) -> None:
        """`results` gives what the hand-in has lately returned."""
        self._folders, self._permits, self._refuse = folders, permits, refuse
        self._own = {name for name in folders.names() if not name.endswith("/")}
        self._private = self._own - {WORK + path for path in job["shared"]}
        self._sources = {WORK + path for path in job["modules"].values()}
        """The hand-in's, which lie here if the tests may want to read them."""
        self._results = results
        self._has_read_sources = self._is_tainted = False
        self.callbacks = 0
        """How many of the guest's requests are being served."""

    def accepted(self, changes: Iterable[Change]) -> list[Change]:
        """Of the guest's changes to files."""
        return [(name, content) for name, content in changes if self._may_change(name)]

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if is_writing(event, arguments):
            self._folders.is_watching = True
        if event not in _EVENTS:
            return
        if event == "exec":
            self._check_code(arguments[0], sys._getframe(2))
        elif event == "pickle.find_class":
            if not self._permits.allow("unpickle {}.{}".format(*arguments)):
                self._refuse("it unpickles a class that the model's data does not name")
        elif event == "compile":
            text = arguments[0] if isinstance(arguments[0], bytes) else b""
            returned = (each for each in self._results() if type(each) is str and len(each) > 1)
            self._is_tainted = any(each.encode(errors="replace") in text for each in returned)
        elif name := self._folders.name_of(arguments[0]):
            self._has_read_sources |= name in self._sources
            is_closed = name in self._private or _is_importable(name)
            is_closed = is_closed or (name in self._own and is_writing(event, arguments))
            if self.callbacks and is_closed and not self._permits.allow(f"open {name}"):
                raise PermissionError(13, "Permission denied", arguments[0])

    def _may_change(self, name: str) -> bool:
        if _is_importable(name):
            return False
        return name not in self._own or self._permits.allow(f"change {name}")

    def _check_code(self, code: CodeType, caller: FrameType) -> None:
        if caller.f_globals.get("__name__") == "doctest":
            self._refuse("doctest would run the hand-in's docstrings among the tests")
        if self._folders.name_of(code.co_filename) in self._sources:
            self._refuse("it runs the hand-in's file among the tests, and should import it")
        if caller.f_globals.get("__name__") in _READING_ANNOTATIONS and not _is_annotation(code):
            self._refuse("an annotation would run as code among the tests")
        if not caller.f_code.co_filename.startswith(self._folders.roots[WORK]):
            return
        names = {**caller.f_builtins, **caller.f_globals, **caller.f_locals}
        is_flat = not any(isinstance(each, CodeType) for each in code.co_consts)
        if is_flat and all(_is_constructor(names.get(name)) for name in code.co_names):
            return
        is_own = not (self._permits.is_survey and (self._is_tainted or self._has_read_sources))
        if not (is_own and self._permits.allow(f"run {_fingerprint(code)}")):
            self._refuse("it would run text that came from the hand-in among the tests")


def _is_importable(name: str) -> bool:
    return name.startswith(WORK) and (name.endswith(_IMPORTABLE) or "/__pycache__/" in name)


def _is_annotation(code: CodeType) -> bool:
    """It only looks up public names, and calls nothing."""
    has_call = any(each.opname.startswith(("CALL", "MAKE_")) for each in get_instructions(code))
    return not (has_call or any(name.startswith("_") for name in code.co_names))


def _is_constructor(value: object) -> bool:
    return is_remote(value) or (type(value) is type and kind_of(value) is not None)


def _fingerprint(code: CodeType) -> str:
    constants = [_fingerprint(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return sha256(ascii((code.co_code, code.co_names, constants)).encode()).hexdigest()[:32]
