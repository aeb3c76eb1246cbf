"""Lets an export read only a publication that is whole and current, and records what went out."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

from grader.course.publishing.basis import changes_since
from grader.course.publishing.delivery import deliver, note_delivery, older_files
from grader.course.publishing.output import (
    Publication,
    checksums_on_disk,
    claimed,
    free_path,
    written_files,
)
from grader.course.store.database import FILE_NAME as STORE_NAME
from grader.course.store.database import open_database, read_state
from grader.course.store.exported import (
    Exported,
    drop_last_exported,
    last_published,
    read_accepted,
    read_exported,
    save_accepted,
    save_exported,
)
from grader.course.store.history import History
from grader.errors import InputError
from grader.files import zipped
from grader.lms.exports.doubts import LOWER, OUT_OF_DATE, Doubts
from grader.lms.exports.export import Export, Sent, read_results, scale_of
from grader.lms.sheets.formulas import text_cell
from grader.model.results_file import FILE_NAME
from grader.reports.file_names import STUDENT_FOLDER, page_paths
from grader.reports.grades_csv import csv_bytes

FOLDER = "exported"
_CHANGES_LISTED = 8
_UNRECORDED = "Nothing records what these results rest on, so they may be out of date."


class OpenPublication:
    def __init__(
        self, out: Path, database: sqlite3.Connection, *, anyway: bool, accept: Iterable[str]
    ) -> None:
        self._out, self._database, self._anyway = out, database, anyway
        self._to_accept = frozenset(map(str.casefold, accept))
        self._publication = read_state(database, Publication) or Publication(None)
        if not self._publication.is_whole:
            raise InputError(
                f"{out}: the last run was interrupted, so these reports do not belong together. "
                "Grade again."
            )
        basis = self._publication.basis
        self.changes = [*changes_since(basis, out), *self._edited_reports()] if basis else []
        more = len(self.changes) - _CHANGES_LISTED
        listed = "; ".join(self.changes[:_CHANGES_LISTED]) + f"; and {more} more" * (more > 0)
        problem = listed and f"These results are out of date: {listed}." if basis else _UNRECORDED
        if problem and not (anyway or OUT_OF_DATE in self._to_accept):
            advice = f"Grade again, or add --accept {OUT_OF_DATE} to export them as they are."
            raise InputError(f"{out}: {problem} {advice}")
        self.warnings = (problem,) if problem else ()

    def _edited_reports(self) -> Iterator[str]:
        written = written_files(self._database)
        names = [n for n, _ in written if n == FILE_NAME or n.startswith(f"{STUDENT_FOLDER}/")]
        for name, checksum in checksums_on_disk(self._out, names).items():
            if (name, checksum) not in written:
                yield f"the report {name} is not the one that was published"

    def begin(self, lms: str, *, replace_grades: bool = False) -> Export:
        results = read_results(self._out)
        doubts = Doubts(self._anyway, self._to_accept, read_accepted(self._database))
        published = last_published(self._database, scale_of(results))
        first_seen, english = self._first_seen(), self._publication.in_english
        export = Export(
            self._out, results, first_seen, doubts, published, replace_grades, translations=english
        )
        export.warnings += self.warnings
        if (basis := self._publication.basis) and basis.timezone:
            export.zone = ZoneInfo(basis.timezone)
        for row in read_exported(self._database):
            if row.lms == lms and row.grade:
                sent = Sent(Decimal(row.grade), row.digest, row.submitted)
                export.sent_before[row.recipient].append(sent)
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

    def finish(
        self, lms: str, export: Export, folder: Path, sheets: Sequence[Path] = ()
    ) -> Path | None:
        """Writes the files and their record, or nothing. Says where a copy is kept."""
        files = {folder / name: content for name, content in export.files.items()}
        sources = [self._out / FILE_NAME, *sheets]
        for path in files:
            if path.exists() and any(map(path.samefile, sources)):
                raise InputError(f"{path}: the export reads this file. Choose another --out.")
        found = older_files(self._out, folder, self._database)
        older = [path for path in found if not any(map(path.samefile, sources))]
        rows, copy = _rows(lms, export), None
        if rows:
            copy = free_path(self._out / FOLDER, f"-{lms}.zip")
            files = {copy: self._copy(rows)} | files

        def record(undo: ExitStack) -> None:
            with self._database:
                save_exported(self._database, rows)
                save_accepted(self._database, export.doubts.accepted)
                note_delivery(self._database, folder, export.files)
            undo.callback(self._database.commit)
            undo.callback(drop_last_exported, self._database, len(rows))

        deliver(files, older, record)
        return copy

    def _copy(self, rows: list[Exported]) -> bytes:
        pages = {page_paths(row.id)[0] for row in rows}
        files = {n: (self._out / n).read_bytes() for n in pages if (self._out / n).is_file()}
        files[FILE_NAME] = (self._out / FILE_NAME).read_bytes()
        cells = ([text_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
        files["sent.csv"] = csv_bytes([Exported._fields, *cells])
        return zipped(files)


def _rows(lms: str, export: Export) -> list[Exported]:
    now, rows = datetime.now().astimezone().isoformat(timespec="seconds"), []
    for each, recipient, grade, submitted in export.sent:
        assert each.score is not None
        assert each.points is not None
        members = json.dumps({m.key: m.points for m in each.members if m.points is not None})
        is_open_fall = any(d.code == LOWER for d in export.doubts.open.get(each.id, ()))
        row = Exported(
            each.id, now, each.score, each.points, each.max_points, lms, recipient, grade
        )
        rows.append(
            row._replace(
                digest=each.digest, submitted=submitted, members=members, is_open_fall=is_open_fall
            )
        )
    return rows


@contextmanager
def open_publication(
    out: Path, *, anyway: bool = False, accept: Iterable[str] = ()
) -> Iterator[OpenPublication]:
    """No run can publish into `out` meanwhile. An InputError names what has changed."""
    if not ((out / FILE_NAME).is_file() or (out / STORE_NAME).is_file()):
        raise InputError(
            f"{out / FILE_NAME}: no such file. "
            "Run `grade PATH` first, or name its output with --reports."
        )
    if not os.access(out, os.W_OK):
        raise InputError(
            f"{out}: is read-only, so what goes out could not be recorded. Export from a copy."
        )
    with claimed(out), open_database(out) as database:
        yield OpenPublication(out, database, anyway=anyway, accept=accept)
