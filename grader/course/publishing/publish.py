"""Publishes a class: applies the decisions to the stored results, and writes the reports."""

import sqlite3
from dataclasses import replace
from datetime import datetime

import msgspec

from grader.config.settings import Settings
from grader.course.batch.keys import Machine, digest
from grader.course.batch.order import Order
from grader.course.publishing.output import checksum_of, write_files
from grader.course.publishing.pages import PageWriter
from grader.course.store.cache import Cache
from grader.course.store.history import History, write_seen
from grader.course.store.packing import decode
from grader.course.terms import Decisions
from grader.model.result import ClassResults, ReportContext, Result
from grader.reports.class_files import render_class_files
from grader.reports.file_names import page_paths
from grader.scoring.score import with_terms


def publish(
    order: Order, decisions: Decisions, machine: Machine, database: sqlite3.Connection
) -> ClassResults:
    settings, out = order.config.settings, order.out
    cache, history, context = Cache(database), History(database), _context(settings, machine)
    written = {row[0]: row[1:] for row in database.execute("SELECT * FROM files")}
    keys: dict[str, str] = {}
    results, outdated = {}, []
    for hand_in in order.hand_ins:
        latest = cache.require(hand_in.id)
        result = replace(decode(latest.result, Result), name=decisions.names[hand_in.id])
        result = with_terms(result, decisions.terms[hand_in.id], settings.scoring)
        if result.score is None:
            result = replace(result, earlier_score=history.last_score(result.id))
        results[result.id], pages = result, page_paths(result.id)
        key = digest(latest.result_key, latest.checksum, context, msgspec.msgpack.encode(result))
        keys |= dict.fromkeys(pages, key)
        if any(written.get(page) != (checksum_of(out / page), key) for page in pages):
            outdated.append(result)

    for page in {page for each in history.entries for page in page_paths(each)} - keys.keys():
        (out / page).unlink(missing_ok=True)
    tasks = ((result, cache.require(result.id).evidence) for result in outdated)
    for done in PageWriter(order.suite, context, out).write_all(tasks, order.jobs):
        for page, checksum in done.checksums.items():
            written[page] = checksum, "" if done.stand_in else keys[page]
        if done.stand_in:
            results[done.stand_in.id] = done.stand_in
    ordered = tuple(results.values())
    class_results = ClassResults(
        context,
        ordered,
        datetime.now().astimezone().isoformat(timespec="seconds"),
        history.changes(ordered),
        decisions.absentees,
        (*order.suite.notices, *decisions.notices),
    )
    write_files(out, render_class_files(class_results))
    # Last, so that a run that is killed before this reports the same changes again.
    with database:
        history.append(ordered, class_results.graded_at)
        write_seen(database, decisions.seen)
        database.execute("DELETE FROM files")
        database.executemany("INSERT INTO files VALUES (?, ?, ?)", ((n, *written[n]) for n in keys))
        cache.drop_unused_records()
    return class_results


def _context(settings: Settings, machine: Machine) -> ReportContext:
    return ReportContext(
        settings.title,
        settings.lang,
        settings.scoring.pass_mark,
        machine.sandbox,
        machine.toolchains,
        settings.reports.release_hidden,
        settings.reports.students_see,
    )
