"""Runs a command on a host that lacks things: host.py [no-landlock] [no-listener] [nobody] -- ARGV

`no-listener` takes the one seccomp listener that a process tree can have, as WSL2 does.
"""

import errno
import os
import subprocess
import sys

import pyseccomp as seccomp

divider = sys.argv.index("--")
lacks, argv = sys.argv[1:divider], sys.argv[divider + 1 :]
rules = seccomp.SyscallFilter(seccomp.ALLOW)
if "no-landlock" in lacks:
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
if "no-listener" in lacks:
    rules.add_rule(seccomp.NOTIFY, "swapoff")
rules.load()
user = {"user": 65534, "group": 65534, "extra_groups": []} if "nobody" in lacks else {}
sys.exit(subprocess.call(argv, env=os.environ, **user))
