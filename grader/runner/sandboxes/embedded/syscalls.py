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
_CLONE_THREAD = 0x10000
_PR_SET_NAME, _PR_GET_NAME, _PR_SVE_SET_VL, _PR_SVE_GET_VL = 15, 16, 50, 51
# Builds of Python for old systems, such as conda's, lack some of the names.
_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC = 0, 1, 2, 3, 4, 1030
_OWN_SIGNALS = (
    *(0, signal.SIGILL, signal.SIGTRAP, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE),
    *(signal.SIGUSR1, signal.SIGSEGV, signal.SIGUSR2, signal.SIGPIPE, signal.SIGALRM),
)

_HARMLESS = """
    read readv pread64 write writev lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents64 getcwd chdir fchdir umask fadvise64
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
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat setxattr lsetxattr
    fsetxattr removexattr truncate ftruncate creat mkdir mkdirat mknod mknodat rmdir unlink
    unlinkat rename renameat renameat2 link linkat symlink symlinkat setsid setpgid setpriority
    sched_setaffinity sched_setscheduler setuid setgid mount chroot unshare
"""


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
    yield "clone", _bits(0, _CLONE_THREAD, _CLONE_THREAD)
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
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened for reading.
        yield name, _bits(flags, os.O_TRUNC, 0)
        yield name, _bits(flags, os.O_ACCMODE, os.O_WRONLY)
        yield name, _bits(flags, os.O_ACCMODE, os.O_RDWR)
    # No F_SETOWN, which sends signals, and no locks, which other processes would meet.
    for command in (_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC):
        yield "fcntl", _equals(1, command)
    for request in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO", "FIONREAD"):
        yield "ioctl", _equals(1, getattr(termios, request))
    for option in (_PR_SET_NAME, _PR_GET_NAME, _PR_SVE_SET_VL, _PR_SVE_GET_VL):
        yield "prctl", _equals(0, option)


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
