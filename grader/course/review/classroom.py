"""The graded class with people's decisions applied, kept in step with the files on disk."""

import multiprocessing
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from grader.course.class_run import grade_class, last_order
from grader.course.desk import Desk
from grader.course.marking.addressees import file_stem
from grader.course.marking.files import stamp
from grader.course.marking.lock import prepare_lock
from grader.course.publishing import exporting
from grader.course.publishing.basis import basis_of
from grader.course.publishing.output import Publication
from grader.course.review.queues import Row
from grader.course.store.database import open_database, read_state
from grader.course.terms import Decider, Decisions
from grader.messages import message
from grader.model.hand_in import HandIn
from grader.model.result import Evidence, Result, Status
from grader.model.results_file import FILE_NAME
from grader.model.terms import Terms
from grader.scoring.score import with_terms

_EVIDENCE_KEPT = 32


class Classroom:
    """Whoever calls it holds `turn`. Slow work lets go of that, so that other tutors can go on."""

    def __init__(self, out: Path) -> None:
        self._out, self.turn = out, threading.Lock()
        self._stamps = dict.fromkeys([out / FILE_NAME, out / exporting.FOLDER])
        self.revision = 0
        """Goes up whenever a screen may look different."""
        self._decisions: Decisions | None = None
        self._open()
        with suppress(OSError):  # A class can be looked at without the right to save.
            prepare_lock(self._order.config.folder)
        self.refresh()

    def _open(self) -> None:
        # Taken first, so that a change during the reading is noticed the next time.
        stamps = {path: stamp(path) for path in self._stamps}
        order = last_order(self._out)
        sources = filter(None, (order.config.path, order.config.roster))
        desk = Desk(order)
        self.decider = Decider(order.config, order.hand_ins, desk.seen)
        self._order, self._desk = order, desk
        self._graded = desk.results(self.decider.decide().hand_ins)
        self.settings, self.sheet, self.context = order.config.settings, order.sheet, desk.context
        self._stamps = {path: stamp(path) for path in sources} | stamps
        self._evidence: dict[str, tuple[HandIn, dict[str, Evidence]]] = {}
        self._rows: dict[str, tuple[Terms, Row]] = {}

    def refresh(self) -> None:
        """Takes in a regrade, an export, an edited config and what others have saved."""
        if any(stamp(path) != was for path, was in self._stamps.items()):
            self._open()
        decisions = self.decider.decide()
        self.revision += decisions is not self._decisions
        self._decisions, self.notices = decisions, decisions.notices

    def rows(self) -> list[Row]:
        return [self.row(hand_in_id) for hand_in_id in self.decider.decided]

    def row(self, hand_in_id: str) -> Row:
        decided = self.decider.decided[hand_in_id]
        if (known := self._rows.get(hand_in_id)) and known[0] is decided.terms:
            return known[1]
        graded = self._graded.get(hand_in_id) or Result(hand_in_id, Status.NOT_GRADED)
        if graded.digest != decided.to_grade.digest:
            graded = Result(
                hand_in_id,
                Status.NOT_GRADED,
                cause=message("marking.not_graded_yet"),
                published=graded.published,
            )
        graded = replace(graded, name=self.decider.addressees.name(hand_in_id))
        row = Row(with_terms(graded, decided.terms, self.settings.scoring), file_stem(hand_in_id))
        self._rows[hand_in_id] = decided.terms, row
        return row

    def evidence(self, hand_in_id: str) -> dict[str, Evidence]:
        """Sources that the store does not know, such as a new corrected copy, are graded now."""
        while True:
            desk, hand_in = self._desk, self.decider.decided[hand_in_id].to_grade
            if (known := self._evidence.get(hand_in_id)) and known[0] == hand_in:
                return known[1]
            with self._out_of_turn():
                result, evidence = desk.graded(hand_in)
            if desk is self._desk:
                if len(self._evidence) >= _EVIDENCE_KEPT:
                    self._evidence.clear()
                self._graded[hand_in_id], self._evidence[hand_in_id] = result, (hand_in, evidence)
                self._rows.pop(hand_in_id, None)
                self.revision += 1

    def is_published(self) -> bool:
        """Whether the output folder has every decision that is on disk."""
        with open_database(self._out, read_only=True, is_checked=True) as database:
            last = read_state(database, Publication)
        return bool(last and last.is_whole and last.basis == basis_of(self._order))

    def publish(self) -> None:
        """In a new process: grading forks its workers, which is not safe among threads."""
        spawn = multiprocessing.get_context("spawn")
        with self._out_of_turn(), ProcessPoolExecutor(1, spawn) as process:
            process.submit(_publish, self._out).result()
        self.refresh()

    @contextmanager
    def _out_of_turn(self) -> Iterator[None]:
        self.turn.release()
        try:
            yield
        finally:
            self.turn.acquire()


def _publish(out: Path) -> None:
    grade_class(last_order(out))
