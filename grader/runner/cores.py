"""Referee and guest take turns. On one core, a turn costs no waking of another."""

import os
import sys
from contextlib import suppress

_place = (0, 0)


def keep_to_one_core(number: int, jobs: int) -> None:
    """Pins worker `number` of `jobs`, and all that it starts, if each core gets one worker."""
    global _place
    _place = number, jobs
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        if len(cores) == jobs:
            with suppress(OSError):
                os.sched_setaffinity(0, [cores[number]])


def place() -> tuple[int, int]:
    """The last arguments of `keep_to_one_core`. A container does not inherit their effect."""
    return _place
