"""Hosts a sandbox's launcher, so that a guest can be forked with its imports already done.

This process never meets a hand-in or a maze. Only its confined children do.
"""

from __future__ import annotations

import gc
import sys

from .main import main
from .runtime import remember_generated_code

_OFTEN_IMPORTED = ("__future__", "copy", "dataclasses", "heapq", "math", "random", "typing")


def host() -> None:
    for name in _OFTEN_IMPORTED:
        __import__(name)
    remember_generated_code()

    def run_command(argv: list[str]) -> None:
        sys.argv = argv[-3:]
        main()

    with open(sys.argv[1], "rb") as file:
        launcher = compile(file.read(), sys.argv[1], "exec", dont_inherit=True)
    gc.freeze()
    exec(launcher, {"__name__": "__main__", "run_command": run_command})
