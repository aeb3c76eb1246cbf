"""What a run over a class is asked to do, and the inputs that it reads for that."""

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from grader.config import seed
from grader.config.load import FILE_NAME, Config, load_config, refuse_overlooked_config
from grader.errors import InputError
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.staff.suite.folder import is_clutter, maze_files
from grader.exercises.maze.staff.suite.load import load_suite
from grader.intake.collect import collect_hand_ins
from grader.messages import Lang
from grader.model.hand_in import HandIn

Role = Literal["config", "roster", "decision file", "maze file"]
Contents = dict[str, str]
"""Digests by path, from a folder. A single file's path is "."."""


@dataclass(frozen=True)
class Call:
    """The arguments of `grade PATH`."""

    path: Path
    out: Path
    config: Path | None = None
    mazes: Path | None = None
    sandbox: str = "auto"
    lang: Lang | None = None
    jobs: int | None = None
    force: bool = False
    working_folder: Path = Path()
    """Where grade.toml is looked for."""
    retry: bool = True
    """Whether a result that another try could better is tried again."""


@dataclass(frozen=True)
class Order:
    call: Call
    config: Config
    suite: Suite
    hand_ins: Sequence[HandIn]
    """As they were uploaded."""
    own_files: tuple[Path, ...]
    """The course's files, which are no hand-ins even where they lie among them."""
    read: dict[Path, tuple[Role, Contents]]
    """The config and the mazes, as they were when they were read."""
    seed: str
    """A digest of the secret seed, if mazes derive from it."""

    @property
    def out(self) -> Path:
        return self.call.out

    @property
    def private(self) -> tuple[Path, ...]:
        """What no hand-in may read."""
        return self.call.path, self.config.path.parent, *self.own_files

    @property
    def jobs(self) -> int:
        if self.call.jobs:
            return self.call.jobs
        if sys.platform == "linux":
            return len(os.sched_getaffinity(0))
        return min(os.cpu_count() or 1, 60)  # Windows can wait on no more processes.


def read_order(call: Call) -> Order:
    config = load_config(call.config, call.working_folder)
    if not call.config:
        refuse_overlooked_config(config, call.path)
    if call.lang:
        config = replace(config, settings=msgspec.structs.replace(config.settings, lang=call.lang))
    paths: dict[Path, Role] = {call.config or call.working_folder / FILE_NAME: "config"}
    paths |= dict.fromkeys(maze_paths(config, call.mazes), "maze file")
    read = {path: (role, contents_of(path, role)) for path, role in paths.items()}
    groups = () if call.mazes else config.settings.groups
    seed = seed_digest(config.folder) if any(g.hidden and g.generate for g in groups) else ""
    own_files = (call.out, config.path, *people_paths(config), *filter(None, [call.mazes]))
    hand_ins = collect_hand_ins(call.path, ignore=own_files)
    suite = load_suite(config, call.mazes)
    return Order(call, config, suite, hand_ins, own_files, read, seed)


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
    decisions = config.overrides, config.marking, config.corrections, config.mailed
    paths: dict[Path, Role] = dict.fromkeys(decisions, "decision file")
    return paths | {config.roster: "roster"} if config.roster else paths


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
    return secret and seed.Seed(secret).fingerprint
