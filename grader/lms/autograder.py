"""What a platform that grades each upload at once needs: its module `autograder`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from grader.messages import Lang
from grader.model.results_file import ResultsFile, Submission


@dataclass(frozen=True)
class Feedback:
    """About one upload that got a grade."""

    results: ResultsFile
    submission: Submission
    findings: str
    """With their lines and their case, laid out for a fixed-width font."""
    hidden_findings: Mapping[str | None, str]
    """By task, what the student may know of a failure that only hidden cases show."""


class Autograder(Protocol):
    def times(self) -> tuple[datetime | None, datetime | None]:
        """When the upload came, and when it was due."""

    def graded(self, feedback: Feedback) -> str: ...

    def not_graded(self, lang: Lang, cause: str = "") -> str: ...
