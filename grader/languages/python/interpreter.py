"""Finds a Python of a given version on this machine."""

import json
import os
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import MissingVersion
from grader.messages import message

OWN_VERSION = "{}.{}".format(*sys.version_info)


class Interpreter(NamedTuple):
    executable: str
    """Never that of a virtual environment."""
    version: str
    """Such as 3.11.7."""
    build: str
    libraries: list[str]
    """What it has to read in order to run."""


@cache
def find_interpreter(version: str = "") -> Interpreter:
    """`version` is like 3.11. Without one, the Python that runs the grader."""
    if version in ("", OWN_VERSION):
        return own_interpreter()
    from python_discovery import get_interpreter

    if (found := get_interpreter(f"cpython{version}")) and found.executable:
        root = Path(__file__).resolve().parents[3]
        ask = f"import sys; sys.path.append({str(root)!r}); import {__name__} as m; m.describe()"
        said = subprocess.run([found.executable, "-I", "-B", "-c", ask], capture_output=True)
        if not said.returncode:
            return Interpreter(*json.loads(said.stdout))
    raise MissingVersion(message("errors.no_python", version=version))


def own_interpreter() -> Interpreter:
    executable = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    base = {"platbase": sys.base_exec_prefix, "base": sys.base_prefix}
    libraries = [sysconfig.get_path(name, vars=base) for name in ("stdlib", "platstdlib")]
    return Interpreter(executable, "{}.{}.{}".format(*sys.version_info), sys.version, libraries)


def describe() -> None:
    """Run by the Python that was found. A sandbox knows only the grader's own shared libraries."""
    own, folder = own_interpreter(), Path(sys.base_prefix, "lib").resolve()
    shared = [] if folder == Path("/usr/lib") else sorted(map(str, folder.glob("*.so*")))
    print(json.dumps(own._replace(libraries=own.libraries + shared)))
