"""The zip of student pages that Moodle and ILIAS hand out, one folder per student."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from grader.lms.exports.grades import Grade, read_student_page

PAGE_NAME = "report.html"


def write_feedback_zip(reports: Path, folders: Iterable[tuple[str, Grade]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for folder, grade in folders:
            # An entry made this way has a fixed date, so equal reports give an equal file.
            entry = zipfile.ZipInfo(f"{folder}/{PAGE_NAME}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, read_student_page(reports, grade), zipfile.ZIP_DEFLATED)
    return content.getvalue()
