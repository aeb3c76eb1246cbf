"""Gives a hand-in to those who uploaded nothing, but have mailed their work."""

from collections.abc import Iterable
from functools import cached_property

from grader.course.marking.addressees import Addressees
from grader.course.marking.digests import NO_UPLOAD
from grader.course.marking.mailed import MailFolder
from grader.lms.sheets.matching import Directory, Sender
from grader.lms.sheets.roster import Person
from grader.model.hand_in import HandIn


class Absentees:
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
