"""What the queue's forms change for all hand-ins that are ticked. Each says what it has done."""

from collections import Counter

from grader.course.marking.marks import Subject
from grader.course.marking.saving import Save
from grader.course.review import actions, deductions, forms
from grader.course.review.forms import Form
from grader.course.review.queues import Row, causes, deductions_of
from grader.errors import InputError


def give(save: Save, rows: list[Row], form: Form) -> str:
    """Whoever has the comment or the deduction already is left alone, also by a later undo."""
    said, name = forms.text(form, "comment"), form.get("name", "")
    if not (said or name):
        raise InputError("Write a comment, or choose a deduction.")
    comment = f"comments.{forms.new_id(form)}"
    for row in rows:
        key = row.result.id
        if said and said not in save.marks.values(Subject(key), "comments").values():
            save.set(key, comment, said)
        if name and name not in deductions_of(row):
            save.set(key, f"deductions.{name}", True)
    save.what = " + ".join(filter(None, [name and deductions.wording(save, name), said[:60]]))
    count = _count(save)
    return f"Saved for {count}." + f" {len(rows) - count} had it already." * (count < len(rows))


def keep_published(save: Save, rows: list[Row], form: Form) -> str:
    for row in rows:
        actions.keep_published(save, row, form)
    return f"Saved for {_count(save)}."


def review(save: Save, rows: list[Row], form: Form) -> str:
    """Settles one cause. A hand-in about which there is more to say has to be opened."""
    left: Counter[str] = Counter()
    for row in rows:
        if obstacle := _obstacle(save, row, form):
            left[obstacle] += 1
        else:
            actions.review(save, row, {"done": ""})
    title, _ = causes(rows).get(form["cause"], (form["cause"], 0))
    save.what = f"Reviewed: {title}"
    return f"Reviewed {_count(save)}." + "".join(f" Left {n} {why}." for why, n in left.items())


def _obstacle(save: Save, row: Row, form: Form) -> str:
    decided = save.decider.decided[row.result.id]
    if form.get(f"version.{row.stem}") != actions.version_of(decided):
        return "whose sources have just changed"
    if {look.code for look in row.reasons} - {form["cause"]}:
        return "with a further cause"
    if row.result.score is None:
        return "without a grade"
    if any(flag.key in ("saving.unsettled", "marking.two_values") for flag in decided.terms.flags):
        return "with two values to choose from"
    return "with unmarked criteria" if row.unmarked else ""


def _count(save: Save) -> int:
    return len({change.id for change in save.changes.values()})
