"""What lies in the output folder, and what of it a run would destroy and so sets aside."""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.course.publishing.basis import Basis
from grader.course.publishing.output import (
    Publication,
    Stamps,
    checksums_on_disk,
    free_path,
    written_files,
)
from grader.course.store.database import FILE_NAME as STORE_NAME
from grader.course.store.database import read_state
from grader.course.store.roll import Roll
from grader.messages import Message, message
from grader.model.results_file import FILE_NAME, ResultsFile
from grader.reports.class_files import CLASS_FILES
from grader.reports.file_names import SIMILARITY_PAGE, page_paths

FOLDER = "set-aside"
_NAMES_LISTED = 5


@dataclass(frozen=True)
class Survey:
    ours: dict[str, int]
    """The checksums of the reports that may be kept, replaced or removed."""
    to_save: tuple[str, ...]
    target: Path
    """Where those go."""
    other_class: int = 0
    """If all reports are set aside, of how many hand-ins they are."""

    def notice(self, tense: str) -> Message:
        """`tense` is "will" or "did"."""
        if self.other_class:
            key = f"notices.{tense}_set_class_aside"
            return message(key, count=self.other_class, folder=str(self.target))
        names = ", ".join(self.to_save[:_NAMES_LISTED]) + " …" * (len(self.to_save) > _NAMES_LISTED)
        return message(f"notices.{tense}_set_files_aside", names=names, folder=str(self.target))

    def copy_store(self, out: Path) -> None:
        """With it, another class's reports can still be checked and exported where they go."""
        if self.other_class:
            self.target.mkdir(parents=True)
            shutil.copy(out / STORE_NAME, self.target)


def survey(out: Path, basis: Basis, roll: Roll, database: sqlite3.Connection) -> Survey:
    written = written_files(database)
    listed = _ids_in_unknown_results(out, written)
    trusted = [] if listed is None else _reports_of(listed)
    names = dict.fromkeys([*_reports_of(basis.hand_ins), *trusted, *(name for name, _ in written)])
    on_disk = checksums_on_disk(out, names, read_state(database, Stamps))
    ours = {name: each for name, each in on_disk.items() if (name, each) in written}
    ours |= {name: on_disk[name] for name in trusted if name in on_disk}

    last = read_state(database, Publication)
    shown = roll.of_run(last.basis.path, last.basis.hand_ins) if last and last.basis else roll
    if listed is not None:
        shown = roll.of_run(shown.path, listed)
    if ours and not shown.is_continued_by(basis.path, basis.hand_ins):
        on_disk |= checksums_on_disk(out, [SIMILARITY_PAGE])
        return Survey({}, tuple(on_disk), free_path(out / FOLDER), len(shown.members))
    others = tuple(name for name in on_disk if name not in ours)
    return Survey(ours, others, free_path(out / FOLDER))


def _reports_of(ids: Iterable[str]) -> list[str]:
    return [*CLASS_FILES, *(page for each in ids for page in page_paths(each))]


def _ids_in_unknown_results(out: Path, written: dict[tuple[str, int], str]) -> list[str] | None:
    """Reports that the store does not know are ours if a results.json of ours lists them.

    An earlier release has written them, or the store was deleted or restored from a backup.
    """
    if checksums_on_disk(out, [FILE_NAME]).items() - written.keys():
        with suppress(ValueError, msgspec.DecodeError, RecursionError):
            results = msgspec.json.decode((out / FILE_NAME).read_bytes(), type=ResultsFile)
            return [each.id for each in results.submissions]
    return None
