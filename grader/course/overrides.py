"""The overrides file: a TA's decisions about single hand-ins, and whom each one is about."""

import difflib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from grader.config.course import Penalty, check_percent, optional_time
from grader.config.load import Config
from grader.config.section import Section
from grader.config.toml_file import read_toml
from grader.errors import InputError
from grader.lms.sheets.matching import Match, id_key, id_keys
from grader.lms.sheets.roster import Person
from grader.lms.sheets.spelling import name_keys, squashed
from grader.model.hand_in import HandIn
from grader.model.result import MAX_SCORE

FORMAT = 1
FILE_NAME = "overrides.toml"


class Override(Section, frozen=True):
    id: str | int
    reason: str = ""
    score: Annotated[float, Meta(ge=0, le=MAX_SCORE)] | None = None
    comment: str = ""
    extension: Any = None
    late_penalty: Penalty | None = None
    digest: Annotated[str, Meta(pattern="^[0-9a-f]{8,64}$")] | None = None
    """The start of the digest of the sources that it is about."""

    def __post_init__(self) -> None:
        check_percent("late_penalty", self.late_penalty)
        decides = (self.score, self.late_penalty, self.due()) != (None, None, None)
        if decides and not self.reason.strip():
            raise ValueError(f"the entry for `{self.id}` needs a `reason`")
        if not decides and not self.comment.strip():
            raise ValueError(
                f"the entry for `{self.id}` does nothing; "
                "give it a `score`, `comment`, `extension` or `late_penalty`"
            )

    def due(self) -> datetime | None:
        return optional_time("extension", self.extension)


class _File(Section, frozen=True):
    format: int = FORMAT
    override: tuple[Override, ...] = ()


@dataclass(frozen=True)
class Overrides:
    by_hand_in: dict[str, Override]
    notices: tuple[str, ...] = ()
    """One for each entry that was not applied."""


def overrides_path(config: Config) -> Path:
    """Beside the config, or in the working folder where that is the built-in one."""
    if name := config.settings.course.overrides:
        return config.resolve(name)
    return Path(FILE_NAME) if config.is_built_in else config.resolve(FILE_NAME)


def read_overrides(
    config: Config,
    hand_ins: Sequence[HandIn],
    matches: Mapping[str, Match],
    absent: Sequence[Person],
) -> Overrides:
    path = overrides_path(config)
    if not (config.settings.course.overrides or path.exists() or path.is_symlink()):
        return Overrides({})
    entries = read_toml(path, _File, FORMAT).override
    if not entries:
        return Overrides({})
    addressees = _Addressees(path, hand_ins, matches, absent)
    found: dict[str, Override] = {}
    notices = []
    for entry in entries:
        hand_in_id = addressees.find(str(entry.id))
        if hand_in_id is None:
            notices.append(addressees.why_not(str(entry.id)))
        elif found.setdefault(hand_in_id, entry) is not entry:
            raise InputError(f"{path}: has two entries for `{hand_in_id}`. Merge them into one.")
    return Overrides(found, tuple(notices))


@dataclass(frozen=True)
class _Addressee:
    label: str
    hand_in_id: str | None
    is_member: bool = False


class _Addressees:
    """Everybody whom an entry may name. The absent count too, as they may be namesakes."""

    def __init__(
        self,
        path: Path,
        hand_ins: Sequence[HandIn],
        matches: Mapping[str, Match],
        absent: Sequence[Person],
    ) -> None:
        self._path = path
        self._ids = {id_key(hand_in.id): hand_in.id for hand_in in hand_ins}
        self._exact_ids = {hand_in.id for hand_in in hand_ins}
        self._known: dict[str, set[_Addressee]] = defaultdict(set)
        for hand_in in hand_ins:
            owner = _Addressee(f"`{hand_in.id}`", hand_in.id)
            number = {id_key(hand_in.origin.number)} if hand_in.origin else set()
            self._add(owner, number | name_keys(hand_in.name))
            match = matches.get(hand_in.id, Match())
            member = _Addressee(owner.label, hand_in.id, match.is_group)
            for person in match.people:
                self._add(member, id_keys(person) | name_keys(person.name))
        for person in absent:
            self._add(_Addressee(person.label, None), id_keys(person) | name_keys(person.name))

    def _add(self, addressee: _Addressee, keys: set[str]) -> None:
        for key in filter(None, keys):
            self._known[key].add(addressee)

    def _meant_by(self, name: str) -> set[_Addressee]:
        return self._known.get(id_key(name)) or self._known.get(squashed(name), set())

    def find(self, name: str) -> str | None:
        if name in self._exact_ids:
            return name
        if id_key(name) in self._ids:
            return self._ids[id_key(name)]
        meant = self._meant_by(name)
        if len(meant) > 1:
            labels = " or ".join(sorted(each.label for each in meant)[:5])
            raise InputError(f"{self._path}: `{name}` could be {labels}. Use the hand-in's id.")
        for addressee in meant:
            if addressee.is_member:
                raise InputError(
                    f"{self._path}: `{name}` is a member of {addressee.label}, and an entry "
                    "applies to the whole group. Use the group's id."
                )
            return addressee.hand_in_id
        return None

    def why_not(self, name: str) -> str:
        start = f"{self._path.name}: the entry for `{name}` was not applied"
        if self._meant_by(name):
            return f"{start}, because that student has handed in nothing."
        alike = difflib.get_close_matches(id_key(name), self._ids, n=1)
        guess = f" Did you mean `{self._ids[alike[0]]}`?" if alike else ""
        return f"{start}, because it matches no hand-in.{guess}"
