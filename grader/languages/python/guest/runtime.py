"""Makes the interpreter behave the same on every case and every machine."""

from __future__ import annotations

import _thread
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_CORES = 2
_LOCKS = "Lock RLock Condition Semaphore BoundedSemaphore Event Barrier"
_set_recursion_limit = sys.setrecursionlimit


def limit_memory(megabytes: int) -> None:
    """The sandboxes enforce a limit too. This one makes it a MemoryError under all of them."""
    if sys.platform == "linux":
        import resource

        limit = megabytes << 20
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY or limit <= hard:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def prepare_for(sources: Iterable[str]) -> None:
    """Modules that take time to import are changed only if a source names them."""
    text = "\n".join(sources)
    if "random" in text:
        tame_random()
    if "signal" in text:
        _ignore_signal_handlers()
    if "setrlimit" in text:
        _ignore_resource_limits()
    if "multiprocessing" in text or "ProcessPool" in text:
        _run_pools_on_threads()


def _ignore_signal_handlers() -> None:
    """The hand-in runs off the main thread, where setting a handler is an error."""
    import signal

    vars(signal).update(signal=lambda number, handler: signal.SIG_DFL, alarm=lambda seconds: 0)


def cap_thread_stacks(megabytes: int) -> None:
    """Beginners ask for huge stacks, to recurse. They would only count towards the memory limit."""
    stack_size = _thread.stack_size
    stack_size(2 << 20)

    def at_most(size: int = 0, /) -> int:
        return stack_size(min(size, megabytes << 20))

    for module in filter(None, [_thread, sys.modules.get("threading")]):
        vars(module)["stack_size"] = at_most


def _ignore_resource_limits() -> None:
    """Raising the stack's limit works at home. Here it is an error, and the stack is large."""
    if sys.platform != "win32":
        import resource

        vars(resource)["setrlimit"] = lambda kind, limits: None


def _run_pools_on_threads() -> None:
    """A hand-in is one process, with no shared memory for the locks of multiprocessing."""
    import concurrent.futures
    import multiprocessing.pool
    import threading

    stand_ins = {name: getattr(threading, name) for name in _LOCKS.split()}
    stand_ins["Pool"] = multiprocessing.pool.ThreadPool
    for name, stand_in in stand_ins.items():
        setattr(multiprocessing.context.BaseContext, name, staticmethod(stand_in))
    vars(multiprocessing).update(stand_ins)
    vars(concurrent.futures)["ProcessPoolExecutor"] = concurrent.futures.ThreadPoolExecutor
    # A pool takes a thread per core, which on a large machine would pass the limit on threads.
    vars(os).update(cpu_count=lambda: _CORES, process_cpu_count=lambda: _CORES)


def remember_generated_code() -> None:
    """Each run defines the dataclasses anew, but their methods need compiling only once."""
    import dataclasses
    from functools import lru_cache

    compiled = lru_cache(lambda text: compile(text, "<string>", "exec", dont_inherit=True))
    vars(dataclasses)["exec"] = lambda text, *scopes: exec(compiled(text), *scopes)


def allow_recursion(depth: int) -> None:
    """A hand-in may raise the limit, but the figure that sufficed at home cannot lower it."""

    def at_least(limit: int, /) -> None:
        _set_recursion_limit(max(limit, depth))

    sys.setrecursionlimit = at_least
    _set_recursion_limit(depth)


def tame_random() -> None:
    """Makes `Random()` and `seed()` draw their seed from the generator that is seeded per run."""
    import random

    seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: int | None = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    shared = vars(random)["_inst"]
    random.Random.seed = seed_repeatably  # type: ignore[assignment,method-assign]
    random.seed = shared.seed


def reseed(seed: int) -> None:
    shared = getattr(sys.modules.get("random"), "_inst", None)
    if shared is not None:
        shared.seed(seed)
