"""Finds this machine's Python and JDK, and keeps a built guest for each in the user's cache."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path

from grader.errors import GraderFailure
from grader.resources import PACKAGE
from grader.sandboxes.base import Toolchain

OLDEST_JDK = 17
_INSTALL_JDK = (
    f"Install a JDK, version {OLDEST_JDK} or newer (Debian, Ubuntu: apt install "
    "default-jdk-headless; elsewhere: adoptium.net), and put javac on PATH or set JAVA_HOME."
)


def host_toolchain(language: str) -> Toolchain:
    return _java() if language == "java" else _python()


@cache
def guest_digest(language: str) -> str:
    """Changes whenever that language's guest does."""
    guests = PACKAGE / "guests"
    digest = hashlib.sha256((guests / "build.py").read_bytes())
    for file in sorted((guests / language).rglob("*")):
        if file.suffix in (".py", ".java"):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def _python() -> Toolchain:
    def build(folder: Path) -> None:
        from grader.guests.build import build_python

        build_python(folder)

    # The interpreter behind a virtual environment, which knows nothing of that environment.
    executable = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    base = {"platbase": sys.base_exec_prefix, "base": sys.base_prefix}
    libraries = [sysconfig.get_path(name, vars=base) for name in ("stdlib", "platstdlib")]
    return Toolchain(
        version="Python {}.{}.{}".format(*sys.version_info),
        executable=executable,
        guest=_built_guest("python", sys.version, build),
        readable=(executable, *libraries, str(Path(sys.base_prefix, "lib"))),
    )


def _java() -> Toolchain:
    home, version = _find_jdk()

    def build(folder: Path) -> None:
        from grader.guests.build import build_java

        try:
            build_java(folder, home)
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip()[:500]
            raise GraderFailure(f"the JDK in {home} does not work: {said}") from error

    # Distributions link a JDK's configuration to /etc.
    links = [p for part in ("conf", "lib") for p in (home / part).rglob("*") if p.is_symlink()]
    return Toolchain(
        version=f"Java {version}",
        executable=str(home / "bin" / "java"),
        guest=_built_guest("java", f"{home} {version}", build),
        readable=(str(home), *sorted(os.path.realpath(link) for link in links)),
    )


def _find_jdk() -> tuple[Path, str]:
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


def _built_guest(language: str, runtime: str, build: Callable[[Path], None]) -> str:
    key = hashlib.sha256(f"{guest_digest(language)} {runtime}".encode()).hexdigest()[:16]
    folder = cache_folder() / f"{language}-{key}"
    stamp = folder / "ready"
    try:
        if not stamp.exists():
            from filelock import FileLock

            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                if not stamp.exists():
                    build(folder)
                    stamp.touch()
    except OSError as error:
        raise GraderFailure(
            f"cannot prepare the {language} guest: {error}. "
            "Set MAZE_GRADER_CACHE to a folder that can be written."
        ) from error
    return str(folder)


def cache_folder() -> Path:
    if chosen := os.environ.get("MAZE_GRADER_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("maze-grader", appauthor=False).resolve()
