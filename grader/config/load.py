"""Finds and reads grade.toml."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.config.settings import FORMAT, Settings, with_sheet_defaults
from grader.config.toml_file import read_toml
from grader.errors import InputError
from grader.resources import data_path

FILE_NAME = "grade.toml"
MARKING = "marking"


@dataclass(frozen=True)
class Config:
    path: Path
    settings: Settings
    working_folder: Path = Path()

    @property
    def folder(self) -> Path:
        """The course folder. With the built-in assignment, the one that `grade` was run in."""
        return self.working_folder if self.is_built_in else self.path.parent

    @cached_property
    def is_built_in(self) -> bool:
        return self.path == _built_in_path()

    @property
    def roster(self) -> Path | None:
        return self.resolve(name) if (name := self.settings.course.roster) else None

    @cached_property
    def overrides(self) -> Path:
        name = self.settings.course.overrides
        return self.resolve(name) if name else self.folder / "overrides.toml"

    @property
    def marking(self) -> Path:
        """What the review app saves, and further files of decisions."""
        return self.folder / MARKING

    @property
    def corrections(self) -> Path:
        return self.folder / "corrections"

    @property
    def mailed(self) -> Path:
        """Work that students sent outside the LMS."""
        return self.folder / "mailed"

    def resolve(self, name: str) -> Path:
        """A path written in the file is relative to the file."""
        if "\0" in name:
            raise InputError(f"{self.path}: the path {name!r} holds a null character")
        return self.path.parent / name.replace("\\", "/")


def load_config(path: Path | None = None, working_folder: Path = Path()) -> Config:
    """Reads `path`, else ./grade.toml, else the built-in assignment."""
    if path is None:
        local = working_folder / FILE_NAME
        if not (local.exists() or local.is_symlink()):
            return replace(built_in_config(), working_folder=working_folder)
        path = local
    return Config(
        path, read_toml(path, Settings, FORMAT, complete=with_sheet_defaults), working_folder
    )


def refuse_overlooked_config(config: Config, hand_ins: Path) -> None:
    """For a config that was not named: the hand-ins must not lie in another course's folder."""
    start = Path(os.path.abspath(hand_ins))  # noqa: PTH100 (a link counts where it lies)
    folders = [start, *start.parents] if config.is_built_in else [start, start.parent]
    file = next(filter(os.path.isfile, (folder / FILE_NAME for folder in folders)), None)
    if file and not file.samefile(config.path):
        used = "the built-in assignment" if config.is_built_in else config.path
        raise InputError(
            f"{file}: lies beside the hand-ins, but from this folder {used} would be used. "
            f"Run `grade` in {file.parent}, or name the config that counts with --config."
        )


def built_in_config() -> Config:
    return load_config(_built_in_path())


def _built_in_path() -> Path:
    return data_path(f"fixtures/{FILE_NAME}")
