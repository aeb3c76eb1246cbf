"""Compiles the command's seccomp filter for the image's processor: write_filter.py FILE

It narrows the engine's own profile, which has to let the supervisor fork.
"""

import errno
import sys
from importlib import import_module
from pathlib import Path

CLONE_THREAD = 0x10000
REFUSED = (
    *("fork", "vfork", "unshare", "setns"),
    *("socket", "socketpair"),
    # These reach into the supervisor, or slow it down.
    *("ptrace", "process_vm_readv", "process_vm_writev", "pidfd_open", "pidfd_getfd"),
    *("setpriority", "sched_setaffinity", "sched_setattr", "sched_setparam", "sched_setscheduler"),
    # These hold memory outside the process, or use up a quota that all containers share.
    *("memfd_create", "memfd_secret", "shmget", "semget", "msgget", "mq_open"),
    *("inotify_init", "inotify_init1", "io_setup", "io_uring_setup"),
)


def main() -> None:
    seccomp = import_module("seccomp")  # Debian's python3-seccomp.
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = seccomp.ERRNO(errno.EPERM)
    for call in REFUSED:
        rules.add_rule(refuse, call)
    rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, 0))
    # The flags of clone3 are out of a filter's sight. This answer makes libc fall back on clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))
    with Path(sys.argv[1]).open("wb") as file:
        rules.export_bpf(file)


if __name__ == "__main__":
    main()
