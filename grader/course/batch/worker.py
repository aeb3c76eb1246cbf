"""Grades one hand-in: data in, data out. It touches neither the store nor the output folder."""

from dataclasses import dataclass, replace

import msgspec

from grader.config.settings import Settings
from grader.course.store.cache import Latest
from grader.course.store.packing import decode, pack, pack_evidence, unpack
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.outcome import not_graded_result
from grader.grading.job import Graded, Grader, describe_bug
from grader.messages import Message
from grader.model.hand_in import HandIn
from grader.model.result import Evidence, Result
from grader.runner.records import Records
from grader.runner.sandboxes.base import Sandbox


@dataclass(frozen=True)
class Task:
    hand_in: HandIn
    keys: tuple[str, str, str]
    records: bytes | None = None


@dataclass(frozen=True)
class Done:
    latest: Latest
    earned: float | None
    records: bytes | None = None
    """None unless something was built or run."""
    runs: int = 0


@dataclass(frozen=True)
class ClassJob:
    """What is the same for the whole class."""

    settings: Settings
    suite: Suite
    sandbox: Sandbox

    def worker(self) -> "Worker":
        return Worker(self)

    def give_up(self, task: Task, cause: Message) -> Done:
        return _done(task, Graded(not_graded_result(task.hand_in, None, cause), Evidence()))


class Worker:
    def __init__(self, job: ClassJob) -> None:
        self._job = job
        self._grader = Grader(job.settings, job.suite, job.sandbox)

    def work(self, task: Task) -> Done:
        had, records = (unpack(task.records, Records) or Records() for _ in range(2))
        try:
            done = _done(task, self._grader.grade(task.hand_in, records))
            decode(done.latest.result, Result)  # Later, a failure would stop the whole class.
        except (msgspec.MsgspecError, UnicodeError) as bug:
            return self._job.give_up(task, describe_bug(bug))
        if records == had:
            return done
        return replace(done, records=pack(records), runs=len(records.runs) - len(had.runs))

    def close(self) -> None:
        self._grader.close()


def _done(task: Task, graded: Graded) -> Done:
    is_final = graded.is_repeatable or task.hand_in.refusal is not None
    blobs = pack(graded.result), pack_evidence(graded.evidence)
    return Done(Latest(task.hand_in.id, *task.keys, is_final, *blobs), graded.result.earned)
