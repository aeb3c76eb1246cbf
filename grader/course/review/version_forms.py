"""What the forms for mailed versions, and for the choice of what counts, change."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from grader.config.times import read_time
from grader.course.marking import copies
from grader.course.marking.addressees import among, file_stem
from grader.course.marking.digests import NO_UPLOAD
from grader.course.marking.hand_in_terms import Decided
from grader.course.marking.merging import fixed_values
from grader.course.marking.saving import Save
from grader.course.marking.versions import Version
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
    path: str
    counts: bool

    @property
    def value(self) -> str:
        return f"{self.version.name}/{self.path}"

    @property
    def label(self) -> str:
        return ": ".join(filter(None, (title_of(self.version), self.path)))


def title_of(version: Version) -> str:
    if not version.mail:
        return "Upload"
    sent = f", handed in {version.mail.time:%Y-%m-%d %H:%M}" if version.mail.time else ""
    return f"Mailed version {version.mail.number or version.name}{sent}".removesuffix(" mailed")


def options(decided: Decided, wanted: Wanted) -> list[Option]:
    sources, found = decided.case.sources, []
    for version in sources.versions:
        if version.hand_in.fingerprint != NO_UPLOAD:
            paths = list(alternatives(version.hand_in, wanted)) or [""]
            chosen = decided.entry.explorer if decided.entry.explorer in paths else paths[0]
            is_it = version is sources.counting
            found += [Option(version, path, is_it and path == chosen) for path in paths]
    return found


def choose_version(save: Save, row: Row, form: Form) -> None:
    decided = save.decider.decided[row.result.id]
    option = next(
        (each for each in options(decided, save.decider.wanted) if each.value == form["counts"]),
        None,
    )
    if option is None:
        raise Conflict
    is_latest = option.version is decided.case.sources.versions[-1]
    if not option.counts:
        copies.remove_correction(save, row.result.id)
    _let_count(save, decided, "" if is_latest else option.version.name, option.path)
    save.what = f"What counts: {option.label}"


def add_mail(save: Save, row: Row, form: Form, files: Mapping[str, bytes]) -> None:
    """It counts from now on. It costs nothing unless the tutor gives it a deduction."""
    key, decided = row.result.id, save.decider.decided[row.result.id]
    dossier = decided.case.dossier
    folder = dossier.mail_folder or save.decider.config.mailed / file_stem(key)
    copies.add_mail(save, folder, dossier.mails, files, _time(save, form))
    copies.remove_correction(save, key)
    _let_count(save, decided, "", "")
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
    copies.remove_correction(save, key)
    copies.remove_mail(save, version.mail)
    _let_count(save, decided, "", "")
    save.note_sources(key)
    save.what = f"Removed: {title_of(version)}"


def _let_count(save: Save, decided: Decided, version: str, path: str) -> None:
    config, case = save.decider.config, decided.case
    by_hand = (f.entry for f in case.dossier.entries if f.path == config.overrides and not f.person)
    ruled = next(map(fixed_values, by_hand), {})
    for key, value in (("version", version), ("explorer", path)):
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
