"""Finds a language's runtime on this machine, and keeps its built guest in the user's cache."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GraderFailure
from grader.languages.registry import SUFFIXES, part
from grader.model.command import Command, Toolchain
from grader.resources import PACKAGE, cache_folder

if TYPE_CHECKING:
    from grader.config.limits import RunLimits


def host_toolchain(language: str) -> Toolchain:
    toolchain: Toolchain = part(language, "toolchain").host_toolchain()
    return toolchain


def guest_command(language: str, toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
    command: Command = part(language, "command").guest_command(toolchain, form, limits)
    return command


@cache
def _guest_digest(language: str) -> str:
    folder = PACKAGE / "languages" / language
    digest = hashlib.sha256((folder / "build_guest.py").read_bytes())
    for file in sorted([*folder.glob("guest/*"), *folder.glob("programs/**/*")]):
        if file.suffix == SUFFIXES[language]:
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def built_guest(language: str, runtime: str, build: Callable[[Path], None]) -> str:
    key = hashlib.sha256(f"{_guest_digest(language)} {runtime}".encode()).hexdigest()[:16]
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


if __name__ == "__main__":  # Builds every guest, and describes the toolchains. For an image.
    print(json.dumps({language: vars(host_toolchain(language)) for language in SUFFIXES}))
