"""What a student is told inside the LMS, in the language of the reports."""

from grader.messages import number, translate
from grader.model.finding import Severity
from grader.model.results_file import ResultsFile, Submission

_MAX_DETAIL = 4000


def summary(grade: Submission, results: ResultsFile) -> list[str]:
    """The score, how it came about, and the TA's comment."""
    lang = results.lang
    assert grade.score is not None
    lines = [translate("export.score", lang, score=number(grade.score, lang))]
    if grade.override is not None:
        lines.append(translate("export.overridden", lang))
    elif grade.late_note:
        lines.append(grade.late_note)
        if grade.late_penalty and grade.earned is not None:
            percent, earned = number(grade.late_penalty, lang), number(grade.earned, lang)
            lines.append(translate("export.late_penalty", lang, percent=percent, earned=earned))
    return [*lines, grade.comment] if grade.comment else lines


def leading_mistake(grade: Submission) -> list[str]:
    mistakes = [each for each in grade.findings if each.severity is Severity.MISTAKE]
    return [mistakes[0].message] if mistakes and grade.override is None else []


def all_findings(grade: Submission, results: ResultsFile) -> list[str]:
    """One paragraph each. The detail of a hidden maze may hold what the hand-in printed there."""
    secret = {maze.name for maze in grade.mazes if maze.hidden and not results.release_hidden}
    paragraphs = []
    for finding in grade.findings:
        detail = "" if finding.maze in secret else finding.detail[:_MAX_DETAIL]
        lines = (finding.title, finding.message, finding.hint, detail)
        paragraphs.append("\n".join(filter(None, lines)))
    return paragraphs
