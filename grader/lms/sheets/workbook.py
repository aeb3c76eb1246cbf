"""Reads the sheets of an Excel or OpenDocument workbook as rows of text."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from grader.errors import InputError

SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MAX_UNPACKED_BYTES = 200_000_000
_MAX_CELLS = 5_000_000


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
