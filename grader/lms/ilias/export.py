"""ILIAS: the zip for an exercise's multi-feedback upload."""

from grader.lms.exports.export import Export
from grader.model.hand_in import Lms


def fill(export: Export) -> None:
    """ILIAS goes by the last part of a folder's name: a user's number, or `t` and a team's."""
    pages = []
    for submission in export.from_download(Lms.ILIAS, "Feedback has to repeat its folders."):
        origin = submission.origin
        assert origin
        folder = f"Team_t{origin.number}" if origin.is_group else origin.folders[0]
        pages.append((f"multi_feedback/{folder}", submission))
        export.send(submission)
        export.name_people_set_apart(submission)
    export.add_feedback_zip("ilias-feedback.zip", pages)
    if any(submission.origin and submission.origin.is_group for _, submission in pages):
        export.warnings.append(
            "Only the newest ILIAS has a multi-feedback upload for teams. If yours has no such "
            "button, unpack the zip and upload each team's page as its feedback file."
        )
