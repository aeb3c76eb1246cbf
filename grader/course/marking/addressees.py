"""Who takes part, and whom a name in a file of decisions means."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from grader.config.load import Config
from grader.course.marking.digests import NO_UPLOAD, is_of_upload
from grader.course.marking.mailed import MailFolder
from grader.errors import InputError
from grader.lms.sheets.matching import Directory, Match, Sender, id_key, id_keys, match_senders
from grader.lms.sheets.roster import Person, read_roster
from grader.lms.sheets.spelling import name_keys, squashed
from grader.messages import Message, message
from grader.model.hand_in import HandIn
from grader.reports.file_names import page_paths


@dataclass(frozen=True)
class Addressee:
    label: str
    hand_in_id: str | None
    """None for somebody who handed in nothing."""
    person: Person | None = None
    """Set where the name means one person, and not a whole hand-in."""


class Addressees:
    """Everybody whom an entry may name. The absent count too, as they may be namesakes."""

    def __init__(self, config: Config, hand_ins: Sequence[HandIn]) -> None:
        self.roster = roster = read_roster(config.roster) if config.roster else None
        self.hand_ins = {hand_in.id: hand_in for hand_in in hand_ins}
        self._alike: dict[str, list[str]] = {}
        senders = [Sender(each.id, each.name, each.origin) for each in hand_ins]
        self._matches = match_senders(roster, senders) if roster else {}
        present = {person.row.line for match in self._matches.values() for person in match.people}
        self.absent = [p for p in roster.people if p.row.line not in present] if roster else []

    def match(self, hand_in_id: str) -> Match:
        return self._matches.get(hand_in_id) or Match()

    def name(self, hand_in_id: str) -> str:
        match = self.match(hand_in_id)
        own_name = match.people[0].name if match.people and not match.is_group else ""
        return own_name or self.hand_ins[hand_in_id].name

    def find(self, name: str, source: object) -> Addressee | None:
        """`source` is where the name was written, for the error if it could mean several."""
        if hand_in_id := name if name in self.hand_ins else self._ids.get(id_key(name)):
            return Addressee(f"`{hand_in_id}`", hand_in_id)
        meant = self._known.get(id_key(name)) or self._known.get(squashed(name), set())
        if len(meant) > 1:
            labels = " or ".join(sorted(each.label for each in meant)[:5])
            raise InputError(f"{source}: `{name}` could be {labels}. Use the hand-in's id.")
        return next(iter(meant), None)

    def renamed(self, name: str, digest: str) -> Addressee | None:
        """The hand-in that had this id before its student's name was changed in the LMS."""
        number = name.rpartition("_")[2]
        for each in self.hand_ins.values():
            if each.origin and each.origin.number == number and is_of_upload(digest, each):
                return Addressee(f"`{each.id}`", each.id)
        return None

    def why_nobody(self, name: str) -> Message:
        if name not in self._alike:  # The search is slow, and the review app asks at every save.
            self._alike[name] = difflib.get_close_matches(id_key(name), self._ids, n=1)
        if alike := self._alike[name]:
            return message("marking.no_hand_in_but", other=self._ids[alike[0]])
        return message("marking.no_hand_in")

    @cached_property
    def _ids(self) -> dict[str, str]:
        stems = {id_key(file_stem(each)): each for each in self.hand_ins}
        return stems | {id_key(each): each for each in self.hand_ins}

    @cached_property
    def _known(self) -> dict[str, set[Addressee]]:
        known = defaultdict(set)

        def add(addressee: Addressee, keys: set[str]) -> None:
            for key in filter(None, keys):
                known[key].add(addressee)

        for hand_in in self.hand_ins.values():
            owner, match = Addressee(f"`{hand_in.id}`", hand_in.id), self.match(hand_in.id)
            number = {id_key(hand_in.origin.number)} if hand_in.origin else set()
            add(owner, number | name_keys(hand_in.name))
            for person in match.people:
                member = Addressee(f"{person.label} in {owner.label}", hand_in.id, person)
                add(member if match.is_group else owner, _keys(person))
        for person in self.absent:
            add(Addressee(person.label, None, person), _keys(person))
        return dict(known)


class Absentees:
    """Gives a hand-in to those who uploaded nothing, but have mailed their work."""

    def __init__(self, uploaded: Addressees) -> None:
        self._uploaded = uploaded

    def hand_ins(self, folders: Iterable[MailFolder]) -> list[HandIn]:
        """An empty one for each who has mailed. With no roster, a folder's name is its id."""
        found = {}
        for each in folders:
            if all(mail.problem for mail in each.mails):
                continue
            name = each.folder.name
            meant = self._uploaded.find(name, each.folder)
            if meant and meant.hand_in_id:
                continue
            if meant and (person := meant.person):
                key = self.ids[person]
                found[key.casefold()] = HandIn(key, (), person.name, fingerprint=NO_UPLOAD)
            elif self._uploaded.roster is None:
                found[name.casefold()] = HandIn(name, (), fingerprint=NO_UPLOAD)
        return list(found.values())

    @cached_property
    def ids(self) -> dict[Person, str]:
        """Their name, or if somebody shares it, the first of their ids that leads back to them."""
        if not self._uploaded.roster:
            return {}
        directory = Directory(self._uploaded.roster)
        taken = {each.casefold() for each in self._uploaded.hand_ins}

        def id_of(person: Person) -> str:
            keys = (person.name, person.student_id, person.login, person.email, person.number)
            free = (key for key in keys if key and key.casefold() not in taken)
            own = (k for k in free if directory.find(Sender(k, person.name)).people == (person,))
            return next(own, person.label)

        return {person: id_of(person) for person in self._uploaded.absent}


def among(people: Sequence[Person], name: str) -> Person | None:
    """The only one of `people` whom the name fits."""
    fitting = [person for person in people if _keys(person) & {id_key(name), squashed(name)}]
    return fitting[0] if len(fitting) == 1 else None


def file_stem(name: str) -> str:
    """A hand-in's id as a file name that every system takes. Its page has the same."""
    return PurePosixPath(page_paths(name)[0]).stem


def _keys(person: Person) -> set[str]:
    return id_keys(person) | name_keys(person.name)
