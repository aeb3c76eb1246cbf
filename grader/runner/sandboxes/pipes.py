"""A child's three standard streams, read and written with deadlines."""

import os
import queue
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from grader.runner.sandboxes.base import Talk

_QUESTION_BYTES = 400  # So small a buffer is quicker to get.
# A signal that comes just before a read does not interrupt it, so the alarm repeats.
_REPEAT_SECONDS = 0.01
KEPT_STDERR = 4000
_CHUNK = 65536


def lend(stdin: int, stdout: int, talk: Talk, seconds: float) -> bytes | None:
    """See `Process.lend`. Reads block, which saves a `poll` in each round trip, and an alarm takes
    the place of the time-out. An alarm of the host program, such as pytest's, pauses meanwhile."""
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


class PolledPipes:
    """Owns the three descriptors."""

    def __init__(self, stdin: int, stdout: int, stderr: int) -> None:
        self._stdin, self._stdout, self._stderr = stdin, stdout, stderr
        os.set_blocking(stdin, False)
        os.set_blocking(stderr, False)
        self._poll = select.poll()
        self._poll.register(stdout, select.POLLIN)
        self._poll.register(stderr, select.POLLIN)
        self._errors = b""
        self.lend = partial(lend, stdin, stdout)

    def read(self, timeout: float) -> bytes | None:
        deadline = None
        while ready := self._poll.poll(timeout * 1000):
            if ready[0][0] == self._stdout or len(ready) == 2:
                return os.read(self._stdout, _CHUNK)
            if not self._drain_stderr():
                self._poll.unregister(self._stderr)
            deadline = deadline or time.monotonic() + timeout
            if (timeout := deadline - time.monotonic()) <= 0:
                break
        return None

    def write(self, data: bytes, timeout: float) -> int:
        try:
            return os.write(self._stdin, data)
        except BrokenPipeError:
            return len(data)
        except BlockingIOError:
            room = select.poll()
            room.register(self._stdin, select.POLLOUT)
            return self.write(data, 0) if timeout and room.poll(timeout * 1000) else 0

    def close(self) -> str:
        """Returns the beginning of what came on standard error."""
        self._drain_stderr()
        for descriptor in (self._stdin, self._stdout, self._stderr):
            os.close(descriptor)
        return self._errors.decode(errors="replace")

    def _drain_stderr(self) -> bool:
        """Whether more may come."""
        try:
            data = os.read(self._stderr, _CHUNK)
        except BlockingIOError:
            return True
        self._errors = (self._errors + data)[:KEPT_STDERR]
        return bool(data)


class ThreadedPipes:
    """The same for Windows, whose pipes cannot be polled."""

    def __init__(self, stdin: int, stdout: int, stderr: int) -> None:
        self._to_child: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._from_child: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._errors = b""
        self._ended = self._closed = False
        self._threads = [
            threading.Thread(target=pump, args=[descriptor], daemon=True)
            for pump, descriptor in (
                (self._pump_in, stdin),
                (self._pump_out, stdout),
                (self._pump_errors, stderr),
            )
        ]
        for thread in self._threads:
            thread.start()

    def read(self, timeout: float) -> bytes | None:
        try:
            data = b"" if self._ended else self._from_child.get(timeout=timeout)
        except queue.Empty:
            return None
        self._ended = not data
        return data

    def write(self, data: bytes, timeout: float) -> int:
        try:
            self._to_child.put(data, timeout=timeout)
        except queue.Full:
            return 0
        return len(data)

    def lend(self, talk: Talk, seconds: float) -> bytes | None:
        return None

    def close(self) -> str:
        """Call it once the child is dead."""
        self._closed = True
        with suppress(queue.Full):
            self._to_child.put_nowait(b"")
        while self.read(0):
            pass
        for thread in self._threads:
            thread.join(timeout=1)
        return self._errors.decode(errors="replace")

    def _pump_in(self, descriptor: int) -> None:
        while not self._closed:
            data = self._to_child.get()
            with suppress(OSError):
                while data:
                    data = data[os.write(descriptor, data) :]
        os.close(descriptor)

    def _pump_out(self, descriptor: int) -> None:
        while not self._closed and (data := os.read(descriptor, _CHUNK)):
            self._from_child.put(data)
        os.close(descriptor)
        self._from_child.put(b"")

    def _pump_errors(self, descriptor: int) -> None:
        while data := os.read(descriptor, _CHUNK):
            self._errors = (self._errors + data)[:KEPT_STDERR]
        os.close(descriptor)


Pipes = PolledPipes | ThreadedPipes


@contextmanager
def open_pipes(kind: type[Pipes]) -> Iterator[tuple[Pipes, list[int]]]:
    """For starting a child: our ends, and its standard input, output and error.

    The child's ends are closed afterwards, and ours too if the start fails.
    """
    (child_in, to_child), (from_child, child_out), (errors, child_errors) = (
        os.pipe() for _ in range(3)
    )
    ours, theirs = kind(to_child, from_child, errors), [child_in, child_out, child_errors]
    try:
        yield ours, theirs
    except Exception:
        ours.close()
        raise
    finally:
        for descriptor in theirs:
            os.close(descriptor)
