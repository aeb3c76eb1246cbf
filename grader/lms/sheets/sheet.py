"""Reads a table of students from a workbook, or from a CSV file however it was saved."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from grader.decoding import decode, read_bytes
from grader.errors import InputError
from grader.lms.sheets.columns import COMMON, NAMING, Column, title_keys

SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MAX_UNPACKED_BYTES = 200_000_000
_MAX_CELLS = 5_000_000
MAX_BYTES = 20_000_000
MAX_ROWS = 50_000
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_GUARDED_FORMULA = re.compile(r"^'(?=[=+\-@])")


def read_workbook(path: Path, data: bytes) -> Iterator[list[list[str]]]:
    """Each visible sheet in turn, from its first row."""
    import python_calamine as calamine

    try:
        if data.startswith(SIGNATURES[0]):
            entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
            if sum(entry.file_size for entry in entries) > _MAX_UNPACKED_BYTES:
                raise InputError(f"{path}: unpacks to more than {_MAX_UNPACKED_BYTES:,} bytes")
        workbook = calamine.load_workbook(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                last_row, last_column = sheet.end or (0, 0)
                if last_row * last_column > _MAX_CELLS:
                    raise InputError(f"{path}: `{about.name}` spans over {_MAX_CELLS:,} cells")
                yield [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path}: cannot be read as a workbook ({error}). Save the table as CSV."
        ) from error


def _text(value: object) -> str:
    """A workbook stores every number as a fraction, ids too."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """As many as the header has."""


class Sheet:
    def __init__(self, path: Path, header: tuple[str, ...], rows: tuple[Row, ...]) -> None:
        self.path, self.header, self.rows = path, header, rows
        self.index = cache(self._index)

    def _index(self, column: Column) -> int | None:
        found = [i for i, title in enumerate(self.header) if title_keys(title) & column.keys]
        if len(found) > 1 and not column.first_wins:
            raise InputError(
                f"{self.path}: the columns `{self.header[found[0]]}` and `{self.header[found[1]]}` "
                f"both give the {column.meaning}. Rename or remove one."
            )
        return found[0] if found else None

    def cell(self, row: Row, column: Column) -> str:
        """Trimmed. Empty where the sheet has no such column, or a dash for nothing."""
        index = self.index(column)
        text = "" if index is None else _GUARDED_FORMULA.sub("", " ".join(row.cells[index].split()))
        return "" if text == "-" else text

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(f"{self.path}, line {row.line}: {problem}")


def read_sheet(path: Path) -> Sheet:
    data = read_bytes(path, MAX_BYTES)
    is_workbook = data.startswith(SIGNATURES)
    texts = map(_as_csv, read_workbook(path, data)) if is_workbook else [decode(data).text]
    for text in (unicodedata.normalize("NFC", each).replace("\0", "") for each in texts):
        if headers := list(_headers(text, "," if is_workbook else _SEPARATORS)):
            _, _, separator, header = max(headers, key=lambda each: each[:2])
            titles = tuple(cell.strip() for cell in header.cells)
            while not titles[-1] and not is_workbook:
                titles = titles[:-1]
            return Sheet(path, titles, tuple(_body(path, text, separator, header.line, titles)))
    raise InputError(
        f"{path}: has no header row that names the students. Expected a column such as "
        "`name`, `id`, `login` or `email`, or an LMS's own sheet in English or German."
    )


def _as_csv(rows: list[list[str]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
    return table.getvalue()


def _headers(text: str, separators: str) -> Iterator[tuple[int, int, str, Row]]:
    """Every row that could be the header. The best one knows most columns, and comes first."""
    for separator in separators:
        # A wrong separator may trip over quotes. The right one is reported with the body.
        with suppress(csv.Error):
            for row in islice(_rows(text, separator, strict=False), _ROWS_ABOVE_HEADER):
                keys = {key for cell in row.cells for key in title_keys(cell)}
                known = {column for column in COMMON if keys & column.keys}
                if known.intersection(NAMING):
                    yield len(known) * 1000 + min(len(row.cells), 999), -row.line, separator, row


def _rows(text: str, separator: str, *, strict: bool, skip: int = 0) -> Iterator[Row]:
    lines = (line.rstrip(" \n") + "\n" for line in islice(io.StringIO(text), skip, None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = skip + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield Row(line, tuple(cells))
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(line) from error


def _body(
    path: Path, text: str, separator: str, header_line: int, titles: tuple[str, ...]
) -> Iterator[Row]:
    width = len(titles)
    try:
        rows = _rows(text, separator, strict=True, skip=header_line - 1)
        for count, row in enumerate(rows):
            if count > MAX_ROWS:
                raise InputError(f"{path}: has more than the limit of {MAX_ROWS:,} rows")
            if any(cell.strip() for cell in row.cells[width:]):
                raise InputError(
                    f"{path}, line {row.line}: has more cells than the header has columns. "
                    f"Put a cell that contains {separator!r} in double quotes."
                )
            cells = (*row.cells, *[""] * width)[:width]
            if tuple(cell.strip() for cell in cells) != titles:
                yield Row(row.line, cells)
    except csv.Error as error:
        raise InputError(
            f"{path}, line {error}: a cell's double quotes do not pair up, or it is too long"
        ) from error
