"""This machine's Python, with its guest."""

import os
import sys
import sysconfig

from grader.languages.python.build_guest import build_guest
from grader.languages.toolchains import built_guest
from grader.model.command import Toolchain


def host_toolchain() -> Toolchain:
    # The interpreter behind a virtual environment, which knows nothing of that environment.
    executable = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    base = {"platbase": sys.base_exec_prefix, "base": sys.base_prefix}
    libraries = [sysconfig.get_path(name, vars=base) for name in ("stdlib", "platstdlib")]
    guest = built_guest("python", f"{executable} {sys.version}", build_guest)
    return Toolchain(
        version="Python {}.{}.{}".format(*sys.version_info),
        executable=executable,
        guest=guest.folder,
        build=guest.build,
        readable=(executable, *libraries),
    )
