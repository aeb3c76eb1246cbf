"""What each form on a hand-in's page changes."""

from grader.course.marking.addressees import among
from grader.course.marking.hand_in_terms import Decided
from grader.course.marking.marks import Subject, name_of
from grader.course.marking.merging import fixed_values
from grader.course.marking.saving import Save, subject_of
from grader.course.overrides import PERSONAL_KEYS
from grader.course.review import deductions, forms
from grader.course.review.forms import Conflict, Form
from grader.course.review.queues import Row
from grader.errors import InputError
from grader.files import digest
from grader.intake.limits import MAX_SOURCE_BYTES
from grader.lms.sheets.roster import Person
from grader.model.diff import lines_of

_NEED_A_REASON = ("score", "late_penalty", "extension")
_CODE_KEPT = 200


def version_of(decided: Decided) -> str:
    """Names the student's work and, after the dot, the sources that are graded."""
    return f"{digest(decided.case.digest)[:16]}.{digest(decided.to_grade.digest)[:16]}"


def set_values(save: Save, row: Row, form: Form) -> None:
    """Only the fields that the tutor has changed. An empty one takes the decision back."""
    key, person = row.result.id, _person(save, row, form)
    subject = subject_of(key, person)
    most = {f"criteria.{each.name}": each.max_points for each in row.result.terms.criteria}
    names = PERSONAL_KEYS if person else (*most, *forms.NUMBERS, *forms.TEXTS)
    typed = forms.typed_values(form, names)
    if "tutor" in typed and not save.marks.value(subject, "tutor"):
        typed["tutor"] = "", typed["tutor"][1]  # The field showed who is assigned by default.
    if ruled := typed.keys() & _ruled(save, row, person):
        file = save.decider.config.overrides.name
        raise InputError(f"{forms.label(min(ruled))} is set in {file}. Change it there.")
    if rivals := [r for n, both in typed.items() for r in forms.rival(save, subject, n, both, n)]:
        raise Conflict(*rivals)
    for name, (_, value) in typed.items():
        if name in most and value is None:
            save.set(key, "reviewed", False)
        elif name in most and not 0 <= value <= most[name]:
            raise InputError(f"{forms.label(name)} takes 0 to {most[name]:g} points.")
        save.set(key, name, value, person)
    needy = [name for name in _NEED_A_REASON if save.value(subject, name) is not None]
    if needy and typed.keys() & {"reason", *needy} and not save.value(subject, "reason"):
        raise InputError(f"{forms.label(needy[0])} needs a reason.")
    said = (f"{forms.label(n)}: {forms.shown(new)[:60] or 'none'}" for n, (_, new) in typed.items())
    save.what = (f"{person.name}, " if person else "") + "; ".join(said)


def full_marks(save: Save, row: Row, form: Form) -> None:
    """For the criteria that are not marked yet."""
    for each in row.result.terms.criteria:
        if each.points is None:
            save.set(row.result.id, f"criteria.{each.name}", each.max_points)
    save.what = "Full marks"


def deduct(save: Save, row: Row, form: Form) -> None:
    name = form.get("name") or deductions.new(save, form)
    save.set(row.result.id, f"deductions.{name}", "given" in form)
    save.what = f"{'Gave' if 'given' in form else 'Took back'}: {deductions.wording(save, name)}"


def partner(save: Save, row: Row, form: Form) -> None:
    key, name, is_added = row.result.id, forms.text(form, "person"), "add" in form
    person = among(save.decider.addressees.absent, name)
    if person is None:
        raise InputError(f"`{name}` is not one of those who handed in nothing.")
    other = save.decider.dossiers.partners.get(person, key)
    if is_added and other != key:
        raise InputError(f"{person.name} is a partner of `{other}` already.")
    save.set(key, f"partners.{name_of(person)}", is_added)
    if not is_added and other == key:
        for each in PERSONAL_KEYS:
            save.set(key, each, None, person)
    save.what = f"{'Partner' if is_added else 'Not a partner'}: {person.name}"


def comment_on_line(save: Save, row: Row, form: Form) -> None:
    """`comment` is the id of one that is changed, or removed by an empty text."""
    subject, key = (
        Subject(row.result.id),
        f"line_comments.{form.get('comment') or forms.new_id(form)}",
    )
    seen, said = forms.text(form, "seen.text"), forms.text(form, "text")
    if form.get("comment") and (rivals := forms.rival(save, subject, key, (seen, said), "text")):
        raise Conflict(*rivals)
    comment = save.marks.last_known(subject, key) or _new_comment(save, row, form)
    save.set(row.result.id, key, said and comment | {"text": said})
    save.what = f"Line {comment['line']}: {said[:60] or 'comment removed'}"


def remove_shared_comment(save: Save, row: Row, form: Form) -> None:
    save.set(row.result.id, f"comments.{form['comment']}", None)
    save.what = "Removed a comment for many"


def review(save: Save, row: Row, form: Form) -> None:
    """Whether it ends reviewed or not, the tutor has now seen these sources and these values."""
    key, is_done = row.result.id, "done" in form
    case = save.decider.decided[key].case
    if is_done and row.unmarked:
        raise InputError(f"Mark {' and '.join(row.unmarked)} first.")
    save.set(key, "reviewed", is_done)
    for name, value in save.decider.decided[key].confirmation.items():
        save.set(key, name, value)
    for person in (None, *case.people):
        for name in _ruled(save, row, person).keys() - {"reviewed"}:
            save.set(key, name, None, person)
    save.what = "Reviewed" if is_done else "Reopened" if row.result.terms.reviewed else "Confirmed"


def keep_published(save: Save, row: Row, form: Form) -> None:
    case = save.decider.decided[row.result.id].case
    people = dict(zip(row.result.terms.members, case.people, strict=True))
    for fall in row.result.falls:
        save.set(
            row.result.id, "at_least", fall.published, people[fall.member] if fall.member else None
        )
    save.what = "Kept the published points"


def choose(save: Save, row: Row, form: Form) -> None:
    """Settles a key to which merged saves have given several values."""
    person, key = _person(save, row, form), form["key"]
    value = deductions.chosen(save, subject_of(row.result.id, person), form)
    save.set(row.result.id, key, value, person)


def _person(save: Save, row: Row, form: Form) -> Person | None:
    case = save.decider.decided[row.result.id].case
    person = among(case.people, form.get("person", ""))
    if form.get("person") and not person:
        raise InputError(f"{form['person']} does not belong to this hand-in.")
    return person


def _ruled(save: Save, row: Row, person: Person | None) -> dict[str, object]:
    """The values that the overrides file sets, which count in place of the app's."""
    for filed in save.decider.decided[row.result.id].case.dossier.entries:
        if filed.path == save.decider.config.overrides and filed.person == person:
            return fixed_values(filed.entry)
    return {}


def _new_comment(save: Save, row: Row, form: Form) -> dict[str, object]:
    """`code` is the line as the tutor saw it, which a correction may have moved since."""
    path, line = form.get("path", ""), int(forms.number(form, "line") or 0)
    if not 0 < line <= MAX_SOURCE_BYTES:
        raise InputError("A line's number is a whole number from 1 up.")
    files = save.decider.decided[row.result.id].to_grade.files
    lines = next((lines_of(file.text) for file in files if file.path == path), [])
    code = form.get("code") or (lines[line - 1] if 0 < line <= len(lines) else "")
    return {"path": path, "line": line, "author": save.author, "code": code.strip()[:_CODE_KEPT]}
