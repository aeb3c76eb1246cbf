"""One hand-in at a time, for the review app: its result and evidence, quickly."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace

from grader.course.batch.keys import Keys, Machine
from grader.course.batch.order import Order
from grader.course.batch.plan import plan_grading
from grader.course.batch.worker import ClassJob
from grader.course.publishing.results import Results
from grader.course.store.cache import Cache, Latest, decode_evidence
from grader.course.store.database import open_database, read_state
from grader.course.store.history import read_seen
from grader.errors import InputError
from grader.grading.job import languages_of
from grader.model.hand_in import HandIn
from grader.model.result import Evidence, Result


class Desk:
    """Holds no lock and no connection between calls. After a run over the class, make a new one."""

    def __init__(self, order: Order) -> None:
        self._order = order
        with open_database(order.out) as database:
            if not (machine := read_state(database, Machine)):
                raise InputError(f"{order.out}: nothing is graded here. Run `grade PATH` first.")
            self._results = Results(order.config.settings, machine, database)
            self.seen = read_seen(database)
        self.context = self._results.context
        self._keys = Keys(order.config.settings, order.sheet, machine)
        self._copies: dict[str, tuple[str, Latest]] = {}

    def results(self, hand_ins: Iterable[HandIn] | None = None) -> dict[str, Result]:
        """By id, as the last run over the class has stored them: before people's decisions.

        Without `hand_ins`, those of the uploads.
        """
        with open_database(self._order.out, is_checked=True) as database:
            cache = Cache(database)
            return {
                each.id: self._results.stored(latest, each.name)
                for each in hand_ins or self._order.hand_ins
                if (latest := cache.latest(each.id))
            }

    def graded(self, hand_in: HandIn) -> tuple[Result, dict[str, Evidence]]:
        """Before people's decisions. Sources that the store lacks are graded on the spot."""
        latest = self._latest(hand_in)
        result = self._results.stored(latest, hand_in.name)
        return result, decode_evidence(latest.evidence, self._order.sheet)

    def _latest(self, hand_in: HandIn) -> Latest:
        *_, key = self._keys.of(hand_in, languages_of(self._order.sheet, hand_in))
        if (copy := self._copies.get(hand_in.id)) and copy[0] == key:
            return copy[1]
        with open_database(self._order.out, is_checked=True) as database:
            cache = Cache(database)
            if (latest := cache.latest(hand_in.id)) and latest.result_key == key:
                return latest
            plan = plan_grading(replace(self._order, hand_ins=[hand_in]), database)
            if not (plan.tasks and plan.sandbox):
                return cache.require(hand_in.id)
            job = ClassJob(self._order.config.settings, self._order.sheet, plan.sandbox)
            with closing(job):
                task = plan.tasks[0]
                done = job.work(replace(task, records=cache.records(task.keys[0])))
            # The runs alone: a copy that is only being tried must not displace the hand-in.
            with database:
                cache.save_records(done.latest.records_key, done.records)
        if done.earned is not None:
            self._copies[hand_in.id] = key, done.latest
        return done.latest
