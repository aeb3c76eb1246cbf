"""What the hand-in has printed and raised during one test, and why the test fails regardless."""

from __future__ import annotations

from collections import deque
from typing import Any, NoReturn

from ..wire.unpatched import *  # noqa: F403
from .permits import Unfit

MAX_TEXT = 1000
KEPT_OUTPUT = 4000
"""Characters, at each end."""
_MAX_FRAMES = 40
_KEPT_ERRORS = 20


class Transcript:
    def __init__(self) -> None:
        self._errors: deque[tuple[BaseException, dict[str, Any]]] = deque(maxlen=_KEPT_ERRORS)
        """They outlive a test, since pytest raises that of a wide fixture again."""
        self.begin()

    def begin(self) -> None:
        self._head = self._tail = ""
        self._length = 0
        self.flaw: tuple[str, str] | None = None
        """`missing` or `refused`, and the name or cause."""

    def fail(self, flaw: str, detail: str) -> NoReturn:
        self.flaw = self.flaw or (flaw, detail[:MAX_TEXT])
        raise Unfit(detail)

    def note_output(self, text: str) -> None:
        room = KEPT_OUTPUT - len(self._head)
        self._head += text[:room]
        self._tail = (self._tail + text[room:][-KEPT_OUTPUT:])[-KEPT_OUTPUT:]
        self._length += len(text)

    @property
    def output(self) -> str:
        return self._head + "\n[…]\n" * (self._length > 2 * KEPT_OUTPUT) + self._tail

    def note_error(self, error: object, kind: object, text: object, trace: Any) -> None:
        """Raises TypeError or ValueError if the guest's account has another form."""
        if not issubclass(type(error), BaseException):
            raise TypeError("only exceptions can be raised")
        account = {"kind": str(kind)[:100], "text": str(text)[:MAX_TEXT], "trace": frames(trace)}
        if earlier := self.account_of(error):  # It has passed through a callback.
            earlier["trace"] = (earlier["trace"] + account["trace"])[:_MAX_FRAMES]
        else:
            self._errors.append((error, account))  # type: ignore[arg-type]

    def note_call(self, error: BaseException, call: str, looked_for: tuple[Any, ...]) -> None:
        """`looked_for` is an owner and a name, if the call was for an attribute."""
        if account := self.account_of(error):
            account["call"] = call
            if looked_for and account["kind"] == "AttributeError" and not account["trace"]:
                account["missing"] = looked_for

    def account_of(self, error: object) -> dict[str, Any] | None:
        """None if it did not come from the hand-in."""
        return next((account for each, account in self._errors if each is error), None)


def frames(trace: Any) -> list[dict[str, object]]:
    return [
        {
            "path": str(path)[:MAX_TEXT],
            "line": min(max(int(line), 0), 10**8),
            "function": str(name)[:100],
        }
        for path, line, name in trace[:_MAX_FRAMES]
    ]
