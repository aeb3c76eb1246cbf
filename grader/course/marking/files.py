"""Finds and reads the files that hold people's decisions."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from grader.config.load import Config
from grader.config.toml_file import read_toml
from grader.course.marking import changes
from grader.course.marking.addressees import Addressees
from grader.course.marking.changes import Saved
from grader.course.marking.corrections import Correction, read_correction
from grader.course.marking.lock import locked
from grader.course.marking.mailed import MailFolder, read_mail_folder
from grader.course.marking.marks import Marks
from grader.course.marking.misnamed import refuse_misnamed
from grader.course.marking.replay import replayed
from grader.course.overrides import FORMAT, OverridesFile
from grader.errors import InputError
from grader.intake.wanted import Wanted

_Content = TypeVar("_Content")
_OF_SAVES = (changes.FOLDER, changes.EARLIER)
_SAVES_CHECKED_PER_SECOND = 500


@dataclass(frozen=True)
class Written:
    """All decisions as they stand in the files, with the app's saves applied."""

    files: tuple[tuple[Path, OverridesFile], ...]
    """The overrides file comes first."""
    corrections: tuple[Correction, ...]
    mailed: tuple[MailFolder, ...]
    marks: Marks


class DecisionFiles:
    """Reads again only what has changed on disk, as the review app asks at every request."""

    def __init__(self, config: Config, wanted: Wanted) -> None:
        self._config, self._wanted = config, wanted
        self._last: tuple[object, Written] | None = None
        self._known: dict[str, tuple[object, Any]] = {}
        self._saves = _Saves(config.marking / changes.FOLDER)

    def mailed(self) -> tuple[MailFolder, ...]:
        return self._folders(self._config.mailed, read_mail_folder)

    def read(self, addressees: Addressees) -> Written:
        config = self._config
        with locked(config.folder):
            folder = config.marking / changes.FOLDER
            inner = (each for each in config.marking.glob("*") if each.name not in _OF_SAVES)
            rest = sorted(name for each in inner for name in _files_in(each))
            saves, others = self._saves.read()
            others += [name for name in rest if not name.endswith(".toml")]
            refuse_misnamed(config.overrides, others)
            files = [self._cached(n, [n], _read_file) for n in rest if n.endswith(".toml")]
            by_hand = []
            if config.settings.course.overrides or os.path.lexists(config.overrides):
                by_hand.append(self._cached(str(config.overrides), [], _read_file))
            corrections = self._folders(config.corrections, read_correction)
            mailed = self.mailed()
        found = addressees, by_hand, files, saves, corrections, mailed
        if self._last is None or self._last[0] != found:
            marks = self._last and self._last[1].marks.extended(files, saves, addressees)
            marks = marks or Marks(files, saves, addressees)
            entries = replayed(by_hand, marks, folder)
            self._last = found, Written(entries, corrections, mailed, marks)
        return self._last[1]

    def _folders(
        self, root: Path, read: Callable[[Path, Wanted], _Content]
    ) -> tuple[_Content, ...]:
        return tuple(
            self._cached(str(each), parts, lambda path: read(path, self._wanted))
            for each in sorted(root.glob("[!.]*"))
            if (parts := _files_below(each)) or not each.is_dir()
        )

    def _cached(self, name: str, parts: list[str], read: Callable[[Path], _Content]) -> _Content:
        stamps = [(part, stamp(part)) for part in parts or [name]]
        if self._known.get(name, (None,))[0] != stamps:
            self._known[name] = stamps, read(Path(name))
        content: _Content = self._known[name][1]
        return content


class _Saves:
    """The files in marking/changes/. The app rewrites none, so it only looks for new names.

    An edit by hand is noticed too: at once among few files, and after seconds among thousands.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._next_check = folder, 0.0
        self._listed: list[str] = []
        self._known: dict[str, tuple[object, tuple[str, Saved]]] = {}
        self._saves: list[tuple[str, Saved]] = []
        self._others: list[str] = []

    def read(self) -> tuple[list[tuple[str, Saved]], list[str]]:
        """Also the paths of the files there that do not end in .toml."""
        listed = os.listdir(self._folder) if self._folder.is_dir() else []  # noqa: PTH208
        added = {*listed}.difference(self._listed) if listed != self._listed else set()
        if time.monotonic() >= self._next_check or len(listed) - len(added) < len(self._listed):
            self._take(_files_below(self._folder), {}, [])
            self._next_check = time.monotonic() + len(listed) // _SAVES_CHECKED_PER_SECOND
        elif added:
            paths = [path for name in added for path in _files_in(self._folder / name)]
            self._take(paths, dict(self._known), [*self._others])
        self._listed = listed
        return self._saves, [*self._others]

    def _take(
        self,
        paths: list[str],
        known: dict[str, tuple[object, tuple[str, Saved]]],
        others: list[str],
    ) -> None:
        for path in paths:
            if not path.endswith(".toml"):
                others.append(path)
                continue
            now, last = stamp(path), self._known.get(path)
            known[path] = last if last and last[0] == now else (now, changes.read_saved(Path(path)))
        self._known, self._others = known, others
        self._saves = [known[path][1] for path in sorted(known)]


def _read_file(path: Path) -> tuple[Path, OverridesFile]:
    content = read_toml(path, OverridesFile, FORMAT)
    for entry in content.override:
        if not entry.decided():
            raise InputError(
                f"{path}: the entry for `{entry.id}` does nothing; "
                "give it a `score`, `adjust`, `criteria`, `comment` or `extension`"
            )
    return path, content


def _files_in(path: Path) -> list[str]:
    return _files_below(path) if path.is_dir() else [str(path)] * (not path.name.startswith("."))


def _files_below(folder: Path) -> list[str]:
    """Hidden ones are an editor's, or half written."""
    return sorted(
        parent + os.sep + name
        for parent, _, names in os.walk(folder)
        for name in names
        if not name.startswith(".")
    )


def stamp(name: str | Path) -> object:
    """Changes whenever the file is written."""
    try:
        status = os.stat(name)  # noqa: PTH116
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
