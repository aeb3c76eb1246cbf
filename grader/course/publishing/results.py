"""From what grading has stored to the results that are published."""

import sqlite3
from dataclasses import replace

from grader.config.settings import Settings
from grader.course.batch.keys import Machine
from grader.course.store.cache import Latest, decode
from grader.course.store.exported import last_published
from grader.course.store.history import History
from grader.model.result import ReportContext, Result
from grader.model.terms import Terms
from grader.scoring.score import with_terms


def report_context(settings: Settings, machine: Machine) -> ReportContext:
    return ReportContext(
        settings.title,
        settings.lang,
        settings.scoring.pass_mark,
        machine.sandbox,
        machine.toolchains,
        settings.reports.release_hidden,
        settings.reports.students_see,
        settings.scoring.points,
        None if settings.tasks is None else tuple(task.name for task in settings.tasks),
    )


class Results:
    """Reads the store once, when it is made."""

    def __init__(self, settings: Settings, machine: Machine, database: sqlite3.Connection) -> None:
        self._scoring = settings.scoring
        self._published = last_published(database, settings.scoring.points)
        self.history = History(database)
        self.context = report_context(settings, machine)

    def stored(self, latest: Latest, name: str) -> Result:
        """With its past, and before people's decisions."""
        return replace(
            decode(latest.result, Result),
            name=name,
            history=self.history.of(latest.id),
            published=self._published.get(latest.id),
        )

    def decided(self, stored: Result, terms: Terms) -> Result:
        result = with_terms(stored, terms, self._scoring)
        if result.score is None:
            return replace(result, earlier_score=self.history.last_score(result.id))
        return result
