"""What each form of the app changes in the files of decisions."""

import re
from collections.abc import Callable, Mapping
from itertools import count

import msgspec

from grader.course.marking.addressees import among
from grader.course.marking.hand_in_terms import SHOWN_DIGITS
from grader.course.marking.saving import Fields, Save, checked
from grader.course.overrides import DeductionEntry
from grader.course.review.queues import Row
from grader.errors import InputError
from grader.lms.sheets.spelling import words
from grader.model.diff import lines_of

CORRECTION = "corrected-copy"
"""The name of the deduction that a corrected copy made in the app comes with."""
MAX_TEXT = 10_000
_NUMBERS = ("score", "adjust", "late_penalty", "at_least")
_TEXTS = ("comment", "reason", "extension", "explorer", "tutor")

Form = Mapping[str, str]


def set_values(save: Save, row: Row, form: Form) -> None:
    """An empty field takes the decision back."""
    case = save.decider.decided[row.result.id].case
    person = among([*case.match.people, *case.dossier.partners], form.get("person", ""))
    if "person" in form and not person:
        raise InputError(f"{form['person']} does not belong to this hand-in.")

    def change(fields: Fields) -> None:
        fields |= {key: number(form, key) for key in _NUMBERS if key in form}
        fields |= {key: text(form, key) for key in _TEXTS if key in form}
        marks = fields.setdefault("criteria", {})
        for each in row.result.terms.criteria:
            if (key := f"criteria.{each.name}") in form:
                marks[each.name] = points = number(form, key)
                if points is None:
                    del marks[each.name]
                    fields["reviewed"] = False
                elif not 0 <= points <= each.max_points:
                    raise InputError(f"{each.name} takes 0 to {each.max_points:g} points.")

    save.edit(row.result.id, change, person)


def full_marks(save: Save, row: Row, form: Form) -> None:
    """For the criteria that are not marked yet."""
    criteria = (each for each in row.result.terms.criteria if each.points is None)
    set_values(save, row, {f"criteria.{each.name}": str(each.max_points) for each in criteria})


def deduct(save: Save, row: Row, form: Form) -> None:
    name = form.get("name") or new_deduction(save, form)
    is_given = "given" in form
    save.edit(row.result.id, lambda fields: _include(fields, "deductions", name, is_given))


def partner(save: Save, row: Row, form: Form) -> None:
    name, is_added = text(form, "person"), "add" in form
    dossier = save.decider.decided[row.result.id].case.dossier
    person = among(save.decider.addressees.absent if is_added else dossier.partners, name)
    if person is None:
        raise InputError(f"`{name}` is not one of those who handed in nothing.")

    def change(fields: Fields) -> None:
        others = [each for each in fields.get("partners", ()) if not among([person], str(each))]
        fields["partners"] = others + [person.shown_id or person.name] * is_added

    save.edit(row.result.id, change)


def comment_on_line(save: Save, row: Row, form: Form) -> None:
    """`index` names the app's comment that is changed, or removed by an empty text."""
    path, line, said = form["path"], int(number(form, "line") or 0), text(form, "text")
    files = save.decider.decided[row.result.id].to_grade.files
    lines = next((lines_of(file.text) for file in files if file.path == path), [])

    def change(fields: Fields) -> None:
        comments = dict(enumerate(fields.get("line_comments", ())))
        index = int(number(form, "index") or 0) if form.get("index") else len(comments)
        comments.pop(index, None)
        if said:
            code = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
            place = {"path": path, "line": line, "code": code}
            comments[index] = place | {"text": said, "author": save.author}
        fields["line_comments"] = [comments[key] for key in sorted(comments)]

    save.edit(row.result.id, change)


def correct(save: Save, row: Row, form: Form, texts: Mapping[str, str], wording: str) -> None:
    """The first corrected copy of a course says what one costs."""
    files = {file.path: file.text for file in save.decider.decided[row.result.id].to_grade.files}
    if unknown := texts.keys() - files.keys():
        raise InputError(f"The hand-in has no file {min(unknown)}.")
    texts = {path: new for path, new in texts.items() if files.get(path) != new}
    if not texts:
        raise InputError("Nothing was changed.")
    if CORRECTION not in save.decider.dossiers.deductions:
        fields = {"name": CORRECTION, "points": _cost(form), "text": wording}
        save.define(CORRECTION, checked(fields, DeductionEntry))
    save.correct(row.result.id, texts)
    if not row.result.terms.correction:
        save.edit(row.result.id, lambda fields: _include(fields, "deductions", CORRECTION))


def upload(save: Save, row: Row, name: str, content: bytes) -> None:
    """A mailed replacement costs nothing unless the tutor gives it a deduction."""
    save.replace_upload(
        row.result.id, re.sub(r"[^\w.() -]", "_", name).lstrip(".") or "file", content
    )
    save.edit(row.result.id, lambda fields: None)


def remove_correction(save: Save, row: Row, form: Form) -> None:
    save.edit(row.result.id, lambda fields: _include(fields, "deductions", CORRECTION, False))
    save.remove_correction(row.result.id)


def review(save: Save, row: Row, form: Form) -> None:
    """Whether it ends reviewed or not, the tutor has now seen these sources."""
    is_done = "done" in form
    if is_done and row.unmarked:
        raise InputError(f"Mark {' and '.join(row.unmarked)} first.")
    digest = save.decider.decided[row.result.id].case.upload.digest[:SHOWN_DIGITS]
    save.edit(row.result.id, lambda fields: fields.update(reviewed=is_done, digest=digest))


def keep_published(save: Save, row: Row, form: Form) -> None:
    if (published := row.result.published) and row.result.is_below_published:
        save.edit(row.result.id, lambda fields: fields.update(at_least=published.points))


def give_to_many(save: Save, rows: list[Row], form: Form) -> None:
    """Adds a comment and a deduction, or takes them back. Nothing else of theirs is touched."""
    said, name, is_given = text(form, "comment"), form.get("name", ""), form["action"] == "give"
    if not (said or name):
        raise InputError("Write a comment, or choose a deduction.")

    def change(fields: Fields) -> None:
        padded = f"\n\n{fields.get('comment', '').strip()}\n\n"
        if said:
            rest = padded.replace(f"\n\n{said}\n\n", "\n\n")
            fields["comment"] = (rest + said * is_given).strip()
        if name:
            _include(fields, "deductions", name, is_given)

    for row in rows:
        save.edit(row.result.id, change)


def new_deduction(save: Save, form: Form) -> str:
    known = [each for _, each in save.decider.dossiers.deductions.values()]
    said = text(form, "text")
    if not said:
        raise InputError("A deduction needs a text, which the student reads.")
    stem, names = "-".join(words(said)[:5])[:60] or "deduction", {d.name.lower() for d in known}
    name = next(n for i in count(1) if (n := stem if i == 1 else f"{stem}-{i}") not in names)
    key = min(set(range(1, 10)) - {each.key or 0 for each in known}, default=None)
    fields = {"name": name, "points": _cost(form), "text": said, "key": key}
    save.define(name, checked(fields, DeductionEntry))
    return name


def change_deduction(save: Save, old: DeductionEntry, form: Form) -> None:
    fields = msgspec.to_builtins(old) | {"points": _cost(form), "text": text(form, "text")}
    save.define(old.name, None if "remove" in form else checked(fields, DeductionEntry))


ON_A_HAND_IN: dict[str, Callable[[Save, Row, Form], None]] = {
    action.__name__: action
    for action in (
        *(set_values, full_marks, deduct, partner, comment_on_line),
        *(remove_correction, review, keep_published),
    )
}


def number(form: Form, key: str) -> float | None:
    typed = form.get(key, "").strip()
    try:
        value = float(typed.replace(",", ".").replace("\u2212", "-")) if typed else None
    except ValueError:
        raise InputError(f"`{typed[:40]}` is not a number.") from None
    return int(value) if value is not None and value.is_integer() else value


def text(form: Form, key: str) -> str:
    typed = form.get(key, "").replace("\r\n", "\n").strip()
    if len(typed) > MAX_TEXT:
        raise InputError(f"A text may have {MAX_TEXT:,} characters at most.")
    return typed


def _cost(form: Form) -> float:
    """Typed as 1 or as -1, a deduction takes one point off."""
    points = number(form, "points")
    if points is None:
        raise InputError("Say how many points the deduction takes off.")
    return abs(points)


def _include(fields: Fields, key: str, name: str, is_included: bool = True) -> None:
    fields[key] = [each for each in fields.get(key, ()) if each != name] + [name] * is_included
