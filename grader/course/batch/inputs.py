"""The files that a run reads, and digests of their content."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from grader.config.load import Config
from grader.course.marking.files import decision_paths
from grader.errors import InputError
from grader.mazes.suite import seed
from grader.mazes.suite.folder import is_clutter, maze_files

Role = Literal["config", "roster", "decision file", "maze file"]
Contents = dict[str, str]
"""Digests by path, from a folder. A single file's path is "."."""


def maze_paths(config: Config, mazes: Path | None) -> Iterator[Path]:
    """Files and folders. The built-in ones are no part of a course."""
    if mazes:
        yield mazes
    if not config.is_built_in:
        groups, examples = config.settings.groups, config.settings.examples
        names = [] if mazes else [name for group in groups for name in group.mazes]
        names += filter(None, (examples.example01, examples.example02))
        yield from map(config.resolve, names)


def people_paths(config: Config) -> dict[Path, Role]:
    """The roster, and where decisions are read from, whether anything is there or not."""
    paths: dict[Path, Role] = dict.fromkeys(decision_paths(config), "decision file")
    roster = config.settings.course.roster
    return paths | {config.resolve(roster): "roster"} if roster else paths


def contents_of(root: Path, role: Role) -> Contents:
    files, digests = [root], {}
    if root.is_dir() and role == "maze file":
        with suppress(InputError):
            files = maze_files(root)[0]
    elif root.is_dir():
        files = [f for f in root.rglob("*") if not any(map(is_clutter, f.relative_to(root).parts))]
    for file in sorted(filter(Path.is_file, files)):
        with suppress(OSError):  # What cannot be read is as good as gone.
            content = file.read_bytes().replace(b"\r\n", b"\n")  # git converts line ends.
            digests[file.relative_to(root).as_posix()] = hashlib.sha256(content).hexdigest()
    return digests


def seed_digest(folder: Path) -> str:
    """Empty if there is no seed."""
    secret = seed.seed_in_environment() or seed.seed_in_file(folder / seed.FILE_NAME)
    return secret and seed.Seed(secret).derive("basis")
