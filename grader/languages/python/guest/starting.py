"""Starts a guest, by itself or forked from a sandbox's launcher."""

from __future__ import annotations

import _thread
import builtins
import gc
import os
import sys

from . import files, runtime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_OFTEN_IMPORTED = ("__future__", "copy", "dataclasses", "heapq", "math", "random", "typing")


def start(serve: Callable[[], object], watch: Callable[[], object]) -> None:
    """`serve` gets a thread with a large stack. The arguments are the sizes of memory and stack."""
    memory_mb, stack_mb = map(int, sys.argv[1:])
    runtime.limit_memory(memory_mb)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # As `site` would, which is left out.
    files.settle(os.environ.get("FILES_ROOT", "/hand-in"))

    def serve_until_the_end() -> None:
        try:
            runtime.cap_thread_stacks(stack_mb // 2)
            serve()
        finally:
            os._exit(70)

    # Only a new thread can have a large stack on every platform. Windows allows under 256 MB.
    _thread.stack_size((min(stack_mb, 255) if sys.platform == "win32" else stack_mb) << 20)
    _thread.start_new_thread(serve_until_the_end, ())
    watch()


def host(main: Callable[[], None]) -> None:
    """Runs the launcher, so that a guest can be forked with its imports already done.

    This process never meets a hand-in or a case. Only its confined children do.
    """
    for name in _OFTEN_IMPORTED:
        __import__(name)
    runtime.remember_generated_code()

    def run_command(argv: list[str]) -> None:
        sys.argv = argv[-3:]
        main()

    with open(sys.argv[1], "rb") as file:
        launcher = compile(file.read(), sys.argv[1], "exec", dont_inherit=True)
    gc.freeze()
    exec(launcher, {"__name__": "__main__", "run_command": run_command})
