"""Finds a JDK on this machine."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from os.path import expanduser, expandvars
from pathlib import Path

from grader.errors import GraderFailure
from grader.messages import message
from grader.model.command import Toolchain

OLDEST_JDK = 17
_ECLIPSE = "plugins/org.eclipse.justj.openjdk.*/jre"
_MAC = "Library/Java/JavaVirtualMachines/*/Contents/Home"
_WINDOWS = "*/*jdk*", "Zulu/*"
# Where IDEs and installers put one. Linux's packages are found on PATH.
_PLACES = {
    "~": (".jdks/*", _MAC, ".sdkman/candidates/java/*", ".gradle/jdks/*", "scoop/apps/*/current"),
    "/": (_MAC, "opt/homebrew/opt/openjdk*", "usr/local/opt/openjdk*"),
    "$ProgramFiles": _WINDOWS,
    "$LOCALAPPDATA/Programs": _WINDOWS,
}
# What an IDE itself runs on may lack parts, so these come last.
_INSIDE_IDES = {
    "~": (f".p2/pool/{_ECLIPSE}", f"eclipse/{_ECLIPSE}"),
    "/Applications": ("IntelliJ*/Contents/jbr/Contents/Home", f"*/Contents/Eclipse/{_ECLIPSE}"),
    "$ProgramFiles": ("JetBrains/*/jbr",),
    "$LOCALAPPDATA/Programs": ("IntelliJ*/jbr",),
}

Jdk = tuple[Path, str]
"""Its home and version."""


def find_jdk(oldest: int = OLDEST_JDK) -> Jdk:
    """The first that is new enough: JAVA_HOME's, PATH's, then those in the usual places."""
    problem = message("errors.no_jdk")
    for home, version in _candidates():
        if _numbers(version)[0] >= oldest:
            return spelled_for_java(home), version
        problem = message("errors.old_jdk", path=str(home), version=version)
    raise GraderFailure(message("errors.install_jdk", cause=problem, oldest=oldest))


def spelled_for_java(path: Path) -> Path:
    """On Windows, Java reads its command line in the ANSI code page, which lacks most letters.

    The short names that Windows keeps for existing files are ASCII.
    """
    if sys.platform != "win32" or str(path).isascii():
        return path
    import ctypes

    short = ctypes.create_unicode_buffer(32768)
    ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short))
    spelled = short.value or str(path)
    if spelled.encode("mbcs", "replace").decode("mbcs") != spelled:
        raise GraderFailure(message("errors.unfit_for_java", path=str(path)))
    return Path(spelled)


def _candidates() -> Iterator[Jdk]:
    java_home = os.environ.get("JAVA_HOME", "").strip('"')
    compilers = [_javac_in(Path(java_home))] if java_home else []
    named = []
    for javac in filter(None, [*compilers, shutil.which("javac")]):
        if found := _describe_jdk(javac):
            named.append(found)
            yield found
    # A newer one may be installed beside one that is too old.
    yield from _newest_first({str(home.parent): ("*",) for home, _ in named} | _PLACES)
    yield from _newest_first(_INSIDE_IDES)


def _newest_first(places: dict[str, tuple[str, ...]]) -> list[Jdk]:
    # Unlike pathlib, os.path copes with a user who has no home.
    roots = {Path(expandvars(expanduser(root))): places[root] for root in places}  # noqa: PTH111
    homes = (home for root in roots for each in roots[root] for home in sorted(root.glob(each)))
    found = filter(None, map(_describe_jdk, filter(None, map(_javac_in, homes))))
    # On Windows, a JDK may not find its own parts below a folder such as Łukasz.
    return sorted(found, key=lambda jdk: (str(jdk[0]).isascii(), _numbers(jdk[1])), reverse=True)


def _javac_in(home: Path) -> str | None:
    # Not by its bare name, which on Windows is looked for in the current folder first.
    return shutil.which(str(home / "bin" / ("javac.exe" if sys.platform == "win32" else "javac")))


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _describe_jdk(javac: str) -> Jdk | None:
    home = Path(javac).resolve().parent.parent
    try:
        if (home / "release").is_file():
            release = (home / "release").read_text(errors="replace")
            if version := re.search(r'^JAVA_VERSION="(\d.*)"', release, re.MULTILINE):
                return home, version[1]
        # A stub or shim, as on macOS, has to be asked.
        ask = [javac, "-J-XshowSettings:properties", "-version"]
        said = subprocess.run(ask, capture_output=True, text=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = dict(re.findall(r"^ +java\.(home|version) = (.+)", said.stderr, re.MULTILINE))
    return (Path(found["home"]), found["version"]) if len(found) == 2 else None


def host_toolchain(_version: str = "") -> Toolchain:
    """Any JDK will do, since `--release` holds it to the course's Java."""
    home, version = find_jdk()
    # Distributions link a JDK's configuration to /etc.
    links = [p for part in ("conf", "lib") for p in (home / part).rglob("*") if p.is_symlink()]
    return Toolchain(
        version=f"Java {version}",
        executable=str(home / "bin" / "java"),
        readable=(str(home), *sorted(os.path.realpath(link) for link in links)),
    )
