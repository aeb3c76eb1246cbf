"""Writes the pages of hand-ins from their stored evidence, on all cores."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from grader.course.batch.pool import work_through
from grader.course.publishing.output import write_files
from grader.course.store.packing import decode_evidence
from grader.messages import Message, message
from grader.model.result import Evidence, ReportContext, Result
from grader.model.suite import Suite
from grader.reports.pages import render_pages

Task = tuple[Result, bytes]
"""A result, and its packed evidence."""


@dataclass(frozen=True)
class Written:
    checksums: dict[str, int]
    stand_in: Result | None = None
    """What the pages show, if the result could not be shown in full."""


@dataclass(frozen=True)
class PageWriter:
    suite: Suite
    context: ReportContext
    folder: Path

    def write_all(self, tasks: Iterable[Task], jobs: int) -> list[Written]:
        with closing(work_through(self, tasks, jobs)) as written:
            return list(written)

    def worker(self) -> Self:
        return self

    def work(self, task: Task) -> Written:
        try:
            pages = render_pages(task[0], decode_evidence(task[1], self.suite), self.context)
        except Exception as bug:
            return self.give_up(task, message("grading.bug", cause=type(bug).__name__))
        return Written(write_files(self.folder, pages))

    def give_up(self, task: Task, cause: Message) -> Written:
        """The grade stands, on a page without findings and runs."""
        flag = message("notices.bare_page", cause=cause.params["cause"])
        terms = replace(task[0].terms, flags=(*task[0].terms.flags, flag))
        result = replace(task[0], findings=(), suggested_fix=None, terms=terms)
        pages = render_pages(result, Evidence(), self.context)
        return Written(write_files(self.folder, pages), result)

    def close(self) -> None:
        pass
