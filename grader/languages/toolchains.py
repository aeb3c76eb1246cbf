"""Finds a language's runtime on this machine, and keeps its built guest in the user's cache."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from grader.errors import GraderFailure
from grader.languages.registry import part
from grader.model.command import Toolchain
from grader.resources import PACKAGE, cache_folder


def host_toolchain(language: str) -> Toolchain:
    toolchain: Toolchain = part(language, "toolchain").host_toolchain()
    return toolchain


@cache
def guest_digest(language: str) -> str:
    """Changes whenever that language's guest does."""
    folder = PACKAGE / "languages" / language
    digest = hashlib.sha256((folder / "build_guest.py").read_bytes())
    for file in sorted([*folder.glob("guest/*"), *folder.glob("programs/**/*")]):
        if file.suffix in (".py", ".java"):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def built_guest(language: str, runtime: str, build: Callable[[Path], None]) -> str:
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
