"""This machine's Python, with its guest."""

from grader.languages.python.build_guest import build_guest
from grader.languages.python.interpreter import find_interpreter
from grader.languages.toolchains import built_guest
from grader.model.command import Toolchain


def host_toolchain(version: str = "") -> Toolchain:
    python = find_interpreter(version)
    runtime = f"{python.executable} {python.build}"
    guest = built_guest("python", runtime, lambda folder: build_guest(folder, python.executable))
    return Toolchain(
        version=f"Python {python.version}",
        executable=python.executable,
        guest=guest.folder,
        build=guest.build,
        readable=(python.executable, *python.libraries),
    )
