"""ILIAS: the zip for an exercise's multi-feedback upload."""

from grader.lms.exports.export import Export
from grader.model.hand_in import Lms


def fill(export: Export) -> None:
    graded = export.from_download(Lms.ILIAS, "Feedback has to repeat ILIAS's own folders.")
    folders = [
        (f"multi_feedback/{folder}", submission)
        for submission in graded
        for folder in (submission.origin.folders if submission.origin else ())
    ]
    export.add_feedback_zip("ilias-feedback.zip", folders)
