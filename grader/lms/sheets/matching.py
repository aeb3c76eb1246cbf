"""Finds the people on a roster whom a hand-in belongs to. In doubt it finds nobody."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from grader.lms.sheets.roster import Person, Roster
from grader.lms.sheets.spelling import could_be_one_name, exact, name_keys, squashed
from grader.messages import Message, message
from grader.model.hand_in import Origin

_ANONYMOUS = re.compile(r"participant|teilnehmer(in)?|anon")
# Google Forms adds the uploader's name to a file's, and Drive numbers a repeated one.
_FORMS_UPLOAD = re.compile(r".* - (.+?)(?: ?\(\d+\))?")
_DEFAULT_GROUP = ("defaultgroup", "standardgruppe")


@dataclass(frozen=True)
class Sender:
    """What a hand-in says about whose it is."""

    id: str
    name: str = ""
    origin: Origin | None = None
    student_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Match:
    people: tuple[Person, ...] = ()
    is_group: bool = False
    doubt: Message | None = None
    """Why nobody was found, or why the people found may not be given its grade."""

    @property
    def is_draft(self) -> bool:
        return bool(self.people) and all(p.marks and p.marks.is_draft for p in self.people)

    @property
    def marks(self) -> tuple[str, ...]:
        """Which of "draft" and "late" the sheet says about the hand-in."""
        is_late = any(p.marks and p.marks.late_by is not None for p in self.people)
        return ("draft",) * self.is_draft + ("late",) * is_late


def match_senders(roster: Roster, senders: Sequence[Sender]) -> dict[str, Match]:
    """By hand-in id."""
    directory = Directory(roster)
    matches = _with_teammates({each.id: directory.find(each) for each in senders}, directory)
    claims = defaultdict(list)
    for hand_in_id, match in matches.items():
        for person in match.people:
            claims[person.row.line].append(hand_in_id)
    for hand_in_id, match in matches.items():
        for person in match.people:
            if rivals := [each for each in claims[person.row.line] if each != hand_in_id]:
                doubt = message("course.two_hand_ins", person=person.label, other=rivals[0])
                matches[hand_in_id] = Match(match.people, match.is_group, doubt)
    return matches


def _with_teammates(matches: dict[str, Match], directory: "Directory") -> dict[str, Match]:
    """Adds the rest of each team, if the roster's groups are teams: none has two hand-ins."""
    groups = {key: {p.group for p in match.people if p.group} for key, match in matches.items()}
    claimed = [_group_key(group) for found in groups.values() for group in found]
    if not 1 < len(claimed) == len(set(claimed)):
        return matches
    return matches | {
        key: together([match, *filter(None, map(directory.group, groups[key]))], is_group=True)
        for key, match in matches.items()
        if match.is_group and len(groups[key]) == 1
    }


def id_key(text: str) -> str:
    """Spreadsheets drop the leading zeros of a number."""
    return (text.lstrip("0") or "0") if text.isdecimal() else exact(text)


def id_keys(person: Person) -> set[str]:
    ids = (person.number, person.student_id, person.login, person.email, person.github)
    return {id_key(each) for each in (*ids, person.email.partition("@")[0]) if each}


class Directory:
    def __init__(self, roster: Roster) -> None:
        self.lms, self._people = roster.lms, roster.people
        self._by_number = self._index(lambda person: [id_key(person.number)])
        self._by_id = self._index(id_keys)
        self._by_name = self._index(lambda person: name_keys(person.name))
        self._by_github = self._index(lambda person: [exact(person.github)])
        self._by_group = self._index(lambda person: [_group_key(person.group)])

    def _index(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self._people:
            for key in filter(None, keys(person)):
                index[key].append(person)
        return dict(index)

    def find(self, sender: Sender) -> Match:
        origin = sender.origin
        if len(sender.student_ids) > 1 and not self._by_group:
            # A group that only the course's own roster knows about.
            found = [only(self.with_id(each)) for each in sender.student_ids]
            if any(member.people for member in found):
                return together(found, is_group=True)
        if origin is None:
            return self._plain(sender)
        from grader.lms.registry import PLATFORMS  # They import this module.

        return PLATFORMS[origin.lms].find(self, sender, origin)

    def downloaded(self, sender: Sender, origin: Origin) -> Match:
        # A group's number is counted apart from the participants', so it may equal one of theirs.
        if members := self.group(sender.name):
            return members
        if not origin.number:
            return only([])
        numbered = self.numbered(origin.number, sender.name)
        # Under other numbers, a worksheet with the same names is that of another assignment.
        return only(numbered if numbered or origin.lms is self.lms else self.named(sender.name))

    def _plain(self, sender: Sender) -> Match:
        for known_as in (sender.id, *sender.student_ids):
            people = self.with_id(known_as)
            if people := [each for each in people if could_be_one_name(sender.name, each.name)]:
                return only(people)
        if members := self.group(sender.id):
            return members
        uploader = _FORMS_UPLOAD.fullmatch(sender.id)
        named = self.named(sender.name or sender.id) or (uploader and self.named(uploader[1]))
        return only(named) if named else self._repository(sender.id)

    def _repository(self, name: str) -> Match:
        """GitHub Classroom's `<assignment>-<login or team>`. Either part may have hyphens."""
        parts = name.split("-") if self._by_github else []
        endings = ["-".join(parts[start:]) for start in range(1, len(parts))]
        people = [each for end in endings for each in self._by_github.get(exact(end), [])]
        teams = [] if people else [*filter(None, map(self.group, endings))]
        return teams[0] if len(teams) == 1 else only(people)

    def with_id(self, text: str) -> list[Person]:
        """An LMS's own number means nothing outside it, so it does not count here."""
        key = id_key(text)
        return [
            person
            for person in self._by_id.get(key, [])
            if not self.lms or key in id_keys(replace(person, number=""))
        ]

    def listed_as(self, shown_id: str, name: str) -> Person | None:
        """The one person here who is that one of the course's roster, which may be another list."""
        same_id = self._by_id.get(id_key(shown_id), [])
        match = only([p for p in same_id if could_be_one_name(name, p.name)] or self.named(name))
        return match.people[0] if match.people else None

    def with_login(self, parts: Sequence[str]) -> list[Person]:
        """`<last>_<first>_<login>` split at its underscores, of which each part may have some."""
        names = (" ".join(parts[:2]), " ".join(parts))
        return [
            person
            for start in range(2, len(parts))
            for person in self.with_id("_".join(parts[start:]))
            if any(could_be_one_name(name, person.name) for name in names)
        ]

    def group(self, name: str) -> Match | None:
        members = self._by_group.get(_group_key(name))
        if not members:
            return None
        if len(spellings := {exact(each.group) for each in members}) > 1:
            return Match(doubt=message("course.ambiguous", people=", ".join(sorted(spellings))))
        return Match(tuple(members), is_group=True)

    def numbered(self, number: str, name: str = "") -> list[Person]:
        name = "" if _ANONYMOUS.fullmatch(squashed(name)) else name
        people = self._by_number.get(id_key(number), [])
        # In a list of one's own the same number may be chance, so a name has to confirm it.
        return [
            person
            for person in people
            if could_be_one_name(name, person.name) and (self.lms or (name and person.name))
        ]

    def named(self, name: str) -> list[Person]:
        return self._by_name.get(squashed(name), [])


def together(members: Sequence[Match], is_group: bool) -> Match:
    people = tuple({p.row.line: p for member in members for p in member.people}.values())
    return Match(people, is_group, next((each.doubt for each in members if each.doubt), None))


def _group_key(name: str) -> str:
    key = squashed(name)
    return _DEFAULT_GROUP[0] if key in _DEFAULT_GROUP else key


def only(found: Sequence[Person]) -> Match:
    people = list({person.row.line: person for person in found}.values())
    if len(people) == 1:
        return Match(tuple(people))
    if people:
        labels = ", ".join(person.label for person in people[:5])
        return Match(doubt=message("course.ambiguous", people=labels))
    return Match(doubt=message("course.not_listed"))
