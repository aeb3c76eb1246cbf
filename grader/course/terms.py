"""Decides each hand-in's terms from the roster, the deadline and people's decisions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from grader.config.load import Config
from grader.course.lateness import Calendar
from grader.course.marking.addressees import Absentees, Addressees
from grader.course.marking.dossiers import Dossier, Dossiers
from grader.course.marking.files import DecisionFiles, Written
from grader.course.marking.hand_in_terms import Case, Decided, decide, sources_in
from grader.course.marking.lock import locked
from grader.course.marking.tutors import tutors_on_roster, with_the_rest_dealt
from grader.course.stale_overrides import StaleOverrides
from grader.exercises.registry import wanted_by
from grader.intake.layout import layout_notices
from grader.lms.sheets.roster import Person
from grader.messages import Message, message
from grader.model.hand_in import HandIn
from grader.model.result import Absentee
from grader.model.terms import Terms

_NAMES_LISTED = 5


@dataclass(frozen=True)
class Decisions:
    hand_ins: tuple[HandIn, ...]
    """The uploads, and an empty one for everybody who has only mailed their work."""
    terms: dict[str, Terms]
    """By hand-in id, like `names`."""
    names: dict[str, str]
    to_grade: dict[str, HandIn]
    """Mailed versions, corrected copies and chosen files, graded in place of what came."""
    absentees: tuple[Absentee, ...]
    notices: tuple[Message, ...]
    stale: Callable[[], StaleOverrides]

    @property
    def seen(self) -> dict[str, str]:
        """To be kept, and passed to the next run."""
        return self.stale().seen

    def remember(self) -> None:
        """Notes in the course folder which sources the decisions were about."""
        self.stale().remember()

    def as_graded(self) -> list[HandIn]:
        return [self.to_grade.get(hand_in.id, hand_in) for hand_in in self.hand_ins]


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
        self.wanted = wanted_by(config)
        self._files = DecisionFiles(config, self.wanted)
        self._uploads = hand_ins
        self.addressees = Addressees(config, hand_ins)
        self.absentees = Absentees(self.addressees)
        self._mailed_only: list[HandIn] = []
        self.decided: dict[str, Decided] = {}
        self._calendar = Calendar(config, self.addressees.roster)
        self._deal()
        self._last: Decisions | None = None
        self._on_file: dict[str, str] = {}

    def decide(self) -> Decisions:
        with locked(self.config.folder):
            # First, since a name in the other files may mean somebody who has only mailed.
            self._admit(self.absentees.hand_ins(self._files.mailed()))
            written = self._files.read(self.addressees)
        if self._last and self.written == written:
            return self._last
        self._last, self.written = None, written
        people = self.addressees
        self.dossiers = Dossiers(written, people, self.config)
        stale = StaleOverrides(self._seen, self.config.overrides.with_suffix(".seen"), written)
        names = {hand_in_id: people.name(hand_in_id) for hand_in_id in people.hand_ins}
        unchanged: list[Case] = []
        for key, hand_in in people.hand_ins.items():
            known, dossier = self.decided.get(key), self.dossiers.by_id[key]
            if known and known.case.dossier == dossier and stale.on_file == self._on_file:
                unchanged.append(known.case)
                continue
            case = self._case(hand_in, dossier, names[key], stale)
            if not known or known.case != case:
                self.decided[key] = decide(case, self._settings, self._calendar)
        self._on_file = stale.on_file

        @cache
        def with_everybody() -> StaleOverrides:
            for case in unchanged:
                self._case(case.upload, case.dossier, names[case.upload.id], stale)
            return stale

        absent = [person for person in people.absent if person not in self.dossiers.partners]
        self._last = Decisions(
            tuple(people.hand_ins.values()),
            {key: each.terms for key, each in self.decided.items()},
            names,
            {key: each.to_grade for key, each in self.decided.items() if each.terms.upload_digest},
            tuple(Absentee(person.name or person.shown_id, person.shown_id) for person in absent),
            (*self.dossiers.notices, *self._notices(absent)),
            with_everybody,
        )
        return self._last

    def is_assigned_by_roster(self, hand_in_id: str) -> bool:
        return bool(self._listed_tutors[hand_in_id])

    def _admit(self, mailed_only: list[HandIn]) -> None:
        """Makes them part of the class, in place of those of the last call."""
        if mailed_only != self._mailed_only:
            everybody = [*self._uploads, *mailed_only]
            everybody.sort(key=lambda each: each.id.casefold())
            self.addressees = Addressees(self.config, everybody)
            self._mailed_only, self.decided = mailed_only, {}
            self._deal()

    def _deal(self) -> None:
        course = self._settings.course
        self._listed_tutors = tutors_on_roster(course, self.addressees)
        self._tutors = with_the_rest_dealt(self._listed_tutors, course)

    def _case(self, upload: HandIn, dossier: Dossier, name: str, stale: StaleOverrides) -> Case:
        key = upload.id
        known = self.decided[key].case if key in self.decided else None
        sources = known.sources if known and known.dossier == dossier else None
        sources = sources or sources_in(dossier, upload, self.wanted)
        work = stale.digest_of(upload, dossier)
        is_reviewed = any(filed.entry.reviewed for filed in dossier.entries)
        return Case(
            upload,
            self.addressees.match(key),
            dossier,
            sources,
            self._tutors[key],
            str(work),
            stale.check(key, name, dossier, work),
            stale.first_reviewed(key, work, sources.graded.digest if is_reviewed else None),
        )

    def _notices(self, absent: Sequence[Person]) -> Iterator[Message]:
        roster, course = self.addressees.roster, self._settings.course
        file = roster.sheet.path.name if roster else ""
        if roster and len(self.addressees.absent) == len(roster.people):
            yield message("marking.foreign_roster", file=file)
        elif missed := [person.label for person in absent if person.submitted]:
            yield message("marking.missing_hand_ins", file=file, names=self._listed(missed))
        yield from layout_notices(list(self._uploads))
        untimed = [key for key, each in self.decided.items() if not each.is_timed]
        if untimed and (course.due() or course.late_penalty or course.late_penalty_per_day):
            yield message("marking.untimed", names=self._listed(untimed))

    def _listed(self, names: Sequence[str]) -> str | Message:
        listed, more = ", ".join(names[:_NAMES_LISTED]), len(names) - _NAMES_LISTED
        if more <= 0:
            return listed
        return message("marking.and_more", names=listed, count=more)
