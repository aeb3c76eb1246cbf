"""Starts confined processes for one grader process, and ends them when that one ends.

It is a small program of its own, with one thread: there, and only there, running code between
fork and exec is safe and cheap. It imports nothing from the project. Where a command's host
runs it (see `Command.host`), a confined child calls the host's function in place of exec.
"""

import ctypes
import errno
import fcntl
import marshal
import os
import resource
import select
import signal
import socket
import struct
import sys
from contextlib import suppress
from typing import Any, NoReturn

MAX_MESSAGE = 1 << 17
_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS = 1, 38
_CAPABILITY_VERSION_3 = 0x20080522
_LANDLOCK_RESTRICT_SELF = 446
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_NOTIFICATION_RECEIVE, _NOTIFICATION_SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _capset, _syscall = _libc.prctl, _libc.capset, _libc.syscall

Request = dict[str, Any]


class Launcher:
    def __init__(self, grader: socket.socket) -> None:
        self._grader = grader
        self._poll = select.poll()
        self._poll.register(grader, select.POLLIN)
        self._children: set[int] = set()
        self._listeners: dict[int, tuple[int, int]] = {}
        """For each seccomp listener, its process and how many threads that may have."""

    def serve(self) -> None:
        try:
            while True:
                # One event at a time, because a request may close the other descriptors.
                descriptor, event = self._poll.poll()[-1]
                if self._requested() or descriptor == self._grader.fileno():
                    if not self._answer():
                        return
                elif event & select.POLLIN:
                    _decide_on_thread(descriptor, *self._listeners[descriptor])
                else:
                    self._forget(descriptor)
        finally:
            for pid in list(self._children):
                self._stop(pid)

    def _requested(self) -> bool:
        """The grader goes first, so that a flood of threads cannot delay its own end."""
        return bool(select.select([self._grader], [], [], 0)[0])

    def _answer(self) -> bool:
        with suppress(ConnectionError):
            data, descriptors, _, _ = socket.recv_fds(self._grader, MAX_MESSAGE, 4)
            if data:
                request = marshal.loads(data)
                if "stop" in request:
                    answer = self._stop(request["stop"])
                else:
                    answer = self._start(request, descriptors)
                self._grader.send(marshal.dumps(answer))
                return True
        return False

    def _start(self, request: Request, descriptors: list[int]) -> int:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                if (pid := os.fork()) == 0:
                    _become(request, descriptors, theirs)
            self._children.add(pid)
            for descriptor in descriptors:
                os.close(descriptor)
            for listener in socket.recv_fds(ours, 1, 1)[1]:
                self._listeners[listener] = pid, request["threads"]
                self._poll.register(listener, select.POLLIN)
        return pid

    def _stop(self, pid: int) -> int:
        # Nothing else reaps a child, so until now its id cannot have gone to another process.
        os.kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
        self._children.remove(pid)
        for listener, (owner, _) in list(self._listeners.items()):
            if owner == pid:
                self._forget(listener)
        return os.waitstatus_to_exitcode(status)

    def _forget(self, listener: int) -> None:
        self._poll.unregister(listener)
        del self._listeners[listener]
        os.close(listener)


def _decide_on_thread(listener: int, pid: int, max_threads: int) -> None:
    notification = bytearray(80)
    with suppress(OSError):  # The thread that asked has died meanwhile.
        fcntl.ioctl(listener, _NOTIFICATION_RECEIVE, notification)
        # A process's task folder has a link for each thread, and two more.
        threads = os.stat(f"/proc/{pid}/task").st_nlink - 2  # noqa: PTH116
        error, flags = (0, _CONTINUE) if threads < max_threads else (-errno.EAGAIN, 0)
        answer = notification[:8] + struct.pack("qiI", 0, error, flags)
        fcntl.ioctl(listener, _NOTIFICATION_SEND, answer)


def _become(request: Request, descriptors: list[int], launcher: socket.socket) -> NoReturn:
    """Confines the child, then runs the command. If any step fails, nothing is run."""
    try:
        *streams, ruleset = descriptors
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
        os.setsid()
        os.chdir("/")
        _checked(_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "prctl")
        _checked(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl")
        # With no_new_privs, not even root gets its capabilities back on exec.
        _checked(_capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)), "capset")
        _checked(_syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0), "Landlock")
        filters = request["filters"]
        listener = _load(filters["seccomp_syscall"], filters["count_threads"], _NEW_LISTENER)
        socket.send_fds(launcher, [b"."], [listener])
        os.closerange(3, 1 << 20)
        own_pid = os.getpid().to_bytes(4, sys.byteorder)
        allow_list = filters["allow_list"].replace(filters["own_pid"], own_pid)
        for name, limit in request["limits"].items():
            resource.setrlimit(getattr(resource, name), (limit, limit))
        _load(filters["seccomp_syscall"], allow_list, 0)
        if run_command := globals().get("run_command"):
            run_command(list(request["argv"]))
        os.execve(request["argv"][0], request["argv"], request["env"])
    except BaseException as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
    finally:
        os._exit(127)


def _load(seccomp_syscall: int, instructions: bytes, flags: int) -> int:
    code = ctypes.create_string_buffer(instructions, len(instructions))
    program = struct.pack("HP", len(instructions) // 8, ctypes.addressof(code))
    return _checked(_syscall(seccomp_syscall, _SET_MODE_FILTER, flags, program), "seccomp")


def _checked(result: int, step: str) -> int:
    if result < 0:
        raise OSError(f"{step}: {os.strerror(ctypes.get_errno())}")
    return result


if __name__ == "__main__":
    Launcher(socket.socket(fileno=0)).serve()
