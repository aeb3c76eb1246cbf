"""What the forms for a fix and an edit change."""

from collections.abc import Mapping

from grader.course.marking import copies
from grader.course.marking.corrections import DEDUCTION
from grader.course.marking.saving import Save
from grader.course.review import deductions
from grader.course.review.forms import Conflict, Form, Rival
from grader.course.review.queues import Row
from grader.errors import InputError
from grader.messages import translate
from grader.model.diff import unified_diff
from grader.model.fix import taken_together
from grader.model.hand_in import SourceFile


def take_fix(save: Save, row: Row, form: Form) -> None:
    if not (fixes := taken_together(row.result.fixes)):
        raise InputError("There is no fix to take any more.")
    _correct(save, row, form, {file.path: file.text for fix in fixes for file in fix.files})
    save.what = "Took the suggested fix"


def edit(save: Save, row: Row, form: Form) -> None:
    path = form["path"]
    seen, typed = (form.get(key, "").replace("\r\n", "\n") for key in ("seen.source", "source"))
    theirs = _texts(save, row).get(path, seen)
    if theirs != seen:
        if theirs == typed:
            return
        diff = unified_diff((SourceFile(path, theirs),), (SourceFile(path, typed),))
        raise Conflict(Rival("source", path, theirs, "", shown=diff))
    _correct(save, row, form, {path: typed})
    save.what = f"Corrected {path}"


def remove_correction(save: Save, row: Row, form: Form) -> None:
    copies.remove_correction(save, row.result.id)
    save.what = "Removed the corrected copy"


def _texts(save: Save, row: Row) -> dict[str, str]:
    return {file.path: file.text for file in save.decider.decided[row.result.id].to_grade.files}


def _correct(save: Save, row: Row, form: Form, texts: Mapping[str, str]) -> None:
    """The first corrected copy of a course says what one costs."""
    files = _texts(save, row)
    if unknown := texts.keys() - files.keys():
        raise InputError(f"The hand-in has no file {min(unknown)}.")
    texts = {path: new for path, new in texts.items() if files.get(path) != new}
    if not texts:
        raise InputError("Nothing was changed.")
    if DEDUCTION not in save.decider.dossiers.deductions:
        wording = translate("marking.correction", save.decider.config.settings.lang)
        deductions.define(save, DEDUCTION, deductions.cost(form), wording)
    copies.correct(save, row.result.id, texts)
