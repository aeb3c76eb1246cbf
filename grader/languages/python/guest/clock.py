"""Lets a hand-in's pauses pass at once, and moves the clocks that it reads ahead by as much.

Only the thread that does the work skips its pauses. One that waits for it, or watches over it,
sleeps as it would at home. So does a pause that is too long to be an animation's. A loop that
pauses for ever thus ends at one of the time limits, which the referee keeps by its own clock.
"""

from __future__ import annotations

import time
from _thread import _count, get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

LONGEST_PAUSE = 20
"""In seconds. Clock.java has the same."""
real_sleep = time.sleep


class Clock:
    def __init__(self) -> None:
        self.worker = 0
        """The thread that last did some of the graded work."""
        self._skipped = 0.0
        self._starter = self._thread_count = 0
        self._replaced: dict[tuple[object, str], object] = {}

    def begin_run(self) -> None:
        self._starter, self._thread_count, self.worker = get_ident(), _count(), 0

    def install(self, sources: Iterable[str]) -> None:
        """Modules that take time to import are changed only if a source names them."""
        self.remove()
        self._replace(time, "sleep", self._sleep)
        for name in ("time", "monotonic", "perf_counter"):
            self._replace(time, name, lambda read: lambda: read() + self._skipped)
            self._replace(
                time, f"{name}_ns", lambda read: lambda: read() + int(self._skipped * 1e9)
            )
        text = "".join(sources)
        if "datetime" in text:
            self._replace(__import__("datetime"), "datetime", _following_time)
        if "Event" in text:
            self._replace(__import__("threading").Event, "wait", self._wait)
        if "asyncio" in text:
            self._replace(__import__("selectors").DefaultSelector, "select", self._wait)

    def remove(self) -> None:
        for (owner, name), original in self._replaced.items():
            setattr(owner, name, original)
        self._replaced.clear()
        self._starter = self.worker = 0

    def _replace(self, owner: object, name: str, wrap: Callable[[Any], object]) -> None:
        self._replaced[owner, name] = original = getattr(owner, name)
        setattr(owner, name, wrap(original))

    def _sleep(self, sleep: Callable[[float], None]) -> Callable[[float], None]:
        def skipping(seconds: float, /) -> None:
            if not ((get_ident() == self.worker or self._is_alone()) and self._skip(seconds)):
                sleep(seconds)

        return skipping

    def _wait(self, wait: Callable[[Any, float | None], object]) -> Callable[..., object]:
        """With no other thread to end it, a wait with a time-out is a pause."""

        def skipping(waiter: object, timeout: float | None = None) -> object:
            if timeout and self._is_alone() and ((ready := wait(waiter, 0)) or self._skip(timeout)):
                return ready
            return wait(waiter, timeout)

        return skipping

    def _is_alone(self) -> bool:
        return get_ident() == self._starter and _count() <= self._thread_count

    def _skip(self, seconds: float) -> bool:
        if is_pause := isinstance(seconds, int | float) and 0 < seconds < LONGEST_PAUSE:
            self._skipped += seconds
        return is_pause


def _following_time(real: Any) -> type:
    """datetime.now() asks the system directly, and the built-in class cannot be changed."""

    class Alike(type):
        def __instancecheck__(cls, value: object) -> bool:
            return type.__instancecheck__(real if cls is following else cls, value)

    now = classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz))
    following = Alike("datetime", (real,), {"now": now, "__module__": "datetime", "__slots__": ()})
    return following


CLOCK = Clock()
