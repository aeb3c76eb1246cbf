"""How late a hand-in is, by the LMS's times or late marks. File times are never looked at."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from functools import cached_property

from grader.config.load import Config
from grader.config.times import END_OF_DAY, parse_time, read_time
from grader.errors import InputError
from grader.lms.registry import PLATFORMS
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
    extension: datetime | None = None
    """The due date that a TA or the LMS has granted this hand-in."""
    submitted: str | None = None
    """The roster's time of handing in, in ISO 8601."""


class Calendar:
    """Compares times on the course's wall clock, so a day stays a day when clocks change."""

    def __init__(self, config: Config, roster: Roster | None) -> None:
        self._config, self._roster = config, roster
        self._course = config.settings.course
        self._due, self._zone = self._course.due(), self._course.zone()

    def lateness(
        self, origin: Origin | None, people: Sequence[Person], extension: datetime | None
    ) -> Lateness:
        timed = [person for person in people if person.submitted]
        marks = [person.marks for person in people if person.marks]
        late_by = min((each.late_by for each in marks if each.late_by), default=None)
        is_marked = late_by is not None or bool(origin and origin.marked_late)
        download_marks = origin is not None and PLATFORMS[origin.lms].marks_late
        own_due = extension or (self._own_due(people) if timed else None)
        if timed and (due := own_due or self._due):
            times = (self._parse(person, person.submitted, time.min) for person in timed)
            lateness = self.between(max(times, key=lambda t: self._on_clock_of(due, t)), due)
            if lateness.penalty and (marks or download_marks) and not is_marked:
                lateness = replace(lateness, flags=(message("course.late_but_unmarked"),))
        elif is_marked:
            lateness = self._by_mark(late_by, own_due)
        else:
            lateness = Lateness(is_known=bool(timed) or download_marks)
        if own_due and self._due and self._is_after(own_due, self._due):
            extension = own_due
        shown = [t.isoformat() for each in timed if (t := read_time(each.submitted, self._zone))]
        return replace(lateness, extension=extension, submitted=max(shown, default=None))

    def between(self, submitted: datetime, due: datetime) -> Lateness:
        submitted, due = self._on_clock_of(due, submitted), self._on_clock_of(due, due)
        if submitted <= due:
            return Lateness()
        days = math.ceil((submitted - due) / _DAY)
        times = {"submitted_at": submitted.isoformat(), "due_at": due.isoformat()}
        return self._charged(days, message("course.late", days=days, **times))

    def _by_mark(self, late_by: timedelta | None, extension: datetime | None) -> Lateness:
        if extension:
            flag = message("course.extension_unchecked", due_at=extension.isoformat())
            return Lateness(flags=(flag,))
        if late_by:
            days = math.ceil(late_by / _DAY)
            return self._charged(days, message("course.late_by_mark_days", days=days))
        lateness = self._charged(1, message("course.late_by_mark"))
        if self._course.late_penalty_per_day:
            return replace(lateness, flags=(message("course.days_unknown"),))
        return lateness

    def _own_due(self, people: Sequence[Person]) -> datetime | None:
        """The latest due date that the sheet gives these people in place of the deadline."""
        if not self._due and any(person.marks for person in people):
            return None  # The LMS's own late mark has taken it into account.
        dues = []
        for person in people:
            granted = person.marks.extension if person.marks else ""
            if text := granted or person.due:
                due = self._parse(person, text, END_OF_DAY)
                is_later = not self._due or self._is_after(due, self._due)
                if is_later or (not granted and text != self._usual_due):
                    dues.append(due)
        return max(dues, key=lambda due: self._on_clock_of(dues[0], due), default=None)

    @cached_property
    def _usual_due(self) -> str | None:
        """The assignment's own in the sheet. A later deadline in the config is a grace period."""
        assert self._roster and self._due
        texts = Counter(person.due for person in self._roster.people if person.due)
        deadline = self._on_clock_of(self._due, self._due).isoformat(timespec="minutes")
        dues = {text: read_time(text, self._zone) for text in texts}
        same = (text for text, due in dues.items() if due and due.isoformat().startswith(deadline))
        return next(same, None) or max(texts, key=texts.__getitem__, default=None)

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
