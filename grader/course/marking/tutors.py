"""Says which tutor marks which hand-in. Every machine with the same class gets the same answer."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from grader.config.course import Course
from grader.course.marking.addressees import Addressees
from grader.lms.sheets.roster import Person
from grader.lms.sheets.spelling import squashed


def tutors_on_roster(course: Course, addressees: Addressees) -> dict[str, str]:
    """By hand-in id, from the roster's tutor or group column. Empty where that says nothing."""
    tutors = course.tutors
    by_group = {}
    if isinstance(tutors, dict):
        by_group = {squashed(group): name for name, groups in tutors.items() for group in groups}

    def listed(person: Person) -> str:
        of_group = person.group if tutors == "group" else by_group.get(squashed(person.group), "")
        return person.tutor or of_group

    found = {
        hand_in_id: next(filter(None, map(listed, addressees.match(hand_in_id).people)), "")
        for hand_in_id in addressees.hand_ins
    }
    spellings = sorted(set(found.values()))
    return {hand_in_id: as_known(name, spellings) for hand_in_id, name in found.items()}


def as_known(name: str, known: Iterable[str]) -> str:
    """A name in the spelling that it has among `known`, so that "kim" is Kim."""
    return next((each for each in known if each.casefold() == name.casefold()), name)


def with_the_rest_dealt(assigned: dict[str, str], course: Course) -> dict[str, str]:
    tutors = course.tutors
    left = [hand_in_id for hand_in_id, tutor in assigned.items() if not tutor]
    return assigned | deal(left, [] if isinstance(tutors, str) else list(dict.fromkeys(tutors)))


def deal(ids: Sequence[str], tutors: Sequence[str]) -> dict[str, str]:
    """Piles that differ by one at most, and change little when a late hand-in arrives.

    Each hand-in goes to the first tutor with room, in an order that depends on nothing but its id.
    """
    if not tutors:
        return {}
    size, larger_piles = divmod(len(ids), len(tutors))
    piles: Counter[str] = Counter()
    dealt = {}
    for hand_in_id in sorted(ids, key=_lot):
        room = size + (larger_piles > 0)
        tutor = min((t for t in tutors if piles[t] < room), key=lambda t: _lot(f"{t} {hand_in_id}"))
        larger_piles -= piles[tutor] == size
        piles[tutor] += 1
        dealt[hand_in_id] = tutor
    return dealt


def _lot(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()
