"""Stages the pages of hand-ins from their stored evidence, on all cores if there are many."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from grader.course.batch.pool import work_through
from grader.course.publishing.output import stage
from grader.course.store.packing import decode_evidence
from grader.exercises.base import Sheet
from grader.messages import Message, message
from grader.model.result import ReportContext, Result
from grader.reports.pages import render_pages
from grader.reports.rendering import compile_templates

_WORTH_WORKERS = 40
Task = tuple[Result, bytes]
"""A result, and its packed evidence."""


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

    def write_all(self, tasks: Iterable[Task], count: int, jobs: int) -> list[Written]:
        if count < _WORTH_WORKERS or jobs == 1:
            return list(map(self.work, tasks))
        compile_templates(self.context.lang)  # Once, and not in each forked worker.
        with closing(work_through(self, tasks, jobs)) as written:
            return list(written)

    def worker(self) -> Self:
        return self

    def work(self, task: Task) -> Written:
        try:
            evidence = decode_evidence(task[1], self.sheet)
            pages = render_pages(self.sheet, task[0], evidence, self.context)
        except Exception as bug:
            return self.give_up(task, message("grading.bug", cause=type(bug).__name__))
        return Written(task[0].id, stage(self.out, pages))

    def give_up(self, task: Task, cause: Message) -> Written:
        """The grade stands, on a page without findings and runs."""
        flag = message("notices.bare_page", cause=cause.params["cause"])
        terms = replace(task[0].terms, flags=(*task[0].terms.flags, flag))
        result = replace(task[0], findings=(), suggested_fix=None, terms=terms)
        pages = render_pages(self.sheet, result, {}, self.context)
        return Written(result.id, stage(self.out, pages), result)

    def close(self) -> None:
        pass
