"""This machine's JDK, with its guest."""

import os
from pathlib import Path

from grader.exercises.maze.languages.java.build_guest import SOURCES, build_guest
from grader.languages.java.build_guest import build_compiler
from grader.languages.java.jdk import find_jdk, spelled_for_java
from grader.languages.toolchains import built_guest
from grader.model.command import Toolchain


def host_toolchain(_version: str = "") -> Toolchain:
    """Any JDK will do, since `--release` holds it to the course's Java."""
    home, version = find_jdk()
    # Distributions link a JDK's configuration to /etc.
    links = [p for part in ("conf", "lib") for p in (home / part).rglob("*") if p.is_symlink()]

    def build(folder: Path) -> None:
        build_compiler(spelled_for_java(folder), home)
        build_guest(spelled_for_java(folder), home)

    sources = [file.read_bytes() for file in sorted(SOURCES.rglob("*.java"))]
    guest = built_guest("java", f"{home} {version} {sources}", build)
    return Toolchain(
        version=f"Java {version}",
        executable=str(home / "bin" / "java"),
        guest=str(spelled_for_java(Path(guest.folder))),
        build=guest.build,
        readable=(str(home), *sorted(os.path.realpath(link) for link in links)),
    )
