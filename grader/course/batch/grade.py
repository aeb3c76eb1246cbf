"""Carries out a plan: grades its hand-ins, and stores what that finds."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from grader.course.batch.order import Order
from grader.course.batch.plan import Plan
from grader.course.batch.pool import work_through
from grader.course.batch.worker import ClassJob, Done
from grader.course.store.cache import Cache
from grader.course.store.state import write_state

Report = Callable[[Done, int], None]
"""Hears of each hand-in once it is safe from a crash, and of how many there are to grade."""


def grade_into_store(
    order: Order, plan: Plan, database: sqlite3.Connection, report: Report
) -> None:
    cache, tasks = Cache(database), plan.tasks + plan.retries
    write_state(database, plan.machine)
    database.commit()
    if plan.sandbox is None:
        return
    job = ClassJob(order.config.settings, order.suite, plan.sandbox)
    with_records = (replace(task, records=cache.records(task.keys[0])) for task in tasks)
    with closing(
        work_through(job, tasks if order.call.force else with_records, order.jobs)
    ) as finishing:
        for done in finishing:
            with database:
                cache.save_records(done.latest.records_key, done.records)
                cache.save(done.latest)
            report(done, len(tasks))
