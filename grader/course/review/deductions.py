"""What the forms about deductions change, for everybody."""

from typing import Any

from grader.course.marking.changes import REMOVED
from grader.course.marking.marks import Subject
from grader.course.marking.replay import DIGITS
from grader.course.marking.saving import Save
from grader.course.review import forms
from grader.course.review.forms import Conflict, Form
from grader.errors import InputError
from grader.lms.sheets.spelling import words


def new(save: Save, form: Form) -> str:
    """Its name ends in an id, since a tutor on another clone may start with the same words."""
    said = forms.text(form, "text")
    if not said:
        raise InputError("A deduction needs a text, which the student reads.")
    name = "-".join([*words(said[:50])[:5], forms.new_id(form)])
    if name not in save.decider.dossiers.deductions:
        taken = {each.key for _, each in save.decider.dossiers.deductions.values()}
        save.define(name, "key", next((each for each in DIGITS if each not in taken), None))
    define(save, name, cost(form), said)
    save.what = f"New deduction: {said[:60]}"
    return name


def define(save: Save, name: str, points: float, text: str) -> None:
    for key, value in {"points": points, "text": text, REMOVED: None}.items():
        save.define(name, key, value)


def change(save: Save, form: Form) -> None:
    name = form["name"]
    subject = Subject(deduction=name)
    if name not in save.decider.dossiers.deductions:
        raise InputError("This deduction has been removed.")
    typed = forms.typed_values(form, ["text"]) | forms.typed_values(form, ["points"], _points)
    if rivals := [r for n, both in typed.items() for r in forms.rival(save, subject, n, both, n)]:
        raise Conflict(*rivals)
    for key, (_, value) in typed.items():
        save.define(name, key, cost(form) if key == "points" else value)
    save.what = f"Changed for everybody: {wording(save, name)}"


def remove(save: Save, form: Form) -> None:
    name = form["name"]
    holders = [key for key, each in save.decider.dossiers.by_id.items() if name in each.deductions]
    if holders:
        raise InputError(f"`{holders[0]}` has this deduction. Take it back there first.")
    save.define(name, REMOVED, True)
    save.what = f"Removed the deduction: {wording(save, name)}"


def choose(save: Save, form: Form) -> None:
    name = form["deduction"]
    save.define(name, form["key"], chosen(save, Subject(deduction=name), form))


def chosen(save: Save, subject: Subject, form: Form) -> Any:
    """The value that the save `source` gave the key, provided that it is still in question."""
    key, standing = form["key"], save.marks.standing(subject, form["key"])
    values = {mark.source: mark.value for mark in standing}
    if " ".join(values) != form["among"] or form["source"] not in values:
        raise InputError("Somebody has changed this meanwhile. Look at it again.")
    save.what = (
        f"Chose for {forms.label(key)}: {forms.shown(values[form['source']])[:60] or 'none'}"
    )
    return values[form["source"]]


def wording(save: Save, name: str) -> str:
    _, known = save.decider.dossiers.deductions.get(name, (None, None))
    text = save.value(Subject(deduction=name), "text") or (known and known.text)
    return str(text or name)[:60]


def cost(form: Form) -> float:
    points = _points(form, "points")
    if points is None:
        raise InputError("Say how many points the deduction takes off.")
    return points


def _points(form: Form, key: str) -> float | None:
    """Typed as 1 or as -1, a deduction takes one point off."""
    points = forms.number(form, key)
    return points and abs(points)
