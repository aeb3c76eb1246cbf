"""Finds a language's runtime on this machine, and keeps its built guest in the user's cache."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderFailure
from grader.languages.registry import LANGUAGES, SUFFIXES
from grader.model.command import Toolchain
from grader.resources import PACKAGE, cache_folder

Versions = Mapping[str, str]
"""By language, the version that hand-ins have to run on, such as 3.12."""
ANY_VERSIONS: Versions = {}

CHANGING = "scratch-folders"
"""What lies in a folder of this name is no part of a built folder."""


class Built(NamedTuple):
    folder: str
    build: str
    """See `Toolchain.build`."""


def host_toolchain(language: str, versions: Versions = ANY_VERSIONS) -> Toolchain:
    return LANGUAGES[language].host_toolchain(versions.get(language, ""))


def short_version(description: str) -> str:
    """3.11 for `Python 3.11.7`."""
    return ".".join(description.rpartition(" ")[2].split(".")[:2])


@cache
def _guest_digest(language: str) -> str:
    folder = PACKAGE / "languages" / language
    digest = hashlib.sha256((folder / "build_guest.py").read_bytes())
    for file in sorted([*folder.glob("guest/*"), *folder.glob("programs/**/*")]):
        if file.suffix == SUFFIXES[language]:
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def built_guest(language: str, runtime: str, build: Callable[[Path], None]) -> Built:
    return built_folder(language, f"{_guest_digest(language)} {runtime}", build)


def built_folder(
    name: str, key: str, build: Callable[[Path], None], *, by_content: bool = True
) -> Built:
    """A folder of the cache. It is made anew unless its files are as `build` has left them."""
    folder = cache_folder() / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    stamp = folder.with_suffix(".ready")

    def intact() -> Built | None:
        with suppress(OSError):
            fingerprint, _, token = stamp.read_text("latin-1").partition(" ")
            if fingerprint == _fingerprint(folder, by_content):
                return Built(str(folder), token)
        return None

    if found := intact():
        return found
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if found := intact():
                return found
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            build(folder)
            token = os.urandom(8).hex()
            stamp.write_text(f"{_fingerprint(folder, by_content)} {token}")
    except OSError as error:
        raise GraderFailure(
            f"cannot prepare {folder}: {error}. "
            "Set MAZE_GRADER_CACHE to a folder on a local disk that can be written."
        ) from error
    return Built(str(folder), token)


def _fingerprint(folder: Path, by_content: bool) -> str:
    checksum = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - {CHANGING})
        for name in sorted(names):
            file = f"{parent}{os.sep}{name}"
            checksum = zlib.crc32(ascii((name, os.lstat(file).st_size)).encode(), checksum)
            if by_content:
                checksum = zlib.crc32(Path(file).read_bytes(), checksum)
    return str(checksum)


if __name__ == "__main__":  # Builds every guest, and describes the toolchains. For an image.
    print(json.dumps({language: vars(host_toolchain(language)) for language in SUFFIXES}))
