"""What one run adds to the history, and why each grade differs from the last."""

import sqlite3
from dataclasses import replace

from grader.config.settings import Settings
from grader.course.batch.order import Order
from grader.course.store.database import write_state
from grader.course.store.history import History, append_history, update_submitted, write_seen
from grader.course.store.roll import WITHDRAWN, Grounds, Roll, read_roll
from grader.course.terms import Decisions
from grader.exercises.base import Sheet
from grader.files import digest
from grader.messages import message
from grader.model.result import HistoryEntry, Result

_DIGITS = 8
# Any other ground is a kind of exercise's cases, and a cause of its own name.
_CORE_GROUNDS = {
    *("shares", "scale", "rates", "earned", "copy"),
    *("decision", "extension", "lateness", "penalty"),
}


class Chronicle:
    """A run on the side adds nothing, and one on another class calls nobody withdrawn."""

    def __init__(
        self, order: Order, path: str, history: History, now: str, database: sqlite3.Connection
    ) -> None:
        self._history, self._now, self._database = history, now, database
        self._grounds = _class_grounds(order.config.settings, order.sheet)
        self._before, self._after = read_roll(database), Roll(path)
        ids = {hand_in.id for hand_in in order.hand_ins}
        self._is_on_the_side = self._before.is_bypassed_by(path, ids)
        self.notices = [message("notices.on_the_side")] if self._is_on_the_side else []
        self.withdrawn: list[str] = []
        if self._before.is_continued_by(path, ids):
            self.withdrawn = [each for each in self._before.members if each not in ids]
        self._entries = dict.fromkeys(self.withdrawn, HistoryEntry(now, WITHDRAWN, None, ""))
        self._new_times: dict[str, str] = {}

    def enter(self, result: Result) -> Result:
        """The result with this run in its history, if that differs from the last."""
        grounds = self._after.members[result.id] = self._grounds | _own_grounds(result)
        submitted = result.terms.submitted
        if self._is_on_the_side or not self._history.is_news(result):
            if result.history and result.history[-1].submitted != submitted:
                self._new_times[result.id] = submitted
            return result
        then = self._before.members.get(result.id, {})
        causes = _causes_of(result, result.history[-1], then, grounds) if result.history else ()
        grade = result.status.value, result.score, result.digest, result.points
        self._entries[result.id] = entry = HistoryEntry(self._now, *grade, causes, submitted)
        return replace(result, history=(*result.history, entry))

    def save(self, decisions: Decisions) -> None:
        if not self._is_on_the_side:
            append_history(self._database, self._entries)
            update_submitted(self._database, self._new_times)
            write_state(self._database, self._after)
            write_seen(self._database, decisions.seen)
            decisions.remember()


def _class_grounds(settings: Settings, sheet: Sheet) -> Grounds:
    scoring, course = settings.scoring, settings.course
    of_tasks: dict[str, object] = {}
    for task in sheet:
        for name, part in task.grounds().items():
            of_tasks[name] = (of_tasks[name], part) if name in of_tasks else part
    return _digests(
        **of_tasks,
        scale=(scoring.points, scoring.round_to, settings.criteria),
        rates=(course.late_penalty, course.late_penalty_per_day),
    )


def _own_grounds(result: Result) -> Grounds:
    terms = result.terms
    marks = [(each.name, each.points) for each in terms.criteria if each.points is not None]
    taken = [(each.name, each.points) for each in terms.deductions]
    return _digests(
        earned=result.earned,
        copy=(terms.correction, bool(terms.upload_digest)),
        decision=(terms.override, marks, taken, terms.adjust, terms.at_least),
        extension=terms.extension,
        lateness=terms.late_note,
        penalty=float(terms.late_penalty),
    )


def _causes_of(result: Result, last: HistoryEntry, then: Grounds, now: Grounds) -> tuple[str, ...]:
    """Only what can have had a part in it. Empty where the store does not know."""
    has_new_sources = last.status != WITHDRAWN and last.digest != result.digest
    if not then:
        return ("sources",) * has_new_sources
    changed = {name for name in now if then.get(name) != now[name]}
    cases = sorted(changed - _CORE_GROUNDS) if "earned" in changed else []
    if "earned" not in changed:
        changed -= {"shares"}
    if "penalty" not in changed:
        changed -= {"rates", "extension", "lateness"}
    elif has_new_sources and "lateness" in changed:  # A new upload has a new time.
        changed -= {"lateness", "penalty"}
    is_waived = "penalty" in changed and not changed & {"rates", "extension", "lateness"}
    is_unexplained = not (has_new_sources or cases or changed & {"shares", "copy"})
    applies = {
        "sources": has_new_sources,
        **dict.fromkeys(cases, True),
        "rubric": changed & {"shares", "scale", "rates"},
        "decision": changed & {"decision", "copy"} or is_waived,
        "extension": changed & {"extension", "lateness"},
        "grader": "earned" in changed and is_unexplained,
    }
    return tuple(cause for cause, is_one in applies.items() if is_one)


def _digests(**parts: object) -> Grounds:
    return {name: digest(part)[:_DIGITS] for name, part in parts.items()}
