"""What a run over a class is asked to do, and the inputs that it reads for that."""

import hashlib
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from grader.config import seed
from grader.config.load import FILE_NAME, Config, load_config, refuse_overlooked_config
from grader.exercises.base import Sheet
from grader.exercises.registry import KINDS, load_sheet, wanted_by
from grader.files import is_clutter
from grader.intake.collect import collect_hand_ins
from grader.messages import Lang
from grader.model.hand_in import HandIn

Role = str
"""What a message calls a file: "config", "roster", "decision file" or a `Kind.role`."""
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
    sheet: Sheet
    hand_ins: Sequence[HandIn]
    """As they were uploaded."""
    own_files: tuple[Path, ...]
    """The course's files, which are no hand-ins even where they lie among them."""
    read: dict[Path, tuple[Role, Contents]]
    """The config and the tasks' files, as they were when they were read."""
    seed: str
    """A digest of the secret seed, if cases derive from it."""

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
    kinds = [(KINDS[table.kind], table) for table in config.settings.task_tables]
    for kind, table in kinds:
        paths |= dict.fromkeys(kind.inputs(config, table, call.mazes), kind.role)
    read = {path: (role, contents_of(path, role)) for path, role in paths.items()}
    needs_seed = any(kind.needs_seed(config, call.mazes) for kind, _ in kinds)
    seed = seed_digest(config.folder) if needs_seed else ""
    of_tasks = (config.resolve(path) for _, table in kinds for path in table.paths)
    own_files = (
        call.out,
        config.path,
        *people_paths(config),
        *of_tasks,
        *filter(None, [call.mazes]),
    )
    hand_ins = collect_hand_ins(call.path, wanted_by(config), ignore=own_files)
    return Order(call, config, load_sheet(config, call.mazes), hand_ins, own_files, read, seed)


def people_paths(config: Config) -> dict[Path, Role]:
    """The roster, and where decisions are read from, whether anything is there or not."""
    decisions = config.overrides, config.marking, config.corrections, config.mailed
    paths: dict[Path, Role] = dict.fromkeys(decisions, "decision file")
    return paths | {config.roster: "roster"} if config.roster else paths


def contents_of(root: Path, role: Role) -> Contents:
    files, digests = [root], {}
    if root.is_dir() and (kind := next((k for k in KINDS.values() if k.role == role), None)):
        files = kind.files_in(root)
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
