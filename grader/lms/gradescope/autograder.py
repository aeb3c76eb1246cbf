"""What Gradescope tells an autograder about a submission, and the answer that it expects."""

from datetime import datetime
from pathlib import Path

import msgspec

from grader.decoding import read_bytes
from grader.errors import InputError
from grader.lms.autograder import Feedback
from grader.lms.exports.feedback import summary
from grader.lms.gradescope.export import as_json, tests_of
from grader.messages import Lang, case_words, translate

# In the autograder's working folder. It also holds the results of earlier submissions.
_METADATA, _MAX_BYTES = Path("submission_metadata.json"), 200_000_000


class _Assignment(msgspec.Struct):
    due_date: datetime | None = None
    total_points: float | None = None


class _User(msgspec.Struct):
    assignment: _Assignment | None = None
    """With this student's extension."""


class _Metadata(msgspec.Struct):
    created_at: datetime
    assignment: _Assignment | None = None
    users: tuple[_User, ...] = ()


def _metadata() -> _Metadata:
    try:
        return msgspec.json.decode(read_bytes(_METADATA, _MAX_BYTES), type=_Metadata, strict=False)
    except msgspec.DecodeError as error:
        raise InputError(f"{_METADATA}: is not as Gradescope documents it ({error})") from error


def times() -> tuple[datetime | None, datetime | None]:
    """Never the clock, so that running the autograder again makes nobody late."""
    metadata = _metadata()
    own = [user.assignment.due_date for user in metadata.users if user.assignment]
    general = metadata.assignment.due_date if metadata.assignment else None
    return metadata.created_at, max(filter(None, own), default=general)


def graded(feedback: Feedback) -> str:
    """Gradescope keeps the total back for as long as a test is not visible."""
    results, submission, assignment = feedback.results, feedback.submission, _metadata().assignment
    assert submission.points is not None
    # The total may include a part that is marked by hand, so it can only lower the scale.
    maximum = min(submission.max_points, (assignment and assignment.total_points) or float("inf"))
    score = round(submission.points * maximum / submission.max_points, 5)
    shown, secret = tests_of(submission, results, maximum / submission.max_points)
    head = summary(submission, results.lang)
    for number, (task, test) in enumerate(secret.items(), start=1):
        total = "\n".join(head) if number == len(secret) else ""
        told = [str(test["output"]), total, feedback.hidden_findings.get(task, "")]
        test |= {"output": _paragraphs(told), "visibility": "after_published"}
    if secret:
        later = case_words((task.kind for task in submission.tasks), results.lang)["score_later"]
        head = [later, submission.late_note or ""]
    output = _paragraphs(["\n".join(filter(None, head)), feedback.findings])
    extra = {"needs_a_look": submission.needs_a_look, "sandbox": results.sandbox}
    return as_json(output, score=score, tests=[*shown, *secret.values()], extra_data=extra)


def not_graded(lang: Lang, cause: str = "") -> str:
    """Gradescope takes no result without a score, and shows the student nothing of a bad one."""
    said = [translate("export.ask_a_ta", lang), translate("export.zero_is_no_grade", lang), cause]
    return as_json(_paragraphs(said), score=0, extra_data={"not_graded": True})


def _paragraphs(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
