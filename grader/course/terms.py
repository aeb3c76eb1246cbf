"""Decides each hand-in's terms from the roster, the deadline and people's decisions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.config.load import Config
from grader.course.lateness import Calendar
from grader.course.marking.addressees import Addressees
from grader.course.marking.dossiers import Dossiers
from grader.course.marking.files import DecisionFiles, Written
from grader.course.marking.hand_in_terms import Case, Decided, decide
from grader.course.marking.tutors import tutors_on_roster, with_the_rest_dealt
from grader.course.stale_overrides import StaleOverrides
from grader.intake.layout import layout_notices
from grader.lms.sheets.roster import Person
from grader.messages import translate
from grader.model.hand_in import HandIn
from grader.model.result import Absentee
from grader.model.terms import Terms

_NAMES_LISTED = 5


@dataclass(frozen=True)
class Decisions:
    terms: dict[str, Terms]
    """By hand-in id, like `names`."""
    names: dict[str, str]
    to_grade: dict[str, HandIn]
    """Corrected copies and chosen Explorers, which are graded in place of what came."""
    absentees: tuple[Absentee, ...]
    notices: tuple[str, ...]
    seen: dict[str, str]
    """To be kept, and passed to the next run."""
    remember: Callable[[], None]
    """Notes in the course folder which sources the decisions were about."""


def find_hand_in(config: Config, hand_ins: Sequence[HandIn], name: str) -> str | None:
    """The id of the hand-in of anybody whom an override could name like this."""
    decider = Decider(config, hand_ins, {})
    decider.decide()
    return decider.dossiers.hand_in_of(decider.addressees.find(name, "the name"))


class Decider:
    """Can be asked again and again, and then works only on what has changed in the files."""

    written: Written
    dossiers: Dossiers

    def __init__(self, config: Config, hand_ins: Sequence[HandIn], seen: Mapping[str, str]) -> None:
        self.config, self._settings, self._seen = config, config.settings, seen
        self.addressees = Addressees(config, hand_ins)
        self._files = DecisionFiles(config, self.addressees)
        self.decided: dict[str, Decided] = {}
        self._calendar = Calendar(config, self.addressees.roster)
        self._listed_tutors = tutors_on_roster(config.settings.course, self.addressees)
        self._tutors = with_the_rest_dealt(self._listed_tutors, config.settings.course)
        self._last: Decisions | None = None

    def decide(self) -> Decisions:
        written, people = self._files.read(), self.addressees
        if self._last and self.written == written:
            return self._last
        self._last, self.written = None, written
        self.dossiers = Dossiers(written, people, self.config)
        stale = StaleOverrides(self._seen, self.config.overrides.with_suffix(".seen"), written)
        names = {hand_in_id: people.name(hand_in_id) for hand_in_id in people.hand_ins}
        for key, hand_in in people.hand_ins.items():
            dossier = self.dossiers.by_id[key]
            stale_digest = stale.check(hand_in, names[key], dossier)
            case = Case(hand_in, people.match(key), dossier, self._tutors[key], stale_digest)
            if key not in self.decided or self.decided[key].case != case:
                self.decided[key] = decide(case, self._settings, self._calendar)
        absent = [person for person in people.absent if person not in self.dossiers.partners]
        self._last = Decisions(
            {key: each.terms for key, each in self.decided.items()},
            names,
            {key: each.to_grade for key, each in self.decided.items() if each.terms.upload_digest},
            tuple(Absentee(person.name or person.shown_id, person.shown_id) for person in absent),
            (*self.dossiers.notices, *self._notices(absent, stale)),
            stale.seen,
            stale.remember,
        )
        return self._last

    def is_assigned_by_roster(self, hand_in_id: str) -> bool:
        return bool(self._listed_tutors[hand_in_id])

    def _notices(self, absent: Sequence[Person], stale: StaleOverrides) -> Iterator[str]:
        roster, course, lang = self.addressees.roster, self._settings.course, self._settings.lang
        file = roster.sheet.path.name if roster else ""
        if roster and len(self.addressees.absent) == len(roster.people):
            yield translate("marking.foreign_roster", lang, file=file)
        elif missed := [person.label for person in absent if person.submitted]:
            yield translate("marking.missing_hand_ins", lang, file=file, names=self._listed(missed))
        for notice in layout_notices(list(self.addressees.hand_ins.values())):
            yield notice.text(lang)
        if trusted := list(dict.fromkeys(stale.taken_on_trust)):
            yield translate("marking.taken_on_trust", lang, names=self._listed(trusted))
        untimed = [key for key, each in self.decided.items() if not each.is_timed]
        if untimed and (course.due() or course.late_penalty or course.late_penalty_per_day):
            yield translate("marking.untimed", lang, names=self._listed(untimed))

    def _listed(self, names: Sequence[str]) -> str:
        listed, more = ", ".join(names[:_NAMES_LISTED]), len(names) - _NAMES_LISTED
        if more <= 0:
            return listed
        return translate("marking.and_more", self._settings.lang, names=listed, count=more)
