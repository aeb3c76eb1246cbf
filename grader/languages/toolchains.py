"""Finds a language's runtime on this machine, and keeps built guests in the user's cache."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from grader.errors import GraderFailure
from grader.languages.registry import LANGUAGES, SUFFIXES
from grader.messages import message
from grader.model.command import Command, Toolchain
from grader.resources import cache_folder

Versions = Mapping[str, str]
"""By language, the version that hand-ins have to run on, such as 3.12."""
ANY_VERSIONS: Versions = {}

CHANGING = "scratch-folders"
"""What lies in a folder of this name is no part of a built folder."""


PYTHON, FOLDER = "<python>", "<folder>"
"""In a recipe's command: a Python of 3.11 or later with its standard library, and the folder."""


@dataclass(frozen=True)
class Recipe:
    """How a guest is built: its files are put into a folder, and a command is run there."""

    name: str
    files: Mapping[str, Path | bytes | Callable[[], bytes]]
    command: tuple[str, ...]
    key: str = ""
    """Changes whenever what the callables among the files give would."""
    beside: tuple[str, ...] = ()
    """Patterns of the project's files that a referee needs in order to run beside the guest."""
    spelled: Callable[[Path], Path] = Path
    """Gives the folder a path that the runtime can take."""
    unreadable: tuple[str, ...] = ()
    """Programs that a container may run but not read. That closes their memory in /proc."""

    @cached_property
    def digest(self) -> str:
        given = [
            (n, _content(each)) for n, each in sorted(self.files.items()) if not callable(each)
        ]
        hashed = hashlib.sha256(ascii((sorted(self.files), self.command, self.key)).encode())
        for name, content in given:
            hashed.update(name.encode() + content)
        return hashed.hexdigest()

    def contents(self) -> dict[str, bytes]:
        return {name: _content(each) for name, each in self.files.items()}

    def command_in(self, folder: str, python: str) -> list[str]:
        return [python if word == PYTHON else word.replace(FOLDER, folder) for word in self.command]


def _content(file: Path | bytes | Callable[[], bytes]) -> bytes:
    return file.read_bytes() if isinstance(file, Path) else file() if callable(file) else file


class GuestProgram(Protocol):
    """A kind's guest in one language."""

    def guest_recipe(self, toolchain: Toolchain) -> Recipe: ...

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        """`form` is that of the `Program`."""


Guests = Mapping[str, GuestProgram]
"""By language."""


class Built(NamedTuple):
    folder: str
    build: str
    """See `Toolchain.build`."""


def host_toolchain(language: str, versions: Versions = ANY_VERSIONS) -> Toolchain:
    return LANGUAGES[language].host_toolchain(versions.get(language, ""))


def short_version(description: str) -> str:
    """3.11 for `Python 3.11.7`."""
    return ".".join(description.rpartition(" ")[2].split(".")[:2])


def provide_on_host(toolchain: Toolchain, recipe: Recipe) -> Toolchain:
    """See `Sandbox.provide`."""

    def build(folder: Path) -> None:
        for name, content in recipe.contents().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        command = recipe.command_in(str(folder := recipe.spelled(folder)), sys.executable)
        done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=False)
        if done.returncode:
            said = (done.stderr or done.stdout).decode(errors="replace").strip()[-1500:]
            raise GraderFailure(f"the guest {recipe.name} cannot be built: {said}")

    key = f"{recipe.digest} {toolchain.executable} {toolchain.version}"
    folder, token = built_folder(recipe.name, key, build)
    return replace(toolchain, guest=str(recipe.spelled(Path(folder))), build=token)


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
            message("errors.no_cache", path=str(folder), cause=str(error))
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
