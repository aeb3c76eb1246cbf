"""What the forms for mailed versions, and for the choice of what counts, change."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from grader.config.times import read_time
from grader.course.marking import copies
from grader.course.marking.addressees import among, file_stem
from grader.course.marking.digests import NO_UPLOAD
from grader.course.marking.hand_in_terms import Decided
from grader.course.marking.mailed import Mail
from grader.course.marking.merging import fixed_values
from grader.course.marking.saving import Save
from grader.course.marking.versions import Version, choices_in
from grader.course.review import forms
from grader.course.review.forms import Conflict, Form
from grader.course.review.queues import Row
from grader.errors import InputError
from grader.intake.alternatives import alternatives
from grader.intake.wanted import Wanted


@dataclass(frozen=True)
class Option:
    """Something of a hand-in that could count: a version, or one choice within it."""

    version: Version
    task: str
    """Empty on a sheet of one task, and for a version as a whole."""
    path: str
    counts: bool

    @property
    def value(self) -> str:
        return "/".join(filter(None, (self.version.name, self.task))) + f"/{self.path}"

    @property
    def label(self) -> str:
        return ": ".join(filter(None, (title_of(self.version), self.task, self.path)))


def title_of(version: Version) -> str:
    if not version.mail:
        return "Upload"
    sent = f", handed in {version.mail.time:%Y-%m-%d %H:%M}" if version.mail.time else ""
    return f"Mailed version {version.mail.number or version.name}{sent}".removesuffix(" mailed")


def options(decided: Decided, wanted: Wanted) -> list[Option]:
    """With several tasks: each version as a whole, and each task's choices in that which counts."""
    sources, found, has_several = decided.case.sources, [], len(wanted.requests) > 1
    for version in sources.versions:
        if version.hand_in.fingerprint == NO_UPLOAD:
            continue
        is_it = version is sources.counting
        offered = alternatives(version.hand_in, wanted) if is_it or not has_several else {}
        chosen = choices_in(version.hand_in, decided.entry, wanted)
        if has_several or not offered:
            found.append(Option(version, "", "", is_it))
        for task, paths in offered.items():
            counting, shown = is_it and chosen.get(task, paths[0]), task if has_several else ""
            found += (Option(version, shown, path, path == counting) for path in paths)
    return found


def choose_version(save: Save, row: Row, form: Form) -> None:
    decided = save.decider.decided[row.result.id]
    offered = options(decided, save.decider.wanted)
    option = next((each for each in offered if each.value == form["counts"]), None)
    if option is None:
        raise Conflict
    is_latest = option.version is decided.case.sources.versions[-1]
    is_same = option.version is decided.case.sources.counting
    if not option.counts:
        tasks = [option.task] if is_same and option.task else None
        copies.remove_correction(save, row.result.id, tasks)
    path = "" if option.task else option.path
    files = decided.entry.files if is_same and not path else {}
    if option.task:
        files = files | {option.task: option.path}
    _let_count(save, decided, "" if is_latest else option.version.name, path, files)
    save.what = f"What counts: {option.label}"


def add_mail(save: Save, row: Row, form: Form, files: Mapping[str, bytes]) -> None:
    """It counts from now on. It costs nothing unless the tutor gives it a deduction."""
    key, decided = row.result.id, save.decider.decided[row.result.id]
    dossier = decided.case.dossier
    folder = dossier.mail_folder or save.decider.config.mailed / file_stem(key)
    _reopen(save, decided, copies.add_mail(save, folder, dossier.mails, files, _time(save, form)))
    save.note_sources(key)
    save.what = f"Mailed version: {', '.join(files)}"


def add_absentees_mail(save: Save, form: Form, files: Mapping[str, bytes]) -> str:
    """Returns a name of the hand-in that comes of it."""
    people, name = save.decider.addressees, forms.text(form, "person")
    person = among(people.absent, name)
    if person:
        name = save.decider.absentees.ids[person]
    elif people.roster or not name or people.find(name, "The name"):
        raise InputError(f"`{name}` is not one of those who handed in nothing.")
    folder = save.decider.config.mailed / copies.safe_name(name)
    if person and not among([person], folder.name):
        raise InputError(f"`{name}` cannot be the name of a folder. Give them an id in the roster.")
    copies.add_mail(save, folder, (), files, _time(save, form))
    save.what = f"Mailed by {name}: {', '.join(files)}"
    return folder.name


def remove_mail(save: Save, row: Row, form: Form) -> None:
    """That which counts."""
    key, decided = row.result.id, save.decider.decided[row.result.id]
    version = decided.case.sources.counting
    if not version.mail:
        raise Conflict
    _reopen(save, decided, version.mail)
    copies.remove_mail(save, version.mail)
    save.note_sources(key)
    save.what = f"Removed: {title_of(version)}"


def _reopen(save: Save, decided: Decided, mail: Mail) -> None:
    """Takes back corrections and choices for the tasks that a mailed version is about."""
    wanted = save.decider.wanted
    is_part = len(wanted.requests) > 1 and not decided.entry.version
    tasks = wanted.tasks_attempted(mail.content.files) if is_part else set(wanted.requests)
    copies.remove_correction(save, decided.case.upload.id, tasks)
    files = {task: path for task, path in decided.entry.files.items() if task not in tasks}
    _let_count(save, decided, "", "", files)


def _let_count(
    save: Save, decided: Decided, version: str, path: str, files: Mapping[str, str]
) -> None:
    config, case = save.decider.config, decided.case
    by_hand = (f.entry for f in case.dossier.entries if f.path == config.overrides and not f.person)
    ruled = next(map(fixed_values, by_hand), {})
    by_task = ((f"files.{task}", files.get(task, "")) for task in {**decided.entry.files, **files})
    for key, value in (("version", version), ("explorer", path), *by_task):
        if key not in ruled:
            save.set(case.upload.id, key, value)
        elif ruled[key] != value and (value or key == "version"):
            raise InputError(f"What counts is set in {config.overrides.name}. Change it there.")


def _time(save: Save, form: Form) -> datetime | None:
    typed = forms.text(form, "time")
    time = read_time(typed, save.decider.config.settings.course.zone()) if typed else None
    if typed and not time:
        raise InputError(f"Handed in at: `{typed[:40]}` is not a date and time.")
    return time
