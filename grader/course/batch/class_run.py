"""One run over a class: reuses what is unchanged, grades the rest, and writes the class's files."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.config.load import Config
from grader.course.batch import output
from grader.course.batch.keys import Keys
from grader.course.batch.packing import unpack
from grader.course.batch.pool import work_through
from grader.course.batch.worker import ClassJob, Done, Task
from grader.course.store.cache import Cache
from grader.course.store.database import open_database
from grader.course.store.history import History, read_seen, write_seen
from grader.course.terms import Decisions, decide_terms
from grader.errors import GraderFailure
from grader.languages.choose import languages_of
from grader.model.hand_in import HandIn
from grader.model.result import ClassResults, ReportContext, Result
from grader.model.suite import Suite
from grader.reports.class_files import render_class_files
from grader.runner.sandbox_choice import choose_sandbox


@dataclass(frozen=True)
class Order:
    config: Config
    suite: Suite
    hand_ins: Sequence[HandIn]
    out: Path
    sandbox: str
    jobs: int
    force: bool = False
    private: tuple[Path, ...] = ()
    """What no hand-in may read."""


Report = Callable[[Done, bool], None]
"""Hears of each hand-in as it is finished, and whether it was unchanged."""


def grade_class(order: Order, report: Report) -> ClassResults:
    languages = {hand_in.id: languages_of(hand_in) for hand_in in order.hand_ins}
    job = _job(order, set().union(*languages.values()))
    with output.claimed(order.out), open_database(order.out) as database:
        cache, history = Cache(database), History(database)
        decisions = decide_terms(order.config, order.hand_ins, seen=read_seen(database))
        output.remove_pages(order.out, (history.entries.keys() | cache.ids()) - languages.keys())

        results: dict[str, Result] = {}
        to_do = []
        for task in _tasks(order, job, decisions, history, languages):
            if not order.force and (result := _unchanged(task, cache, order.out)):
                results[result.id] = result
                report(Done(result), True)
            else:
                to_do.append(task)
        with_records = (replace(t, records=cache.records(t.records_key)) for t in to_do)
        finishing = work_through(job, to_do if order.force else with_records, order.jobs)
        with closing(finishing):
            for done in _stored(finishing, database):
                results[done.result.id] = done.result
                report(done, False)

        ordered = tuple(results[hand_in.id] for hand_in in order.hand_ins)
        class_results = ClassResults(
            job.context,
            ordered,
            datetime.now().astimezone().isoformat(timespec="seconds"),
            history.changes(ordered),
            decisions.absentees,
            (*order.suite.notices, *decisions.notices),
        )
        output.write_files(order.out, render_class_files(class_results))
        # Last, so that a run that is killed before this reports the same changes again.
        with database:
            history.append(ordered, class_results.graded_at)
            write_seen(database, decisions.seen)
            cache.drop_unused_records()
    return class_results


def _job(order: Order, languages: set[str]) -> ClassJob:
    settings = order.config.settings
    sandbox = choose_sandbox(order.sandbox, languages, order.private)
    toolchains = {}
    for language in sorted(languages):
        with suppress(GraderFailure):  # Each hand-in of that language will say so.
            toolchains[language] = sandbox.toolchain(language).version
    context = ReportContext(
        settings.title,
        settings.lang,
        settings.scoring.pass_mark,
        sandbox.name,
        toolchains,
        settings.reports.release_hidden,
    )
    return ClassJob(settings, order.suite, sandbox, context, order.out)


def _tasks(
    order: Order,
    job: ClassJob,
    decisions: Decisions,
    history: History,
    languages: dict[str, set[str]],
) -> Iterator[Task]:
    keys = Keys(job.settings, order.suite, job.context)
    for hand_in in order.hand_ins:
        records_key = keys.records(hand_in, languages[hand_in.id])
        named, terms = (
            replace(hand_in, name=decisions.names[hand_in.id]),
            decisions.terms[hand_in.id],
        )
        pages_key = keys.pages(named, records_key, terms)
        yield Task(named, terms, history.last_score(hand_in.id), records_key, pages_key)


def _unchanged(task: Task, cache: Cache, out: Path) -> Result | None:
    latest = cache.latest(task.hand_in.id)
    if not latest or latest.pages_key != task.pages_key:
        return None
    intact = output.pages_are_intact(out, latest.id, latest.checksum)
    return unpack(latest.result, Result) if intact else None


def _stored(finishing: Iterator[Done], database: sqlite3.Connection) -> Iterator[Done]:
    """A hand-in is reported only once it is safe from a crash."""
    cache = Cache(database)
    for done in finishing:
        if done.latest:
            with database:
                cache.save(done.latest, done.records)
        yield done
