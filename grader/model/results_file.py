"""The schema of results.json, for writing and for reading. docs/reports.md describes the fields.

A field that is added needs a default, so that the files of earlier releases still open.
"""

from typing import Annotated

from msgspec import Meta, Struct

from grader.messages import Lang
from grader.model.finding import Severity
from grader.model.hand_in import Origin
from grader.model.result import MAX_SCORE, Absentee, MazeResult, Status

FORMAT = 1
FILE_NAME = "results.json"
Score = Annotated[float, Meta(ge=0, le=MAX_SCORE)]


class FindingEntry(Struct, frozen=True, kw_only=True):
    code: str
    severity: Severity
    title: str
    message: str
    hint: str | None = None
    detail: str = ""
    maze: str | None = None
    ta_message: str | None = None


class Submission(Struct, frozen=True, kw_only=True):
    id: str
    name: str = ""
    student_ids: tuple[str, ...] = ()
    language: str | None = None
    status: Status
    score: Score | None
    max_score: float = MAX_SCORE
    passed: bool | None = None
    earned: Score | None = None
    late_penalty: float = 0.0
    late_note: str | None = None
    override: Score | None = None
    override_reason: str = ""
    comment: str = ""
    cause: str | None = None
    earlier_score: Score | None = None
    notes: tuple[str, ...] = ()
    needs_a_look: tuple[str, ...] = ()
    digest: str = ""
    entry: str | None = None
    origin: Origin | None = None
    report: str
    ta_report: str = ""
    findings: tuple[FindingEntry, ...] = ()
    mazes: tuple[MazeResult, ...] = ()


class ResultsFile(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str
    lang: Lang
    pass_mark: float = 0
    sandbox: str = ""
    toolchains: dict[str, str] = {}
    graded_at: str = ""
    release_hidden: bool = False
    notices: tuple[str, ...] = ()
    absentees: tuple[Absentee, ...] = ()
    submissions: tuple[Submission, ...]
