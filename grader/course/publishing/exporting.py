"""Lets an export read only a publication that is whole and current, and records what went out."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

from grader.course.publishing.basis import changes_since
from grader.course.publishing.output import (
    Publication,
    checksums_on_disk,
    claimed,
    free_path,
    written_files,
)
from grader.course.store.database import FILE_NAME as STORE_NAME
from grader.course.store.database import open_database, read_state
from grader.course.store.history import Exported, History, read_exported, save_exported
from grader.errors import InputError
from grader.files import write_atomically, zipped
from grader.lms.exports.export import Export, read_results
from grader.lms.sheets.formulas import text_cell
from grader.model.results_file import FILE_NAME
from grader.reports.file_names import STUDENT_FOLDER, page_paths
from grader.reports.grades_csv import csv_bytes

FOLDER = "exported"
_CHANGES_LISTED = 8
_UNCHECKED = (
    "Nothing records what these results rest on, so they may be out of date. "
    "Grade again if hand-ins, decisions or settings have changed since."
)


class OpenPublication:
    def __init__(self, out: Path, database: sqlite3.Connection, *, anyway: bool) -> None:
        self._out, self._database, self._anyway = out, database, anyway
        self._publication = read_state(database, Publication) or Publication(None)
        if not self._publication.is_whole:
            raise InputError(
                f"{out}: the last run was interrupted, so these reports do not belong together. "
                "Grade again."
            )
        basis = self._publication.basis
        self.changes = [*changes_since(basis, out), *self._edited_reports()] if basis else []
        self.warnings: tuple[str, ...] = () if basis else (_UNCHECKED,)
        if self.changes:
            more = len(self.changes) - _CHANGES_LISTED
            listed = "; ".join(self.changes[:_CHANGES_LISTED]) + f"; and {more} more" * (more > 0)
            self.warnings = (f"These results are out of date: {listed}.",)
            if not anyway:
                advice = "Grade again, or add --anyway to export them as they are."
                raise InputError(f"{out}: {self.warnings[0]} {advice}")

    def _edited_reports(self) -> Iterator[str]:
        written = written_files(self._database)
        names = [n for n, _ in written if n == FILE_NAME or n.startswith(f"{STUDENT_FOLDER}/")]
        for name, checksum in checksums_on_disk(self._out, names).items():
            if (name, checksum) not in written:
                yield f"the report {name} is not the one that was published"

    def begin(self, lms: str, *, replace_grades: bool = False) -> Export:
        export = Export(
            self._out, read_results(self._out), self._first_seen(), self._anyway, replace_grades
        )
        export.warnings += self.warnings
        if (basis := self._publication.basis) and basis.timezone:
            export.zone = ZoneInfo(basis.timezone)
        for row in read_exported(self._database):
            if row.lms == lms and row.grade:
                export.sent_before[row.recipient].append(Decimal(row.grade))
        return export

    def _first_seen(self) -> dict[str, str]:
        """By hand-in id, since when its sources have been the ones that are published."""
        basis, times = self._publication.basis, {}
        for key, entries in History(self._database).entries.items():
            digest = basis.hand_ins.get(key, "").partition(" ")[0] if basis else entries[-1].digest
            for entry in reversed(entries):
                if entry.digest != digest or not digest:
                    break
                times[key] = entry.graded_at
        return times

    def record(self, lms: str, export: Export) -> Path | None:
        """Keeps the grades and pages that went out, if any did and it may write. Says where."""
        if not (export.sent and os.access(self._out, os.W_OK)):
            return None
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        rows = [
            Exported(s.id, now, s.score, s.points, s.max_points, lms, recipient, grade)
            for s, recipient, grade in export.sent
            if s.score is not None and s.points is not None
        ]
        pages = {page_paths(row.id)[0] for row in rows}
        files = {n: (self._out / n).read_bytes() for n in pages if (self._out / n).is_file()}
        files[FILE_NAME] = (self._out / FILE_NAME).read_bytes()
        cells = ([text_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
        files["sent.csv"] = csv_bytes([Exported._fields, *cells])
        path = free_path(self._out / FOLDER, f"-{lms}.zip")
        write_atomically(path, zipped(files))
        with self._database:
            save_exported(self._database, rows)
        os.utime(path.parent)  # A review app watches it, and may have looked too early.
        return path


@contextmanager
def open_publication(out: Path, *, anyway: bool = False) -> Iterator[OpenPublication]:
    """No run can publish into `out` meanwhile. An InputError names what has changed."""
    if not ((out / FILE_NAME).is_file() or (out / STORE_NAME).is_file()):
        raise InputError(
            f"{out / FILE_NAME}: no such file. "
            "Run `grade PATH` first, or name its output with --reports."
        )
    with ExitStack() as stack:
        if is_writable := os.access(out, os.W_OK):
            stack.enter_context(claimed(out))
        database = stack.enter_context(open_database(out, read_only=not is_writable))
        yield OpenPublication(out, database, anyway=anyway)
