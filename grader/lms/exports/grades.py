"""Reads what an export needs from the output folder, and nothing that is for TAs' eyes only."""

import re
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Annotated

import msgspec

from grader.decoding import read_bytes
from grader.errors import InputError
from grader.lms.sheets.matching import Sender
from grader.messages import Lang
from grader.model.attempt import Verdict
from grader.model.finding import Severity
from grader.model.hand_in import Origin
from grader.model.result import MAX_SCORE, Status
from grader.model.results_file import FORMAT

FILE_NAME = "results.json"
_MAX_BYTES = 500_000_000
_MAX_PAGE_BYTES = 20_000_000
_STUDENT_PAGE = re.compile(r"students/[\w~.-]+\.html")
Score = Annotated[float, msgspec.Meta(ge=0, le=MAX_SCORE)]


class Finding(msgspec.Struct, frozen=True):
    title: str
    message: str
    severity: Severity
    hint: str | None = None
    detail: str = ""
    maze: str | None = None


class Maze(msgspec.Struct, frozen=True):
    name: str
    hidden: bool
    verdict: Verdict
    points: float
    max_points: float


class Grade(msgspec.Struct, frozen=True):
    id: str
    status: Status
    score: Score | None
    report: str
    name: str = ""
    student_ids: tuple[str, ...] = ()
    origin: Origin | None = None
    earned: Score | None = None
    late_penalty: float = 0.0
    late_note: str | None = None
    override: Score | None = None
    comment: str = ""
    cause: str | None = None
    needs_a_look: tuple[str, ...] = ()
    """For the TA's terminal, never for an exported file."""
    findings: tuple[Finding, ...] = ()
    mazes: tuple[Maze, ...] = ()

    @property
    def is_graded(self) -> bool:
        return self.status is Status.GRADED and self.score is not None

    @property
    def sender(self) -> Sender:
        return Sender(self.id, self.name, self.origin, self.student_ids)

    def points(self, maximum: Decimal) -> str:
        """Five decimals are what Moodle stores; fewer could lift a score over the pass mark."""
        points = Decimal(str(self.score)) * maximum / MAX_SCORE
        return f"{points.quantize(Decimal('0.00001'), ROUND_HALF_UP).normalize():f}"


class Grades(msgspec.Struct, frozen=True):
    title: str
    lang: Lang
    submissions: tuple[Grade, ...]
    release_hidden: bool = False
    notices: tuple[str, ...] = ()


@dataclass
class Export:
    """The files of one export, and what is not in them."""

    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """The cause, by hand-in id."""
    remarks: list[str] = field(default_factory=list)

    def graded(self, grades: Grades) -> list[Grade]:
        """Those with a score. The others are noted as left out."""
        for grade in grades.submissions:
            if not grade.is_graded:
                self.left_out[grade.id] = f"Not graded. {grade.cause or ''}".strip()
        return [grade for grade in grades.submissions if grade.is_graded]


class _Versioned(msgspec.Struct):
    format: int


def read_grades(folder: Path) -> Grades:
    path = folder / FILE_NAME
    if not path.exists():
        raise InputError(
            f"{path}: no such file. Run `grade PATH` first, or name its output with --reports."
        )
    data = read_bytes(path, _MAX_BYTES)
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > FORMAT:
            raise InputError(f"{path}: has format {version}, which needs a newer maze-grader")
        return msgspec.json.decode(data, type=Grades)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not as `grade` writes it ({error}). Grade again.") from error


def read_student_page(folder: Path, grade: Grade) -> bytes:
    page = folder / grade.report
    if not _STUDENT_PAGE.fullmatch(grade.report) or page.is_symlink():
        raise InputError(f"{page}: is not a student's page, so it is not exported. Grade again.")
    return read_bytes(page, _MAX_PAGE_BYTES)
