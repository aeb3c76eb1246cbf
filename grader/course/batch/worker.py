"""What a worker does for one hand-in: grade it, and write its pages."""

from dataclasses import dataclass, replace
from pathlib import Path

from grader.config.settings import Settings
from grader.course.batch.output import checksum, write_files
from grader.course.batch.packing import pack, unpack
from grader.course.store.cache import Latest
from grader.grading.job import Graded, Grader, describe_bug
from grader.grading.outcome import not_graded_result
from grader.messages import Message
from grader.model.hand_in import HandIn
from grader.model.result import Evidence, ReportContext, Result
from grader.model.suite import Suite
from grader.model.terms import Terms
from grader.reports.pages import render_pages
from grader.runner.records import Records
from grader.runner.sandboxes.base import Sandbox
from grader.scoring.score import with_terms


@dataclass(frozen=True)
class ClassJob:
    """What is the same for the whole class."""

    settings: Settings
    suite: Suite
    sandbox: Sandbox
    context: ReportContext
    out: Path

    def worker(self) -> "Worker":
        return Worker(self)

    def give_up(self, task: "Task", cause: Message) -> "Done":
        return Worker(self).give_up(task, cause)


@dataclass(frozen=True)
class Task:
    hand_in: HandIn
    terms: Terms
    earlier_score: float | None
    records_key: str
    pages_key: str
    records: bytes | None = None


@dataclass(frozen=True)
class Done:
    result: Result
    latest: Latest | None = None
    """None if there is nothing worth storing."""
    records: bytes | None = None
    """None unless something was run."""
    runs: int = 0


class Worker:
    def __init__(self, job: ClassJob) -> None:
        self._job = job
        self._grader = Grader(job.settings, job.suite, job.sandbox)
        self.close = self._grader.close

    def work(self, task: Task) -> Done:
        records = unpack(task.records, Records) or Records()
        had_build, had_runs = records.build is not None, len(records.runs)
        graded = self._grader.grade(task.hand_in, records)
        try:
            result, written = self._publish(task, graded)
        except OSError:
            raise
        except Exception as bug:
            return self.give_up(task, describe_bug(bug))
        if result.earned is None and records.build is None:
            return Done(result)
        pages_key = task.pages_key if graded.is_repeatable else ""
        latest = Latest(result.id, task.records_key, pages_key, written, pack(result))
        runs = len(records.runs) - had_runs
        is_news = runs or (records.build is not None and not had_build)
        return Done(result, latest, pack(records) if is_news else None, runs)

    def give_up(self, task: Task, cause: Message) -> Done:
        graded = Graded(not_graded_result(task.hand_in, None, cause), Evidence())
        return Done(self._publish(task, graded)[0])

    def _publish(self, task: Task, graded: Graded) -> tuple[Result, int]:
        result = with_terms(graded.result, task.terms, self._job.settings.scoring)
        if result.score is None:
            result = replace(result, earlier_score=task.earlier_score)
        pages = render_pages(result, graded.evidence, self._job.context)
        write_files(self._job.out, pages)
        return result, checksum(result.id, pages.__getitem__)
