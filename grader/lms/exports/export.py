"""One export in the making: the results that it reads, its files, and what is not in them."""

import io
import re
import zipfile
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import msgspec

from grader.decoding import read_bytes
from grader.errors import InputError
from grader.model.hand_in import Lms
from grader.model.result import MAX_SCORE, Status
from grader.model.results_file import FILE_NAME, FORMAT, ResultsFile, Submission

_STUDENT_PAGE = re.compile(r"students/[\w~.-]+\.html")
_MAX_BYTES, _MAX_PAGE_BYTES = 500_000_000, 20_000_000


class _Versioned(msgspec.Struct):
    format: int


class Export:
    def __init__(self, reports: Path) -> None:
        self.reports, self.results = reports, _read_results(reports / FILE_NAME)
        self.files: dict[str, bytes] = {}
        self.remarks: list[str] = []
        self.left_out = {
            each.id: f"Not graded. {each.cause or ''}".strip()
            for each in self.results.submissions
            if each.status is not Status.GRADED or each.score is None
        }
        """The cause, by hand-in id."""
        self.graded = [each for each in self.results.submissions if each.id not in self.left_out]

    def from_download(self, lms: Lms, otherwise: str) -> list[Submission]:
        """The graded hand-ins that came from `lms`. `otherwise` says what the rest would take."""
        own = {s.id for s in self.results.submissions if s.origin and s.origin.lms is lms}
        if not own:
            raise InputError(f"These hand-ins are not a download from this LMS. {otherwise}")
        for each in self.graded:
            if each.id not in own:
                self.left_out[each.id] = f"It is not part of the download. {otherwise}"
        return [each for each in self.graded if each.id in own]

    def add_feedback_zip(self, name: str, folders: Iterable[tuple[str, Submission]]) -> None:
        """Each student's page, in the folder by which the LMS knows whose it is."""
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for folder, submission in folders:
                # An entry made this way has a fixed date, so equal reports give an equal file.
                entry = zipfile.ZipInfo(f"{folder}/report.html")
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, self._page(submission), zipfile.ZIP_DEFLATED)
        self.files[name] = content.getvalue()

    def _page(self, submission: Submission) -> bytes:
        page = self.reports / submission.report
        if not _STUDENT_PAGE.fullmatch(submission.report) or page.is_symlink():
            raise InputError(
                f"{page}: is not a student's page, so it is not exported. Grade again."
            )
        return read_bytes(page, _MAX_PAGE_BYTES)


def scaled(submission: Submission, maximum: Decimal) -> str:
    """Five decimals are what Moodle stores; fewer could lift a score over the pass mark."""
    points = Decimal(str(submission.score)) * maximum / MAX_SCORE
    return f"{points.quantize(Decimal('0.00001'), ROUND_HALF_UP).normalize():f}"


def _read_results(path: Path) -> ResultsFile:
    if not path.exists():
        raise InputError(
            f"{path}: no such file. Run `grade PATH` first, or name its output with --reports."
        )
    data = read_bytes(path, _MAX_BYTES)
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > FORMAT:
            raise InputError(f"{path}: has format {version}, which needs a newer maze-grader")
        return msgspec.json.decode(data, type=ResultsFile)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not as `grade` writes it ({error}). Grade again.") from error
