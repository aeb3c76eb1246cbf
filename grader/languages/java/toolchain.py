"""This machine's JDK, with its guest."""

import os
import subprocess
from pathlib import Path

from grader.errors import GraderFailure
from grader.languages.java.build_guest import build_guest
from grader.languages.java.jdk import find_jdk, spelled_for_java
from grader.languages.toolchains import built_guest
from grader.model.command import Toolchain


def host_toolchain() -> Toolchain:
    home, version = find_jdk()

    def build(folder: Path) -> None:
        try:
            build_guest(spelled_for_java(folder), home)
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip()[:500]
            raise GraderFailure(f"the JDK in {home} does not work: {said}") from error

    # Distributions link a JDK's configuration to /etc.
    links = [p for part in ("conf", "lib") for p in (home / part).rglob("*") if p.is_symlink()]
    guest = built_guest("java", f"{home} {version}", build)
    return Toolchain(
        version=f"Java {version}",
        executable=str(home / "bin" / "java"),
        guest=str(spelled_for_java(Path(guest.folder))),
        build=guest.build,
        readable=(str(home), *sorted(os.path.realpath(link) for link in links)),
    )
