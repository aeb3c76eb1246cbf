"""Finds and reads the files that hold people's decisions."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from grader.config.load import Config
from grader.config.toml_file import read_toml
from grader.course.marking import changes
from grader.course.marking.addressees import Addressees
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

    def mailed(self) -> tuple[MailFolder, ...]:
        return self._folders(self._config.mailed, read_mail_folder)

    def read(self, addressees: Addressees) -> Written:
        config = self._config
        with locked(config.folder):
            folder = config.marking / changes.FOLDER
            everything = _files_below(config.marking)
            names = [name for name in everything if name.endswith(".toml")]
            others = (name for name in everything if not name.endswith(".toml"))
            earlier = f"{config.marking / changes.EARLIER}{os.sep}"
            refuse_misnamed(config.overrides, (n for n in others if not n.startswith(earlier)))
            prefix = f"{folder}{os.sep}"
            saves = [
                self._cached(n, [n], changes.read_saved) for n in names if n.startswith(prefix)
            ]
            files = [self._cached(n, [n], _read_file) for n in names if not n.startswith(prefix)]
            by_hand = []
            if config.settings.course.overrides or os.path.lexists(config.overrides):
                by_hand.append(self._cached(str(config.overrides), [], _read_file))
            corrections = self._folders(config.corrections, read_correction)
            mailed = self.mailed()
        found = addressees, by_hand, files, saves, corrections, mailed
        if self._last is None or self._last[0] != found:
            marks = Marks(files, saves, addressees)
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
