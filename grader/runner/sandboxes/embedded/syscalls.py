"""The seccomp filters: an allow-list of calls that reach nothing outside the process but files."""

import errno
import mmap
import os
import resource
import signal
import socket
import sys
import termios
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import pyseccomp as seccomp

# A filter is made once, so the launcher writes each child's process id over this number.
_OWN_PID = 0x7A5E_C0DE
_CLONE_THREAD, _CLONE_FILES = 0x10000, 0x400
_NAMELESS = os.O_TMPFILE & ~os.O_DIRECTORY
_RENAME_NOREPLACE = 1
_PR_SET_NAME, _PR_GET_NAME, _PR_SVE_SET_VL, _PR_SVE_GET_VL = 15, 16, 50, 51
# Builds of Python for old systems, such as conda's, lack some of the names.
_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC = 0, 1, 2, 3, 4, 1030
_F_GETLK, _F_SETLK, _F_SETLKW = 5, 6, 7
_OWN_SIGNALS = (
    *(0, signal.SIGILL, signal.SIGTRAP, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE),
    *(signal.SIGUSR1, signal.SIGSEGV, signal.SIGUSR2, signal.SIGPIPE, signal.SIGALRM),
)

_HARMLESS = """
    read readv pread64 write writev lseek close dup dup2 dup3 pipe pipe2
    pwrite64 sendfile ftruncate rename renameat unlink unlinkat rmdir
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents64 getcwd chdir fchdir fadvise64
    brk munmap mremap mprotect madvise mincore membarrier
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu
    nanosleep clock_nanosleep pause alarm setitimer getitimer restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
    getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups
    getsockname recvfrom sendto shutdown wait4 execve exit exit_group
"""
# These get "not permitted". The rest get "not implemented", on which a C library falls back.
_REFUSED = """
    fork vfork socket connect bind listen ptrace process_vm_readv process_vm_writev
    setxattr lsetxattr fsetxattr removexattr truncate mknod mknodat link linkat symlink symlinkat
    setsid setpgid setpriority sched_setaffinity sched_setscheduler setuid setgid mount chroot
    unshare
"""
# These succeed and do nothing. Copying or logging calls them in passing, but Landlock cannot keep
# them to a folder, other processes would meet a lock, and nothing here has to reach the disk.
_IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat listxattr llistxattr flistxattr flock fsync
    fdatasync
"""
_SETTING_TIMES = {"utime": 1, "utimes": 1, "futimesat": 2, "utimensat": 2}


@dataclass(frozen=True)
class Filters:
    count_threads: bytes
    """Hands every new thread to the launcher, because RLIMIT_NPROC is per user and spares root."""
    allow_list: bytes
    own_pid: bytes
    seccomp_syscall: int


def make_filters() -> Filters:
    allow_list = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    with suppress(OSError):  # A search tree in place of a list, since libseccomp 2.5.
        allow_list.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)
    allow, refuse = seccomp.ALLOW, seccomp.ERRNO(errno.EPERM)
    rules: list[tuple[int, str, Sequence[seccomp.Arg]]] = []
    rules += [(allow, name, ()) for name in _HARMLESS.split()]
    rules += [(allow, name, conditions) for name, *conditions in _allowed_with_conditions()]
    rules += [(refuse, name, ()) for name in _REFUSED.split()]
    ignore = seccomp.ERRNO(0)
    rules += [(ignore, name, ()) for name in _IGNORED.split()]
    rules += [(ignore, "fcntl", (_equals(1, lock),)) for lock in (_F_SETLK, _F_SETLKW)]
    for name, times in _SETTING_TIMES.items():
        rules += [(ignore, name, (seccomp.Arg(times, seccomp.NE, 0),))]
        # By this form `touch` learns whether it has to create the file.
        rules += [(refuse, name, (_equals(times, 0),))]
    rules += [(refuse, "clone", (_bits(0, _CLONE_THREAD, 0),))]
    rules += [(refuse, "kill", (seccomp.Arg(0, seccomp.NE, _OWN_PID),))]
    for action, name, conditions in rules:
        # Newer architectures lack the older calls.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            allow_list.add_rule(action, name, *conditions)

    return Filters(
        _thread_filter(),
        _compiled(allow_list),
        _OWN_PID.to_bytes(4, sys.byteorder),
        seccomp.resolve_syscall(seccomp.Arch.NATIVE, "seccomp"),
    )


def _thread_filter() -> bytes:
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    try:
        rules.add_rule(seccomp.NOTIFY, "clone")
    except (OSError, RuntimeError):  # This kernel has no listeners, so no filter can be loaded.
        return b""
    return _compiled(rules)


def _allowed_with_conditions() -> Iterator[tuple[str, *tuple[seccomp.Arg, ...]]]:
    # No thread has open files of its own, which the keeper of scratch folders would miss.
    yield "clone", _bits(0, _CLONE_THREAD | _CLONE_FILES, _CLONE_THREAD | _CLONE_FILES)
    yield "close_range", _equals(2, 0)
    # With no way to SIGKILL or SIGTERM, a death by these has surely come from outside.
    for name, number in (("kill", 1), ("tgkill", 2)):
        for own in _OWN_SIGNALS:
            yield name, _equals(0, _OWN_PID), _equals(number, own)
        yield name, _equals(0, _OWN_PID), _bits(number, 0xFFFF_FFE0, 32)  # The C library's.
    yield "prlimit64", _equals(0, 0), _equals(2, 0)
    for limit in (resource.RLIMIT_DATA, resource.RLIMIT_STACK, resource.RLIMIT_NOFILE):
        yield "prlimit64", _equals(0, 0), _equals(1, limit)
    # A stream pair leads only back to the process itself. The JVM needs one to read files.
    yield "socketpair", _equals(0, socket.AF_UNIX), _bits(1, 0xF, socket.SOCK_STREAM)
    # Shared anonymous memory would not count towards the memory limit.
    yield "mmap", _bits(3, mmap.MAP_SHARED, 0)
    yield "mmap", _bits(3, mmap.MAP_ANONYMOUS, 0)
    yield from _allowed_on_files()
    # No F_SETOWN, which sends signals.
    for command in (_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC, _F_GETLK):
        yield "fcntl", _equals(1, command)
    for request in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO", "FIONREAD"):
        yield "ioctl", _equals(1, getattr(termios, request))
    for option in (_PR_SET_NAME, _PR_GET_NAME, _PR_SVE_SET_VL, _PR_SVE_GET_VL):
        yield "prctl", _equals(0, option)


def _allowed_on_files() -> Iterator[tuple[str, *tuple[seccomp.Arg, ...]]]:
    """All that a process makes has a name and is open to its owner, so it can be measured."""
    # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened for reading.
    ways = (os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)
    for name, flags in (("open", 1), ("openat", 2)):
        for bits, value in ways:
            mask = bits | os.O_CREAT | _NAMELESS
            yield name, _bits(flags, mask, value)
            yield name, _bits(flags, mask, value | os.O_CREAT), _bits(flags + 1, 0o7400, 0o400)
    yield "mkdir", _bits(1, 0o700, 0o700)
    yield "mkdirat", _bits(2, 0o700, 0o700)
    yield "umask", _bits(0, 0o700, 0)
    for flags in (0, _RENAME_NOREPLACE):
        yield "renameat2", _equals(4, flags)


def _equals(argument: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(argument, seccomp.EQ, value)


def _bits(argument: int, mask: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)


def _compiled(rules: seccomp.SyscallFilter) -> bytes:
    """By way of a socket: not every Python has memfd_create, nor every container a /tmp."""
    ours, theirs = socket.socketpair()
    with ours, ours.makefile("rb") as compiled:
        with theirs, theirs.makefile("wb") as file:
            rules.export_bpf(file)
        return compiled.read()
