"""Finds a JDK on this machine."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from grader.errors import GraderFailure

OLDEST_JDK = 17
_INSTALL_JDK = (
    f"Install a JDK, version {OLDEST_JDK} or newer (Debian, Ubuntu: apt install "
    "default-jdk-headless; elsewhere: adoptium.net), and put javac on PATH or set JAVA_HOME."
)


def find_jdk() -> tuple[Path, str]:
    """JAVA_HOME first, then PATH: the first that is new enough."""
    java_home = os.environ.get("JAVA_HOME")
    compilers = [shutil.which("javac", path=Path(java_home, "bin"))] if java_home else []
    problem = "no JDK was found."
    for javac in filter(None, [*compilers, shutil.which("javac")]):
        if found := _describe_jdk(Path(javac).resolve()):
            home, version = found
            if int(re.split(r"\D", version)[0]) >= OLDEST_JDK:
                return found
            problem = f"the JDK in {home} is too old ({version})."
    raise GraderFailure(f"{problem} {_INSTALL_JDK}")


def _describe_jdk(javac: Path) -> tuple[Path, str] | None:
    home = javac.parent.parent
    try:
        if (home / "release").is_file():
            release = (home / "release").read_text(errors="replace")
            if version := re.search(r'^JAVA_VERSION="(\d.*)"', release, re.MULTILINE):
                return home, version[1]
        # A stub or shim, as on macOS, has to be asked.
        ask = [str(javac), "-J-XshowSettings:properties", "-version"]
        said = subprocess.run(ask, capture_output=True, text=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = dict(re.findall(r"^ +java\.(home|version) = (.+)", said.stderr, re.MULTILINE))
    return (Path(found["home"]), found["version"]) if len(found) == 2 else None
