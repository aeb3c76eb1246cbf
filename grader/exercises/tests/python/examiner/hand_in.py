"""The tests' end of the conversation. Nothing that comes from the other end is trusted."""

from __future__ import annotations

import builtins
import sys
from _thread import get_ident
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Thread, current_thread
from types import ModuleType
from typing import Any, NoReturn
from warnings import warn

from grader.languages.python.guest import link

from ..wire.folders import WORK, Folders
from ..wire.peer import Peer, from_json, to_json
from ..wire.proxies import is_mirror, is_remote, own_members
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import base_kind_of, is_standard
from . import exposure
from .equality import Equality
from .fences import Fences
from .notation import Notation
from .operators import COMPARING_METHODS, OPERATORS, without_the_guest
from .permits import Permits
from .recipes import Recipes
from .recording import Recorder
from .surroundings import Surroundings
from .transcript import Transcript

Notes = dict[str, Any]
_UNNOTED = ("patch", "subclass", "dir", "delattr")
_SHOWING = ("repr", "str")
# What carrying costs the guest at most, in microseconds. On a crowded machine each message meets
# cold caches, and takes ten times as long as on an idle one.
_PER_MESSAGE, _PER_ITEM, _PER_FILE = 600, 0.15, 30


class RemoteHandIn(Peer):
    def __init__(
        self,
        line: link.Link,
        job: dict[str, Any],
        folders: Folders,
        surroundings: Surroundings,
        abort: Callable[[Notes], NoReturn],
    ) -> None:
        super().__init__(parity=1)
        self._line, self._folders, self._surroundings = line, folders, surroundings
        self._abort = abort
        self.permits = Permits(job["permits"])
        self.recipes = Recipes(self.codec.table)
        self.equality = Equality(self.permits, self.recipes, job["witnesses"])
        self.notation = Notation(self.codec.table)
        self.recorder = Recorder(self.codec.table)
        self.transcript = Transcript()
        self.fences = Fences(folders, self.permits, job, self.notation.results, self._refuse)
        self.opened: set[str] = set()
        self.sent = 0
        self.has_copied = False
        """An object with private state, such as a count of its uses, where the model did not."""
        self._notes: Notes = {}
        self._marks: exposure.Marks = {}
        self._depth, self.is_aside = 0, False
        self._main, self._helper = get_ident(), current_thread()
        self._silent = sys.stdout, sys.stderr
        pairs = ((folders.path_of(name), theirs) for name, theirs in job["places"].items())
        self._places = [tuple(to_json(p)[1:-1] for p in pair) for pair in pairs if len({*pair}) > 1]
        """Paths here and in the guest, as they stand in a message. Files come before folders."""
        sys.addaudithook(self._audit)

    def begin(self, name: str) -> None:
        """A test, or the collection."""
        self.transcript.begin()
        self.notation.calls.clear()
        self.recorder.begin()
        self.equality.begin()
        self._surroundings.seed(name)
        self._notes["begin"] = True

    def ask(self, operation: str, *values: Any) -> Any:
        if operation == "contains":
            return self._operator("__contains__", values[1], operation, values)
        if operation == "special" and values[2] in OPERATORS and len(values) > 4:
            return self._operator(values[2], values[4], operation, values)
        is_comparing = operation == "getattr" and values[1] in COMPARING_METHODS
        if is_comparing and not self.permits.allow(f".{values[1]}"):
            raise AttributeError(f"{type(values[0]).__name__!r} object has no {values[1]!r} here")
        if not self.permits.is_survey or self.is_aside:
            return self.cross(operation, *values)
        arguments = self.recipes.arguments(*values) if operation == "call" else None
        result = self.cross(operation, *values)
        if arguments is not None:
            self.equality.note_call(result, values[0], arguments)
        elif operation == "getattr":
            self.recipes.note_attribute(result, *values)
        return result

    def cross(self, operation: str, *values: Any, text: str = "") -> Any:
        """Asks the guest without further ado, and writes the request down."""
        if self.permits.is_survey and get_ident() != self._main:
            self._admit(current_thread())
        with self.turn:
            for patch in self._surroundings.patches() if operation != "patch" else ():
                self.cross("patch", *patch)
            if limit := self._surroundings.new_recursion_limit(self.own_frames):
                self._notes["recursion"] = limit
            is_noted = not (self._depth or operation in _UNNOTED)
            if is_noted and operation in _SHOWING:  # pytest shows objects too, once a test fails.
                is_noted = sys._getframe(3).f_code.co_filename.startswith(self._folders.roots[WORK])
            if is_noted:
                self.notation.running = text = text or self.notation.text_of(operation, values)
            if is_recorded := is_noted and self.permits.is_survey:
                self.recorder.begin_request(operation, values)
            self._depth += 1
            try:
                result = super().ask(operation, *values)
            except BaseException as error:
                if is_noted:
                    self.transcript.note_call(error, text, values if operation == "getattr" else ())
                raise
            finally:
                self._depth -= 1
                if is_noted:
                    self.notation.running = ""
            if is_noted:
                is_look = operation in ("getattr", "member") or (
                    operation == "special" and _is_look(values[2])
                )
                self.notation.note(text, result, not is_look)
            if is_recorded:
                self.recorder.end_request(operation, values, result)
            if self.permits.is_survey and _is_own_container(result):
                # Another program's class of that name may define `in`, and no iteration.
                self.permits.allow(f"in on {type(result).__name__}")
            return result

    def _operator(self, method: str, other: object, operation: str, values: Sequence[Any]) -> Any:
        sign, proxy, permits = OPERATORS[method], values[0], self.permits
        if is_remote(other):
            permits.allow(f"{sign} object")
        elif exposure.is_opaque(other):
            return without_the_guest(method, proxy, other)
        elif not (self.is_aside or permits.allow(sign)):
            # Where the model gave two objects, another program may give one and a plain value.
            is_its_own = any(other is result for result in self.notation.results())
            case = "object" if is_its_own else f"on {type(proxy).__name__}"
            if not permits.allow(f"{sign} {case}"):
                return without_the_guest(method, proxy, other)
        answer = self.cross(operation, *values)
        if method == "__eq__" and not self.is_aside:
            self.equality.note_answer(proxy, other, answer)
        return answer

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For requests of our own, which are no part of what the test has seen."""
        self._depth += 1
        self.is_aside, self.permits.is_in_test = True, True
        try:
            yield
        finally:
            self._depth -= 1
            self.is_aside, self.permits.is_in_test = False, False

    def _admit(self, thread: Thread) -> None:
        """One thread beside the main one may call, as it does in a test with its own time-out."""
        before, self._helper = self._helper, thread
        if before is not thread and before.ident != self._main and before.is_alive():
            self._refuse("it calls the hand-in from several threads, but calls cross one at a time")

    def _refuse(self, cause: str) -> NoReturn:
        self.transcript.fail("refused", cause)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "os.chdir":
            self._surroundings.has_moved = True
        elif event != "builtins.id":
            self.fences.audit(event, arguments)

    def carry_out(self, operation: str, values: list[Any]) -> object:
        table, target = self.codec.table, values[0]
        self.recorder.spoil()
        if isinstance(target, type) and not is_remote(target):
            is_open = exposure.is_of_the_tests(target)
        else:
            is_open = table.numbers.get(id(target)) in table.lent and exposure.is_open(target)
        if not is_open:
            lack = AttributeError if operation.endswith("attr") else TypeError
            raise lack("this object of the tests cannot be looked into")
        self.fences.callbacks += 1
        try:
            if operation not in ("copy", "deepcopy"):
                return exposure.carry_out(operation, values, self._marks)
            made, has_private_state = exposure.copied(operation, target)
            self.has_copied |= has_private_state and not self.permits.allow("copy")
            return made
        finally:
            self.fences.callbacks -= 1

    def class_shown(self, value: object) -> type:
        if not exposure.is_opaque(value):
            return type(value)
        return BaseException if issubclass(type(value), BaseException) else object

    def parts_of_error(self, error: BaseException) -> list[object]:
        """The text of a failed assertion has the expected value in it."""
        is_secret = isinstance(error, AssertionError) or exposure.is_opaque(error)
        return [()] if is_secret else super().parts_of_error(error)

    def substitute(self, value: Any) -> object:
        if type(value).__module__ == "_pytest._py.path":  # The fixture `tmpdir`.
            return Path(value)
        is_module = issubclass(type(value), ModuleType) and "remote" in ModuleType.__dir__(value)
        return ModuleType.__getattribute__(value, "remote") if is_module else value

    def own_class(self, cls: type) -> object:
        return cls if exposure.is_of_the_tests(cls) or exposure.is_harmless(cls) else _Withheld(cls)

    name_of = staticmethod(exposure.standard_name)
    members_shown = staticmethod(exposure.members_shown)
    real_class = staticmethod(exposure.real_class)
    may_hold = staticmethod(exposure.is_harmless)

    def notes_to_send(self) -> Notes:
        notes, self._notes = self._notes | self._surroundings.notes(), {}
        callbacks, self.fences.callbacks = self.fences.callbacks, 0
        if changes := self._folders.changes():
            notes["files"] = changes
        self.fences.callbacks = callbacks
        return notes

    def take_notes(self, operation: str, values: list[Any], notes: Notes) -> None:
        if type(operation) is not str or not values:
            raise ValueError(operation)
        if operation == "raise":
            self.transcript.note_error(values[-1], *notes["error"])
        if "files" in notes:
            self._folders.apply(self.fences.accepted(notes["files"]))
        if self.permits.is_survey:
            self.opened.update(notes.get("opened", ()))
        if self.is_aside:
            notes.pop("printed", None)
        if "printed" in notes:
            self.transcript.note_output("".join(notes["printed"]))

    def receive(self) -> tuple[str, list[Any], Notes]:
        """A stream or a filter of the tests may raise, which is then the test's failure."""
        operation, values, notes = super().receive()
        try:
            for stream, text in zip(
                (sys.stdout, sys.stderr), notes.get("printed", ()), strict=False
            ):
                if text and not any(stream is each for each in self._silent):
                    stream.write(text)
            for category, text in notes.get("warnings", ()):
                warn(str(text), _WARNINGS.get(category, UserWarning), stacklevel=1)
        except Exception as error:
            self.give_up(error)
        return operation, values, notes

    def give_up(self, error: BaseException) -> NoReturn:
        self._abort({"error": error})

    def write(self, line: str) -> None:
        for ours, theirs in self._places:
            line = line.replace(ours, theirs)
        table, folders = self.codec.table, self._folders
        cost = _PER_MESSAGE + _PER_ITEM * table.compared + _PER_FILE * folders.looked_at
        table.compared = folders.looked_at = 0
        self.sent += 1
        self._line.send(f"{cost:.0f} {line}")

    def read(self) -> str:
        try:
            line = self._line.receive_line()
        except BaseException as error:  # Such as the test's own alarm. The answer is still to come.
            self.give_up(error)
        if line.startswith("{"):
            self._abort(from_json(line))
        for ours, theirs in self._places:
            line = line.replace(theirs, ours)
        return line


_WARNINGS = {
    name: each
    for name, each in vars(builtins).items()
    if isinstance(each, type) and issubclass(each, Warning)
}


class _Withheld:
    """A class of the standard library that the guest names. It can be compared, and no more."""

    def __init__(self, cls: type) -> None:
        self._cls = cls

    def __eq__(self, other: object) -> bool:
        return other is self._cls

    def __hash__(self) -> int:
        return hash(self._cls)


def _is_look(method: str) -> bool:
    return OPERATORS.get(method) in ("==", "<") or method in ("__hash__", "__bool__", "__get__")


def _is_own_container(value: object) -> bool:
    cls = type(value)
    if not is_mirror(cls) or is_standard(cls):
        return False
    members = map(own_members, cls.__mro__)
    return bool(base_kind_of(cls)) or any("__iter__" in m or "__getitem__" in m for m in members)
