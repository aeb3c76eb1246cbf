"""Starts confined processes for one grader process, and ends them when that one ends.

It is a small program of its own, with one thread: there, and only there, running code between
fork and exec is safe and cheap. It imports nothing from the project. Where a command's host
runs it (see `Command.host`), a confined child calls the host's function in place of exec.
"""

import _thread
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
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_NO_NEW_PRIVS = 1, 4, 38
_CLONE_NEWUSER = 0x10000000
_CAPABILITY_VERSION_3 = 0x20080522
_LANDLOCK_RESTRICT_SELF = 446
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_NOTIFICATION_RECEIVE, _NOTIFICATION_SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _capset, _syscall, _unshare = _libc.prctl, _libc.capset, _libc.syscall, _libc.unshare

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
            data, descriptors, _, _ = socket.recv_fds(self._grader, MAX_MESSAGE, 6)
            if data:
                request = marshal.loads(data)
                if "stop" in request:
                    answer: int | str = self._stop(request["stop"])
                else:
                    answer = self._start(request, descriptors)
                self._grader.send(marshal.dumps(answer))
                return True
        return False

    def _start(self, request: Request, descriptors: list[int]) -> int | str:
        """The new process, or why there is none."""
        ours, theirs = socket.socketpair()
        with ours:
            try:
                if (pid := os.fork()) == 0:
                    _become(request, descriptors, theirs)
            except OSError as error:
                return f"{error.strerror}. Is `ulimit -u` low, or memory short?"
            finally:
                theirs.close()
                for descriptor in descriptors:
                    os.close(descriptor)
            self._children.add(pid)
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
    """Confines the child, then runs the command. If any step fails, nothing is run.

    `descriptors` are its standard streams, its working folder, and any Landlock rulesets.
    """
    try:
        for number, descriptor in enumerate(descriptors[:3]):
            os.dup2(descriptor, number)
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        _checked(_prctl(_PR_SET_DUMPABLE, 1, 0, 0, 0), "prctl")
        # When memory runs out, the kernel is to end the command and not the grader.
        with suppress(OSError), open("/proc/self/oom_score_adj", "wb", 0) as file:  # noqa: PTH123
            file.write(b"1000")
        _checked(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl")
        os.fchdir(descriptors[3])
        os.umask(0o022)
        if request["root"]:
            _become_another_user(request["root"], request["user"])
        if request["root"] or not _have_threads_counted(request["filters"], launcher):
            # This limit counts a user's threads, so it fits only where the user is new.
            is_new = request["root"] or _unshare(_CLONE_NEWUSER) == 0
            request["limits"] |= {"RLIMIT_NPROC": request["threads"]} if is_new else {}
        # With no_new_privs, not even root gets its capabilities back on exec.
        _checked(_capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)), "capset")
        _checked(_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "prctl")
        for ruleset in descriptors[4:]:
            _checked(_syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0), "Landlock")
        filters = request["filters"]
        os.closerange(3, 1 << 20)
        own_pid = os.getpid().to_bytes(4, sys.byteorder)
        allow_list = filters["allow_list"].replace(filters["own_pid"], own_pid)
        for name, limit in request["limits"].items():
            try:
                resource.setrlimit(getattr(resource, name), (limit, limit))
            except ValueError:
                raise OSError(f"{name} is below the {limit} that a hand-in gets") from None
        _load(filters["seccomp_syscall"], allow_list, 0)
        if not request["argv"]:
            _try_limits(request["threads"])
        if run_command := globals().get("run_command"):
            os.environ.update(request["env"])
            run_command(list(request["argv"]))
        os.execve(request["argv"][0], request["argv"], request["env"])
    except BaseException as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
    finally:
        os._exit(127)


def _become_another_user(root: str, user: int) -> None:
    try:
        os.chroot(root)
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)
    except OSError as error:
        raise OSError(f"root may not chroot, or become user {user}: {error.strerror}") from None
    # The change of user has closed its part of /proc, where the keeper looks for deleted files.
    _checked(_prctl(_PR_SET_DUMPABLE, 1, 0, 0, 0), "prctl")


def _have_threads_counted(filters: dict[str, Any], launcher: socket.socket) -> bool:
    """False where there can be no listener: gVisor has none, and WSL2 may have taken the one."""
    try:
        listener = _load(filters["seccomp_syscall"], filters["count_threads"], _NEW_LISTENER)
    except OSError:
        return False
    socket.send_fds(launcher, [b"."], [listener])
    return True


def _try_limits(max_threads: int) -> NoReturn:
    """Prints the limits that do not hold, and a full stop."""
    with suppress(MemoryError):
        bytes(2 << 30)  # Never touched, so it costs nothing.
        os.write(1, b"memory ")
    (never := _thread.allocate_lock()).acquire()
    _thread.stack_size(1 << 17)
    with suppress(RuntimeError):
        for _ in range(max_threads + 8):
            _thread.start_new_thread(never.acquire, ())
        os.write(1, b"threads ")
    os.write(1, b".\n")
    os._exit(0)


def _load(seccomp_syscall: int, instructions: bytes, flags: int) -> int:
    code = ctypes.create_string_buffer(instructions, len(instructions))
    program = struct.pack("HP", len(instructions) // 8, ctypes.addressof(code))
    return _checked(_syscall(seccomp_syscall, _SET_MODE_FILTER, flags, program), "seccomp")


def _checked(result: int, step: str) -> int:
    if result < 0:
        raise OSError(f"{step}: {os.strerror(ctypes.get_errno())}")
    return result


if __name__ == "__main__":
    # In a container the commands are the same user. This closes our memory in /proc to them.
    _checked(_prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0), "prctl")
    Launcher(socket.socket(fileno=0)).serve()
