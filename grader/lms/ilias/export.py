"""ILIAS: the zip for an exercise's multi-feedback upload."""

from pathlib import Path

from grader.errors import InputError
from grader.lms.exports.feedback_zip import write_feedback_zip
from grader.lms.exports.grades import Export, Grade, Grades
from grader.model.hand_in import Lms

FEEDBACK_NAME = "ilias-feedback.zip"
_TOP_FOLDER = "multi_feedback"


def export_ilias(reports: Path, grades: Grades) -> Export:
    if not any(map(_folders, grades.submissions)):
        raise InputError("These hand-ins are not an ILIAS download, so they have no ILIAS folders.")
    export = Export()
    folders = []
    for grade in export.graded(grades):
        folders += [(f"{_TOP_FOLDER}/{folder}", grade) for folder in _folders(grade)]
        if not _folders(grade):
            export.left_out[grade.id] = "It is not part of the ILIAS download."
    export.files[FEEDBACK_NAME] = write_feedback_zip(reports, folders)
    return export


def _folders(grade: Grade) -> tuple[str, ...]:
    return grade.origin.folders if grade.origin and grade.origin.lms is Lms.ILIAS else ()
