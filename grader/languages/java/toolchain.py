"""This machine's JDK, with its guest."""

import os
from pathlib import Path

from grader.languages.java.build_guest import build_guest
from grader.languages.java.jdk import find_jdk, spelled_for_java
from grader.languages.toolchains import built_guest
from grader.model.command import Toolchain


def host_toolchain(_version: str = "") -> Toolchain:
    """Any JDK will do, since `--release` holds it to the course's Java."""
    home, version = find_jdk()
    # Distributions link a JDK's configuration to /etc.
    links = [p for part in ("conf", "lib") for p in (home / part).rglob("*") if p.is_symlink()]
    guest = built_guest(
        "java", f"{home} {version}", lambda f: build_guest(spelled_for_java(f), home)
    )
    return Toolchain(
        version=f"Java {version}",
        executable=str(home / "bin" / "java"),
        guest=str(spelled_for_java(Path(guest.folder))),
        build=guest.build,
        readable=(str(home), *sorted(os.path.realpath(link) for link in links)),
    )
