"""How late a hand-in is, by the LMS's times or late marks. File times are never looked at."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from grader.config.load import Config
from grader.config.times import END_OF_DAY, parse_time
from grader.errors import InputError
from grader.lms.download import downloads
from grader.lms.sheets.roster import Person, Roster
from grader.messages import Message, message
from grader.model.hand_in import Origin

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Lateness:
    penalty: float = 0.0
    note: Message | None = None
    """For the student."""
    flags: tuple[Message, ...] = ()
    is_known: bool = True
    """False where there is neither a time nor an LMS that would have marked it."""


class Calendar:
    """Compares times on the course's wall clock, so a day stays a day when clocks change."""

    def __init__(self, config: Config, roster: Roster | None) -> None:
        self._config, self._roster = config, roster
        self._course = config.settings.course
        self._due, self._zone = self._course.due(), self._course.zone()

    def lateness(
        self, origin: Origin | None, people: Sequence[Person], extension: datetime | None
    ) -> Lateness:
        marks = [person.marks for person in people if person.marks]
        late_by = min((each.late_by for each in marks if each.late_by), default=None)
        download_marks = origin is not None and downloads()[origin.lms].MARKS_LATE
        marked = late_by is not None or bool(origin and origin.marked_late)
        timed = [person for person in people if person.submitted]
        if timed and (due := self._due_for(people, extension)):
            lateness = self._by_time(timed, due)
            if lateness.penalty and (marks or download_marks) and not marked:
                return replace(lateness, flags=(message("course.late_but_unmarked"),))
            return lateness
        if not marked:
            return Lateness(is_known=bool(timed) or download_marks)
        if extension:
            flag = message("course.extension_unchecked", due=_shown(extension))
            return Lateness(flags=(flag,))
        if late_by:
            days = math.ceil(late_by / _DAY)
            return self._charged(days, message("course.late_by_mark_days", days=days))
        lateness = self._charged(1, message("course.late_by_mark"))
        if self._course.late_penalty_per_day:
            return replace(lateness, flags=(message("course.days_unknown"),))
        return lateness

    def _due_for(self, people: Sequence[Person], extension: datetime | None) -> datetime | None:
        """The TA's own extension comes first. With no deadline, the LMS's mark decides alone."""
        if extension or self._due is None:
            return extension
        granted = [
            self._parse(person, person.marks.extension, END_OF_DAY)
            for person in people
            if person.marks and person.marks.extension
        ]
        if granted and self._is_after(max(granted), self._due):
            return max(granted)
        return self._due

    def _by_time(self, people: Sequence[Person], due: datetime) -> Lateness:
        times = (self._parse(person, person.submitted, time.min) for person in people)
        submitted = max(self._on_clock_of(due, each) for each in times)
        due = self._on_clock_of(due, due)
        if submitted <= due:
            return Lateness()
        days = math.ceil((submitted - due) / _DAY)
        note = message("course.late", submitted=_shown(submitted), due=_shown(due), days=days)
        return self._charged(days, note)

    def _charged(self, days: int, note: Message) -> Lateness:
        penalty = self._course.late_penalty + days * self._course.late_penalty_per_day
        return Lateness(min(100.0, round(float(penalty), 6)), note)

    def _is_after(self, moment: datetime, due: datetime) -> bool:
        return self._on_clock_of(due, moment) > self._on_clock_of(due, due)

    def _on_clock_of(self, due: datetime, moment: datetime) -> datetime:
        """To the minute, as an LMS shows it: a deadline of 23:59 lasts until midnight."""
        if self._zone is None and (due.tzinfo is None) != (moment.tzinfo is None):
            raise InputError(
                f"{self._config.path}: only one of the times {due} and {moment} has a UTC offset, "
                'so they cannot be compared. Set course.timezone, such as "Europe/Berlin".'
            )
        if moment.tzinfo:
            moment = moment.astimezone(self._zone or due.tzinfo)
        return moment.replace(tzinfo=None, second=0, microsecond=0)

    def _parse(self, person: Person, text: str, whole_day: time) -> datetime:
        assert self._roster
        try:
            return parse_time(text, whole_day)
        except ValueError as error:
            raise self._roster.sheet.error(person.row, str(error)) from error


def _shown(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
