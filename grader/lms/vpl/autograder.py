"""What VPL reads from an evaluation's output: comments in a block, and a line with the grade."""

import os
import re
from datetime import datetime
from decimal import Decimal

from grader.lms.autograder import Feedback
from grader.lms.exports.feedback import cases_of, summary
from grader.lms.exports.gradebook import as_text, read_number, scaled
from grader.messages import Lang, translate

# VPL looks for its marks at the start of a line. They are broken up elsewhere too, to be safe.
_MARKS = re.compile(r"(?<=:=)(?=>>)|(?<=<)(?=\|--)|(?<=--\|)(?=>)")


def times() -> tuple[datetime | None, datetime | None]:
    """VPL tells an evaluation no times. It takes no upload after its due date."""
    return None, None


def graded(feedback: Feedback) -> str:
    results, submission, lang = feedback.results, feedback.submission, feedback.results.lang
    assert submission.points is not None
    sections = {" ".join(summary(submission, lang)): feedback.findings}
    for cases in sorted(cases_of(submission, results), key=lambda cases: cases.is_secret):
        said = [f"{t.name}: {translate(f'report.verdict_{t.verdict}', lang)}" for t in cases.tests]
        if cases.is_secret:
            said = [feedback.hidden_findings.get(cases.task, "")]
        sections[f"{cases.title}: {cases.tally(lang)}"] = "\n".join(said)
    maximum = read_number(os.environ.get("VPL_GRADEMAX", "")) or Decimal(str(submission.max_points))
    grade = scaled(submission.points, submission.max_points, maximum)
    return f"{_comments(sections)}Grade :=>>{as_text(grade)}\n"


def not_graded(lang: Lang, cause: str = "") -> str:
    return _comments({translate("export.ask_a_ta", lang): cause})


def _comments(sections: dict[str, str]) -> str:
    """A line after `-` is a title, and one after `>` is shown as it is, in a fixed-width font."""
    lines = []
    for title, text in sections.items():
        lines += [f"-{' '.join(title.split())}", *(f">{line}" for line in text.splitlines())]
    return "".join(f"{line}\n" for line in ["<|--", *(_MARKS.sub(" ", n) for n in lines), "--|>"])
