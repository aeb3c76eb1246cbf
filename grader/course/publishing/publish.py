"""Publishes a class as one unit: all is written out of sight, and then put into place."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from itertools import islice
from pathlib import Path

import msgspec

from grader.course.batch.keys import Machine
from grader.course.batch.order import Order
from grader.course.batch.pool import work_through
from grader.course.publishing import output
from grader.course.publishing.basis import Basis
from grader.course.publishing.chronicle import Chronicle
from grader.course.publishing.output import Publication, stage
from grader.course.publishing.results import Results
from grader.course.publishing.survey import Survey
from grader.course.store.cache import Cache, decode_evidence
from grader.course.store.database import read_state, write_state
from grader.course.terms import Decisions
from grader.exercises.base import Sheet
from grader.files import digest, write_atomically
from grader.messages import Lang, Message, message
from grader.model.result import Change, ClassResults, ReportContext, Result
from grader.model.results_file import FILE_NAME
from grader.reports.class_files import render_class_files
from grader.reports.file_names import SIMILARITY_PAGE, page_paths
from grader.reports.index import render_not_compared
from grader.reports.pages import render_pages
from grader.reports.wording import looks

_WORTH_WORKERS = 40
PageTask = tuple[Result, bytes]
"""A result, and its packed evidence."""
_Files = dict[tuple[str, int], str]
"""Keys by name and checksum."""


@dataclass(frozen=True)
class Written:
    id: str
    checksums: dict[str, int]
    stand_in: Result | None = None
    """What the pages show, if the result could not be shown in full."""


@dataclass(frozen=True)
class PageWriter:
    sheet: Sheet
    context: ReportContext
    out: Path

    def write_all(self, tasks: Iterable[PageTask], count: int, jobs: int) -> list[Written]:
        if count < _WORTH_WORKERS or jobs == 1:
            return list(map(self.work, tasks))
        waiting = iter(tasks)
        first = [*map(self.work, islice(waiting, 1))]  # Forked workers inherit its templates.
        with closing(work_through(self, waiting, jobs)) as written:
            return [*first, *written]

    def work(self, task: PageTask) -> Written:
        try:
            evidence = decode_evidence(task[1], self.sheet)
            pages = render_pages(self.sheet, task[0], evidence, self.context)
        except Exception as bug:
            return self.give_up(task, message("grading.bug", cause=type(bug).__name__))
        return Written(task[0].id, stage(self.out, pages))

    def give_up(self, task: PageTask, cause: Message) -> Written:
        """The grade stands, on a page without findings and runs."""
        flag = message("notices.bare_page", cause=cause.params["cause"])
        terms = replace(task[0].terms, flags=(*task[0].terms.flags, flag))
        result = replace(task[0], findings=(), terms=terms).with_fixes(())
        pages = render_pages(self.sheet, result, {}, self.context)
        return Written(result.id, stage(self.out, pages), result)

    def close(self) -> None:
        pass


def publish(
    order: Order,
    decisions: Decisions,
    machine: Machine,
    basis: Basis,
    found: Survey,
    database: sqlite3.Connection,
) -> ClassResults:
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    cache, source = Cache(database), Results(order.config.settings, machine, database)
    chronicle = Chronicle(order, basis.path, source.history, now, database)
    results, keys = {}, {}
    for hand_in in order.hand_ins:
        latest = cache.require(hand_in.id)
        stored = source.stored(latest, decisions.names[hand_in.id])
        result = chronicle.enter(source.decided(stored, decisions.terms[hand_in.id]))
        made_from = latest.result_key, latest.checksum, source.context
        keys[result.id] = digest(made_from, sha256(msgspec.msgpack.encode(result)).digest())
        results[result.id] = result

    files = _stage_pages(order, source.context, results, keys, found, database)
    notices = [*chronicle.notices, *([found.notice("did")] if found.to_save else [])]
    notices += [*(n for task in order.sheet for n in task.notices), *decisions.notices]
    changes = source.history.changes(tuple(results.values()), chronicle.withdrawn)
    if changes and source.context.is_marked_by_people:  # There is no score to fall back on.
        changes = tuple(Change(c.id, c.kind, None, None) if c.in_percent else c for c in changes)
    class_results = ClassResults(
        source.context,
        tuple(results.values()),
        now,
        changes,
        decisions.absentees,
        tuple(notice.text(source.context.lang) for notice in notices),
        _in_english(results.values(), notices, source.context.lang),
    )
    files |= dict.fromkeys(output.stage(order.out, render_class_files(class_results)).items(), "")

    _put_into_place(order, files, found, database)
    if not (order.out / SIMILARITY_PAGE).exists():
        write_atomically(order.out / SIMILARITY_PAGE, render_not_compared(source.context))
    # Last, so that a run that is killed before this reports the same changes again.
    with database:
        chronicle.save(decisions)
        database.execute("DELETE FROM files")
        output.note_files(database, files)
        write_state(database, Publication(basis, in_english=class_results.in_english))
        stamps = {n: (output.stamp_of(order.out, n), c) for (n, c), key in files.items() if key}
        write_state(database, output.Stamps(stamps))
        cache.drop_unused_records()
    (order.out / FILE_NAME).touch()  # A review app watches it, and may have looked too early.
    return class_results


def _in_english(results: Iterable[Result], notices: list[Message], lang: Lang) -> dict[str, str]:
    if lang == "en":
        return {}
    texts = {notice.text(lang): str(notice) for notice in notices}
    for result in results:
        pairs = zip(looks(result, lang), looks(result, "en"), strict=True)
        texts |= {own.text: english.text for own, english in pairs}
        if result.cause:
            texts[result.cause.text(lang)] = str(result.cause)
    return texts


def _stage_pages(
    order: Order,
    context: ReportContext,
    results: dict[str, Result],
    keys: dict[str, str],
    found: Survey,
    database: sqlite3.Connection,
) -> _Files:
    """Makes the pages that are missing or outdated, and returns all. It may amend `results`."""
    written, cache = output.written_files(database), Cache(database)
    files: _Files = {}
    outdated = []
    for result in results.values():
        pages = [(page, found.ours.get(page, -1)) for page in page_paths(result.id)]
        if all(written.get(page) == keys[result.id] for page in pages):
            files |= dict.fromkeys(pages, keys[result.id])
        else:
            outdated.append(result)
    tasks = ((result, cache.require(result.id).evidence) for result in outdated)
    writer = PageWriter(order.sheet, context, order.out)
    for done in writer.write_all(tasks, len(outdated), order.jobs):
        files |= dict.fromkeys(done.checksums.items(), "" if done.stand_in else keys[done.id])
        results[done.id] = done.stand_in or results[done.id]
    return files


def _put_into_place(
    order: Order, files: _Files, found: Survey, database: sqlite3.Connection
) -> None:
    found.copy_store(order.out)
    last = read_state(database, Publication) or Publication(None)
    with database:
        write_state(database, replace(last, is_whole=False))
        # Whichever of the two a crash leaves behind, the next run knows it for one of ours.
        known = output.written_files(database)
        output.note_files(
            database, {f: "" for f in [*found.ours.items(), *files] if f not in known}
        )
    output.move(found.to_save, order.out, found.target)
    for name in found.ours.keys() - {name for name, _ in files}:
        (order.out / name).unlink(missing_ok=True)
    output.release(order.out, (name for name, _ in files))
