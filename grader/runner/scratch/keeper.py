"""A process that ends whatever overfills its scratch folder, and removes the folders in the end.

It outlives a grader that is killed, and goes on while one is suspended. The launcher cannot do
this work: a file's name would stay in its memory, from which later processes are forked.
"""

import ctypes
import marshal
import os
import select
import signal
import stat
import sys
import time
from contextlib import suppress

from grader.runner.scratch.contents import empty, has_changed, is_overfull

_PAUSE_SECONDS = 0.025
_PAUSE_WHILE_UNCHANGED = 0.1
_PAUSE_PER_SECOND_OF_WORK = 4
_PR_SET_DUMPABLE = 4
_libc = ctypes.CDLL(None)


class _Watch:
    def __init__(
        self, folder: str, times: dict[str, int], bounds: tuple[int, int, int], user: int
    ) -> None:
        self._folder, self._times, self._user = folder, times, user
        self._max_file_bytes, self._max_bytes, self._max_entries = bounds
        self._processes: dict[int, int] = {}
        """Each one's folder in /proc, which unlike its id never comes to mean another."""
        self.was_overfull = False

    def add(self, pid: int) -> None:
        with suppress(OSError):
            self._processes[pid] = os.open(f"/proc/{pid}", os.O_RDONLY)

    def look(self) -> float:
        """Returns how many seconds may pass until the next look."""
        if self.was_overfull or not has_changed(self._times):
            return _PAUSE_WHILE_UNCHANGED
        if is_overfull(self._folder, self._max_bytes, self._max_entries, self._deleted().values()):
            self.was_overfull = True
            self.end_processes()
        return _PAUSE_SECONDS

    def end_processes(self) -> None:
        while self._processes:
            pid, descriptor = self._processes.popitem()
            with suppress(OSError):
                os.stat("stat", dir_fd=descriptor)
                os.kill(pid, signal.SIGKILL)
            os.close(descriptor)

    def _deleted(self) -> dict[int, int]:
        """The sizes of the deleted files that a process still holds, by inode."""
        sizes: dict[int, int] = {}
        self._read_as(self._user)
        for pid in self._processes:
            with suppress(OSError):
                # Threads share their files, but one that has ended shows none.
                for thread in os.listdir(f"/proc/{pid}/task"):
                    with suppress(OSError):
                        if self._note_deleted(f"/proc/{pid}/task/{thread}", sizes):
                            break
        self._read_as(0)
        return sizes

    def _note_deleted(self, thread: str, sizes: dict[int, int]) -> bool:
        with open(f"{thread}/maps", "rb") as file:
            mappings = file.read().split(b"\n")[:-1]
        folder = os.fsencode(self._folder)
        for line in mappings:
            if line.endswith(b" (deleted)") and folder in line:
                sizes[int(line.split()[4])] = self._max_file_bytes  # /proc does not tell its size.
        for descriptor in os.listdir(f"{thread}/fd"):
            with suppress(OSError):
                status = os.stat(f"{thread}/fd/{descriptor}")
                if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                    sizes[status.st_ino] = status.st_size
        return bool(mappings)

    def _read_as(self, user: int) -> None:
        """In a container even root lacks the right to look into another user's process."""
        if self._user:
            _libc.setfsgid(user)
            _libc.setfsuid(user)


def _serve(home: str, watches: dict[str, _Watch]) -> None:
    due = 0.0
    while True:
        if watches and (now := time.monotonic()) >= due:
            began = time.process_time()
            pause = min(watch.look() for watch in watches.values())
            work = time.process_time() - began
            due = now + max(pause, work * _PAUSE_PER_SECOND_OF_WORK)
        if select.select([0], [], [], max(due - time.monotonic(), 0) if watches else None)[0]:
            order, folder, *details = marshal.loads(_receive(int.from_bytes(_receive(4))))
            if order == "watch":
                pid, *terms = details
                watches.setdefault(folder, _Watch(folder, *terms)).add(pid)
            else:
                if ended := watches.pop(folder, None):
                    ended.end_processes()
                _remove(folder, keep=folder == home)
                os.write(1, b"1" if ended and ended.was_overfull else b"0")


def _receive(count: int) -> bytes:
    data = b""
    while len(data) < count:
        if not (more := os.read(0, count - len(data))):
            raise EOFError
        data += more
    return data


def _remove(folder: str, *, keep: bool) -> None:
    for attempts_left in reversed(range(100)):
        try:
            empty(folder)
            return None if keep else os.rmdir(folder)
        except OSError:  # A process that has just been killed may have finished a last call.
            if not os.path.exists(folder):
                break
            if not attempts_left:
                raise
            time.sleep(_PAUSE_SECONDS)
    return None


def main() -> None:
    home, is_own = sys.argv[1], sys.argv[2] == "own"
    # In a container the commands are the same user. This closes our memory in /proc to them.
    _libc.prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
    watches: dict[str, _Watch] = {}
    try:
        with suppress(EOFError, BrokenPipeError):
            _serve(home, watches)
    finally:
        for watch in watches.values():
            watch.end_processes()
        if is_own:
            with suppress(OSError):
                os.chmod(home, 0o700)
        _remove(home, keep=not is_own)
