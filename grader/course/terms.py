"""Decides each hand-in's terms from the roster, the deadline and the overrides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.config.load import Config
from grader.course.lateness import Calendar, Lateness
from grader.course.overrides import Override, read_overrides
from grader.course.stale_overrides import StaleOverrides
from grader.lms.sheets.matching import Match, Sender, match_senders
from grader.lms.sheets.roster import Person, Roster, read_roster
from grader.messages import Message, message
from grader.model.hand_in import HandIn
from grader.model.result import Absentee
from grader.model.terms import Terms

_NAMES_LISTED = 5


@dataclass(frozen=True)
class Decisions:
    terms: dict[str, Terms]
    """By hand-in id, like `names`."""
    names: dict[str, str]
    absentees: tuple[Absentee, ...]
    notices: tuple[str, ...]
    seen: dict[str, str]
    """To be kept, and passed to the next run."""


def decide_terms(
    config: Config, hand_ins: Sequence[HandIn], *, seen: Mapping[str, str] | None = None
) -> Decisions:
    course = config.settings.course
    roster = read_roster(config.resolve(course.roster)) if course.roster else None
    senders = [Sender(each.id, each.name, each.origin) for each in hand_ins]
    matches = match_senders(roster, senders) if roster else {}
    present = {person.row.line for match in matches.values() for person in match.people}
    absent = [each for each in roster.people if each.row.line not in present] if roster else []
    overrides = read_overrides(config, hand_ins, matches, absent)
    calendar, watch = Calendar(config, roster), StaleOverrides(seen or {})
    terms, names, untimed = {}, {}, []
    for hand_in in hand_ins:
        match, entry = matches.get(hand_in.id, Match()), overrides.by_hand_in.get(hand_in.id)
        lateness = calendar.lateness(hand_in.origin, match.people, entry.due() if entry else None)
        draft = message("course.draft") if match.is_draft else None
        flags = [match.doubt, draft, _version_flag(hand_in), watch.check(hand_in, entry)]
        terms[hand_in.id] = _terms(match, _overruled(lateness, entry), entry, flags)
        own_name = match.people[0].name if match.people and not match.is_group else ""
        names[hand_in.id] = own_name or hand_in.name
        if not lateness.is_known:
            untimed.append(hand_in.id)
    return Decisions(
        terms,
        names,
        tuple(Absentee(person.name or person.shown_id, person.shown_id) for person in absent),
        (*overrides.notices, *_notices(config, roster, present, absent, untimed)),
        watch.seen,
    )


def _overruled(lateness: Lateness, entry: Override | None) -> Lateness:
    if entry and entry.late_penalty is not None:
        note = lateness.note or (message("course.late_by_decision") if entry.late_penalty else None)
        return Lateness(entry.late_penalty, note)
    return replace(lateness, flags=()) if entry and entry.score is not None else lateness


def _terms(
    match: Match, lateness: Lateness, entry: Override | None, flags: Sequence[Message | None]
) -> Terms:
    return Terms(
        late_penalty=lateness.penalty,
        late_note=lateness.note,
        override=entry.score if entry else None,
        reason=entry.reason.strip() if entry else "",
        comment=entry.comment.strip() if entry else "",
        flags=(*filter(None, flags), *lateness.flags),
        student_ids=tuple(person.shown_id for person in match.people if person.shown_id),
    )


def _version_flag(hand_in: HandIn) -> Message | None:
    """Which of two versions is the latest was inferred from their names."""
    return next((note for note in hand_in.notes if note.key == "intake.latest_version"), None)


def _notices(
    config: Config,
    roster: Roster | None,
    present: set[int],
    absent: Sequence[Person],
    untimed: Sequence[str],
) -> Iterator[str]:
    course = config.settings.course
    if roster and not present:
        yield (
            f"{roster.sheet.path.name}: no hand-in matches anybody on it. "
            "Is it the list of another course or assignment?"
        )
    elif roster and (missed := [person.label for person in absent if person.submitted]):
        yield (
            f"{roster.sheet.path.name} has a time of handing in, but there is no hand-in, for "
            f"{_listed(missed)}. Is the download complete and up to date?"
        )
    if untimed and (course.due() or course.late_penalty or course.late_penalty_per_day):
        yield (
            f"There is no time of handing in, and so no late penalty, for {_listed(untimed)}. "
            "Times come from course.roster: the Moodle worksheet, or a column `submitted`."
        )


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
    return ", ".join(names[:_NAMES_LISTED]) + more
