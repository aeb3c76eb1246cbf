"""Plans which hand-ins have to be graded and on what, and grades them into the store.

No sandbox is started unless a hand-in has to run.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from grader.course.batch.keys import Keys, Machine
from grader.course.batch.order import Order
from grader.course.batch.pool import work_through
from grader.course.batch.worker import ClassJob, Done, Task
from grader.course.store.cache import Cache
from grader.course.store.database import read_state, write_state
from grader.course.versions import course_versions
from grader.errors import GraderFailure, InputError
from grader.grading.job import Grader, languages_of
from grader.runner.sandbox_choice import candidates_for, choose_sandbox, make_sandbox
from grader.runner.sandboxes.base import Sandbox

Report = Callable[[Done, int], None]
"""Hears of each hand-in once it is safe from a crash, and of how many there are to grade."""


@dataclass
class Plan:
    machine: Machine
    sandbox: Sandbox | None
    tasks: list[Task] = field(default_factory=list)
    retries: list[Task] = field(default_factory=list)
    """Their stored results are up to date, but another try could give better ones."""
    needs_runs: bool = False


@dataclass(frozen=True)
class Preparation:
    """What the tasks have learnt before grading. It is kept, so that all get the same limits."""

    key: str
    learnt: dict[str, str]


def plan_grading(order: Order, database: sqlite3.Connection) -> Plan:
    """If anybody is to be graded, the sheet is prepared, or an InputError says why it cannot be."""
    plan, settings = _plan_on_a_machine(order, database), order.config.settings
    if plan.sandbox and (plan.tasks or plan.retries):
        key = Keys(settings, order.sheet, plan.machine).of_preparation
        last = None if order.call.force else read_state(database, Preparation)
        with Grader(settings, order.sheet, plan.sandbox) as grader:
            learnt = grader.prepare(last.learnt if last and last.key == key else {})
        if learnt:
            with database:
                write_state(database, Preparation(key, learnt))
    return plan


def _plan_on_a_machine(order: Order, database: sqlite3.Connection) -> Plan:
    languages = {hand_in.id: languages_of(order.sheet, hand_in) for hand_in in order.hand_ins}
    wanted = sorted(set[str]().union(*languages.values(), *(t.languages for t in order.sheet)))
    last, cache = read_state(database, Machine), Cache(database)
    plan, versions = None, course_versions(order.config.settings, last)
    if last and last.sandbox in candidates_for(order.call.sandbox):
        sandbox = None
        with suppress(GraderFailure):  # The store may come from another system.
            sandbox = make_sandbox(last.sandbox, order.private, versions)
        last = Machine(last.sandbox, {n: v for n, v in last.toolchains.items() if n in wanted})
        plan = _plan(order, languages, cache, last, sandbox)
        is_upgraded = sandbox and _machine(sandbox, wanted, last) != last
        if not (plan.needs_runs or plan.retries or is_upgraded):
            return plan
    try:
        guests = [task.guests() for task in order.sheet]
        sandbox = choose_sandbox(order.call.sandbox, wanted, order.private, versions, guests)
    except InputError:
        if plan is None or plan.needs_runs:
            raise
        return replace(plan, retries=[])
    return _plan(order, languages, cache, _machine(sandbox, wanted, last), sandbox)


def _machine(sandbox: Sandbox, languages: list[str], last: Machine | None) -> Machine:
    """A toolchain that has gone counts as unchanged, so that its results stand."""
    toolchains = dict(last.toolchains) if last and last.sandbox == sandbox.name else {}
    for language in languages:
        with suppress(GraderFailure):  # Each hand-in that needs it will say so.
            toolchains[language] = sandbox.toolchain(language).version
    return Machine(sandbox.name, {n: toolchains[n] for n in languages if n in toolchains})


def _plan(
    order: Order,
    languages: dict[str, set[str]],
    cache: Cache,
    machine: Machine,
    sandbox: Sandbox | None,
) -> Plan:
    plan, keys = Plan(machine, sandbox), Keys(order.config.settings, order.sheet, machine)
    for hand_in in order.hand_ins:
        task = Task(hand_in, keys.of(hand_in, languages[hand_in.id]))
        _, runs_key, result_key = task.keys
        latest = None if order.call.force else cache.latest(hand_in.id)
        if latest and latest.result_key == result_key:
            plan.retries += [task] if order.call.retry and not latest.is_final else []
        else:
            plan.tasks.append(task)
            is_recorded = latest and latest.is_final and latest.runs_key == runs_key
            plan.needs_runs |= not sandbox or bool(languages[hand_in.id] and not is_recorded)
    return plan


def grade_into_store(
    order: Order, plan: Plan, database: sqlite3.Connection, report: Report
) -> None:
    cache, tasks = Cache(database), plan.tasks + plan.retries
    write_state(database, plan.machine)
    database.commit()
    if plan.sandbox is None:
        return
    job = ClassJob(order.config.settings, order.sheet, plan.sandbox)
    with_records = (replace(task, records=cache.records(task.keys[0])) for task in tasks)
    with closing(
        work_through(job, tasks if order.call.force else with_records, order.jobs)
    ) as finishing:
        for done in finishing:
            with database:
                cache.save_records(done.latest.records_key, done.records)
                cache.save(done.latest)
            report(done, len(tasks))
