"""Lends out a child's pipes for blocking reads, which saves a `poll` in each round trip.

An alarm signal takes the place of the time-out.
"""

import os
import signal
import sys
import threading
from functools import partial

from grader.runner.sandboxes.base import Talk

_QUESTION_BYTES = 400  # So small a buffer is quicker to get.
# A signal that comes just before a read does not interrupt it, so the alarm repeats.
_REPEAT_SECONDS = 0.01


def lend(stdin: int, stdout: int, talk: Talk, seconds: float) -> bytes | None:
    """See `Process.lend`. An alarm of the host program, such as pytest's, pauses meanwhile."""
    if (
        sys.platform == "win32"
        or seconds <= 0
        or threading.current_thread() is not threading.main_thread()
        or signal.SIGALRM in signal.pthread_sigmask(signal.SIG_BLOCK, ())
    ):
        return None
    lent = os.dup(stdout)
    # The interrupted read is tried again, and fails, since `stdin` is only for writing.
    handler = signal.signal(signal.SIGALRM, lambda *_: os.dup2(stdin, lent, inheritable=False))
    paused = signal.setitimer(signal.ITIMER_REAL, seconds, _REPEAT_SECONDS)
    try:
        return talk(partial(os.read, lent, _QUESTION_BYTES), partial(os.write, stdin))
    except OSError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_REAL, *paused)
        signal.signal(signal.SIGALRM, handler)
        os.close(lent)
