"""Keeps a hand-in from trying itself out on import, which would leave state behind.

A call of an entry point is stopped by the guard at its beginning, in any thread and however often
the hand-in catches that. A trial run that starts elsewhere shows only once it uses the library's
test methods. Its statement then gets a guard too, and the hand-in is loaded again.
"""

from __future__ import annotations

import builtins
import sys
from _thread import get_ident

from .rewriting import GUARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from threading import Thread
    from types import FrameType
    from typing import Any

_IS_FUNCTION = 0x01
_SECONDS_FOR_THREADS = 0.1


class TrialRun(BaseException):
    """Unwinds the top-level statement that has started a trial run."""


class TrialRuns:
    """A context manager, to be held while the hand-in loads."""

    def __init__(
        self, test_methods: Sequence[tuple[type, str]], path_of: Callable[[FrameType], str]
    ) -> None:
        self._test_methods = [(owner, name, getattr(owner, name)) for owner, name in test_methods]
        self._path_of = path_of
        self._loader: int | None = None
        self._earlier: set[Thread] = set()
        self._left_running: set[Thread] = set()
        self.first: tuple[str, int] | None = None
        """Path and line of the first trial run of this load."""
        self.statements: set[tuple[str, int]] = set()
        """Those that need a guard of their own."""
        vars(builtins)[GUARD] = self._is_trial

    def __enter__(self) -> None:
        self._loader, self._earlier, self.first = get_ident(), _threads(), None
        for owner, name, method in self._test_methods:
            setattr(owner, name, self._watched(method))

    def __exit__(self, *error: object) -> None:
        try:
            # A thread that only held a trial run ends at once, before the graded run begins.
            started = [thread for thread in _threads() - self._earlier if not thread.daemon]
            for thread in filter(lambda thread: thread.is_alive(), started):
                thread.join(_SECONDS_FOR_THREADS / len(started))
        finally:
            self._left_running = (self._left_running & _threads()) | (_threads() - self._earlier)
            self._loader = None
            for owner, name, method in self._test_methods:
                setattr(owner, name, method)

    def _is_trial(self) -> bool:
        """Raises where that unwinds a top-level statement. In a class's body it would undo the
        class, and in a thread it would leave others waiting for a result."""
        if self._loader is None:
            return bool(self._left_running) and _current_thread() in self._left_running
        if start := self._start():
            self.first = self.first or (self._path_of(start), start.f_lineno)
            if get_ident() == self._loader and start.f_code.co_name == "<module>":
                raise TrialRun
        return True

    def _watched(self, method: Callable[..., object]) -> Callable[..., object]:
        def watched(*arguments: Any, **keywords: Any) -> object:
            if self._loader is not None and (start := self._start()):
                self.statements.add((self._path_of(start), start.f_lineno))
                self._is_trial()
            return method(*arguments, **keywords)

        return watched

    def _start(self) -> FrameType | None:
        """The hand-in's innermost module or class body here, else its outermost function."""
        frame: FrameType | None = sys._getframe()
        start = None
        while frame is not None:
            if self._path_of(frame):
                start = frame
                if not frame.f_code.co_flags & _IS_FUNCTION:
                    break
            frame = frame.f_back
        return start


def _threads() -> set[Thread]:
    threading = sys.modules.get("threading")
    others = threading.enumerate() if threading else ()
    return {thread for thread in others if thread.ident != get_ident()}


def _current_thread() -> object:
    return sys.modules["threading"].current_thread()
