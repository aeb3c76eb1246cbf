"""Finds and reads the files that hold people's decisions."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from grader.config.load import Config
from grader.config.toml_file import read_toml
from grader.course.marking.corrections import Correction, read_correction
from grader.course.marking.lock import FOLDER, locked
from grader.course.overrides import FORMAT, OverridesFile, overrides_path
from grader.errors import InputError

_Content = TypeVar("_Content")


@dataclass(frozen=True)
class Paths:
    overrides: Path
    marking: Path
    """What the review app saves: a file per hand-in, and one per deduction in a folder below."""
    corrections: Path

    @property
    def seen(self) -> Path:
        return self.overrides.with_suffix(".seen")


def paths_of(config: Config) -> Paths:
    return Paths(overrides_path(config), config.folder / FOLDER, config.folder / "corrections")


def decision_paths(config: Config) -> list[Path]:
    """Every file and folder that decisions are read from, whether it exists or not."""
    paths = paths_of(config)
    return [paths.overrides, paths.marking, paths.corrections]


@dataclass(frozen=True)
class Written:
    """All decisions as they stand in the files, before anybody was looked up."""

    files: tuple[tuple[Path, OverridesFile], ...]
    """The overrides file comes first."""
    corrections: tuple[Correction, ...]


class DecisionFiles:
    """Reads again only what has changed on disk, as the review app asks at every request."""

    def __init__(self, config: Config) -> None:
        self.course_folder, self.paths = config.folder, paths_of(config)
        self._is_required = bool(config.settings.course.overrides)
        self._known: dict[str, tuple[object, Any]] = {}

    def read(self) -> Written:
        with locked(self.course_folder):
            return self._read()

    def _read(self) -> Written:
        names = [name for name in _files_below(self.paths.marking) if name.endswith(".toml")]
        if self._is_required or os.path.lexists(self.paths.overrides):
            names.insert(0, str(self.paths.overrides))
        folders = sorted(self.paths.corrections.glob("[!.]*"))
        return Written(
            tuple(self._cached(name, [name], _read_file) for name in names),
            tuple(
                self._cached(str(folder), parts, read_correction)
                for folder in folders
                if (parts := _files_below(folder)) or not folder.is_dir()
            ),
        )

    def _cached(self, name: str, parts: list[str], read: Callable[[Path], _Content]) -> _Content:
        stamps = [(part, stamp(part)) for part in parts or [name]]
        if self._known.get(name, (None,))[0] != stamps:
            self._known[name] = stamps, read(Path(name))
        content: _Content = self._known[name][1]
        return content


def _read_file(path: Path) -> tuple[Path, OverridesFile]:
    content = read_toml(path, OverridesFile, FORMAT)
    for entry in content.override:
        if not entry.decided():
            raise InputError(
                f"{path}: the entry for `{entry.id}` does nothing; "
                "give it a `score`, `adjust`, `criteria`, `comment` or `extension`"
            )
    return path, content


def _files_below(folder: Path) -> list[str]:
    """Hidden ones are an editor's, or half written."""

    def walk() -> Iterator[str]:
        for parent, _, names in os.walk(folder):
            yield from (parent + os.sep + name for name in names if not name.startswith("."))

    return sorted(walk())


def stamp(name: str | Path) -> object:
    """Changes whenever the file is written."""
    try:
        status = os.stat(name)  # noqa: PTH116
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
