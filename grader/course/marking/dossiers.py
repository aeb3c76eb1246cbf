"""Sorts the entries of all files by the hand-in that each is about."""

import difflib
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.config.load import Config
from grader.course.marking.addressees import Addressee, Addressees, among, file_stem
from grader.course.marking.corrections import Correction
from grader.course.marking.files import Written
from grader.course.marking.mailed import Mail, MailFolder
from grader.course.overrides import PERSONAL_KEYS, DeductionEntry, Override
from grader.errors import InputError
from grader.lms.sheets.roster import Person
from grader.messages import Message, message


@dataclass(frozen=True)
class Filed:
    path: Path
    entry: Override
    person: Person | None = None
    """Whom it is about, if not the whole hand-in."""


@dataclass
class Dossier:
    """All that people have written about one hand-in."""

    entries: list[Filed] = field(default_factory=list)
    """Of the entries about the same people, that of the overrides file comes first."""
    partners: list[Person] = field(default_factory=list)
    deductions: dict[str, DeductionEntry] = field(default_factory=dict)
    """Those that it was given, by name."""
    correction: Correction | None = None
    mail_folder: Path | None = None
    mailed: tuple[Mail, ...] = ()
    """The versions in that folder that can be graded, the oldest first."""
    flags: list[Message] = field(default_factory=list)
    faults: list[Message] = field(default_factory=list)
    """Flags that no review ends."""

    @property
    def mails(self) -> tuple[Mail, ...]:
        """All mailed versions, wherever they lie."""
        archive = self.correction and self.correction.archive
        return (archive, *self.mailed) if archive else self.mailed


class Dossiers:
    def __init__(self, written: Written, addressees: Addressees, config: Config) -> None:
        self._addressees, self._config = addressees, config
        self.by_id: defaultdict[str, Dossier] = defaultdict(Dossier)
        self.deductions = dict(_deductions(written))
        """By name, each with its file."""
        self.partners: dict[Person, str] = {}
        """The hand-in that each one was added to."""
        self.notices: list[Message] = []
        self._former_ids: dict[str, Addressee] = {}
        entries = [(path, entry) for path, file in written.files for entry in file.override]
        # Partners first, since an entry may be about one of them.
        for path, entry in sorted(entries, key=lambda each: not each[1].partners):
            self._file(path, entry)
        for dossier in self.by_id.values():
            dossier.entries.sort(key=lambda filed: filed.path != config.overrides)
        for correction in written.corrections:
            self._file_correction(correction)
        for mail_folder in written.mailed:
            self._file_mails(mail_folder)

    def _file(self, path: Path, entry: Override) -> None:
        name = str(entry.id)
        meant = self._addressees.find(name, path) or self._former_ids.get(file_stem(name))
        if not meant and entry.digest and (meant := self._addressees.renamed(name, entry.digest)):
            self._former_ids[file_stem(name)] = meant
        hand_in_id, person = self.hand_in_of(meant), meant.person if meant else None
        if hand_in_id is None:
            return self._notice(
                "not_applied", self._why_not(name, meant), file=path.name, name=name
            )
        dossier = self.by_id[hand_in_id]
        if entry.person is not None:
            people = [*self._addressees.match(hand_in_id).people, *dossier.partners]
            if not (person := among(people, str(entry.person))):
                cause = message("marking.no_member", person=str(entry.person))
                return self._notice("not_applied", cause, file=path.name, name=name)
        filed = Filed(path, entry, person)
        self._check(filed, hand_in_id)
        dossier.entries.append(filed)
        dossier.deductions |= {each: self.deductions[each][1] for each in entry.deductions}
        for partner in entry.partners:
            self._add_partner(str(partner), filed, hand_in_id)
        return None

    def _check(self, filed: Filed, hand_in_id: str) -> None:
        path, entry, overrides = filed.path, filed.entry, self._config.overrides
        for other in self.by_id[hand_in_id].entries:
            are_apart = (other.path == overrides) != (path == overrides)
            if other.person == filed.person and not are_apart:
                files = f"{path}: has" if other.path == path else f"{path} and {other.path} have"
                raise InputError(f"{files} two entries for `{hand_in_id}`. Merge them into one.")
        if filed.person and (keys := entry.decided().keys() - {*PERSONAL_KEYS, "digest"}):
            raise InputError(
                f"{path}: `{entry.person or entry.id}` is a member of `{hand_in_id}`, and "
                f"`{min(keys)}` applies to the whole hand-in. Use an entry with its id alone."
            )
        most = {each.name: each.points for each in self._config.settings.criteria}
        for name, points in entry.criteria.items():
            _check_known(filed, "criterion", name, most, "[[criteria]] in the config")
            if points > most[name]:
                raise InputError(
                    f"{path}: `{entry.id}` has {points:g} points for `{name}`, "
                    f"which is worth {most[name]:g}"
                )
        for name in entry.deductions:
            _check_known(filed, "deduction", name, self.deductions, "a [[deduction]]")

    def _add_partner(self, name: str, filed: Filed, hand_in_id: str) -> None:
        meant, dossier = self._addressees.find(name, filed.path), self.by_id[hand_in_id]
        if meant is None:
            self._notice("no_partner", None, file=filed.path.name, name=hand_in_id, person=name)
        elif meant.hand_in_id is None and meant.person:
            if (first := self.partners.setdefault(meant.person, hand_in_id)) != hand_in_id:
                raise InputError(
                    f"{filed.path}: `{name}` is a partner of both `{first}` and `{hand_in_id}`"
                )
            if meant.person not in dossier.partners:
                dossier.partners.append(meant.person)
        elif meant.hand_in_id != hand_in_id:
            dossier.flags.append(message("marking.partner_handed_in", person=name))

    def _file_correction(self, correction: Correction) -> None:
        folder, name = correction.folder, correction.folder.name
        meant = self._owner_of(folder)
        hand_in_id, shown = self.hand_in_of(meant), f"{folder.parent.name}/{name}"
        problem = correction.problem(self._addressees.hand_ins.get(hand_in_id or ""))
        if hand_in_id is None or problem:
            cause = problem or self._why_not(name, meant)
            self._notice("correction_not_applied", cause, folder=shown)
            if hand_in_id:
                self.by_id[hand_in_id].faults.append(message("marking.unread", folder=shown))
        elif other := self.by_id[hand_in_id].correction:
            raise InputError(f"{folder} and {other.folder} both correct `{hand_in_id}`. Keep one.")
        else:
            self.by_id[hand_in_id].correction = correction

    def _file_mails(self, found: MailFolder) -> None:
        folder, meant = found.folder, self._owner_of(found.folder)
        hand_in_id, root = meant.hand_in_id if meant else None, folder.parent.parent
        for mail in found.mails:
            if mail.problem or hand_in_id is None:
                shown = mail.folder.relative_to(root).as_posix()
                cause = mail.problem or self._why_not(folder.name, meant)
                self._notice("correction_not_applied", cause, folder=shown)
                if hand_in_id:
                    self.by_id[hand_in_id].faults.append(message("marking.unread", folder=shown))
        if hand_in_id:
            dossier = self.by_id[hand_in_id]
            if other := dossier.mail_folder:
                raise InputError(f"{folder} and {other} both belong to `{hand_in_id}`. Keep one.")
            dossier.mail_folder = folder
            dossier.mailed = tuple(mail for mail in found.mails if not mail.problem)

    def _owner_of(self, folder: Path) -> Addressee | None:
        meant = self._addressees.find(folder.name, folder) or self._former_ids.get(folder.name)
        return meant or self._former_ids.get(file_stem(folder.name))

    def hand_in_of(self, meant: Addressee | None) -> str | None:
        if meant and meant.person in self.partners:
            return self.partners[meant.person]
        return meant.hand_in_id if meant else None

    def _why_not(self, name: str, meant: Addressee | None) -> Message:
        return message("marking.absent") if meant else self._addressees.why_nobody(name)

    def _notice(self, key: str, cause: Message | None, **params: str) -> None:
        self.notices.append(message(f"marking.{key}", cause=cause or "", **params))


def _deductions(written: Written) -> Iterator[tuple[str, tuple[Path, DeductionEntry]]]:
    places: dict[str, Path] = {}
    for path, file in written.files:
        for deduction in file.deduction:
            if other := places.get(deduction.name):
                raise InputError(f"{path}: the deduction `{deduction.name}` is in {other} already")
            places[deduction.name] = path
            yield deduction.name, (path, deduction)


def _check_known(filed: Filed, kind: str, name: str, known: Collection[str], home: str) -> None:
    if name not in known:
        alike = difflib.get_close_matches(name, known, n=1)
        advice = f"Did you mean `{alike[0]}`?" if alike else f"Define it as {home}."
        raise InputError(
            f"{filed.path}: `{filed.entry.id}` has the unknown {kind} `{name}`. {advice}"
        )
