"""What one run adds to the history."""

import sqlite3
from dataclasses import replace

from grader.course.batch.order import Order
from grader.course.publishing.causes import causes_of, class_grounds, own_grounds
from grader.course.store.history import History, append_history, write_seen
from grader.course.store.roll import WITHDRAWN, Roll, read_roll
from grader.course.store.state import write_state
from grader.course.terms import Decisions
from grader.messages import message
from grader.model.result import HistoryEntry, Result


class Chronicle:
    """A run on the side adds nothing, and one on another class calls nobody withdrawn."""

    def __init__(
        self, order: Order, path: str, history: History, now: str, database: sqlite3.Connection
    ) -> None:
        self._history, self._now, self._database = history, now, database
        self._grounds = class_grounds(order.config.settings, order.suite)
        self._before, self._after = read_roll(database), Roll(path)
        ids = {hand_in.id for hand_in in order.hand_ins}
        self._is_on_the_side = self._before.is_bypassed_by(path, ids)
        self.notices = [message("notices.on_the_side")] if self._is_on_the_side else []
        self.withdrawn: list[str] = []
        if self._before.is_continued_by(path, ids):
            self.withdrawn = [each for each in self._before.members if each not in ids]
        self._entries = dict.fromkeys(self.withdrawn, HistoryEntry(now, WITHDRAWN, None, ""))

    def enter(self, result: Result) -> Result:
        """The result with this run in its history, if that differs from the last."""
        grounds = self._after.members[result.id] = self._grounds | own_grounds(result)
        if self._is_on_the_side or not self._history.is_news(result):
            return result
        then = self._before.members.get(result.id, {})
        causes = causes_of(result, result.history[-1], then, grounds) if result.history else ()
        self._entries[result.id] = entry = HistoryEntry(
            self._now, result.status.value, result.score, result.digest, result.points, causes
        )
        return replace(result, history=(*result.history, entry))

    def save(self, decisions: Decisions) -> None:
        if not self._is_on_the_side:
            append_history(self._database, self._entries)
            write_state(self._database, self._after)
            write_seen(self._database, decisions.seen)
            decisions.remember()
