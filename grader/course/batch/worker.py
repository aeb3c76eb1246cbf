"""Grades one hand-in: data in, data out. It touches neither the store nor the output folder."""

from dataclasses import dataclass, replace

import msgspec

from grader.config.settings import Settings
from grader.course.store.cache import Latest, decode, pack, pack_evidence, unpack_records
from grader.exercises.base import Sheet
from grader.grading.job import Graded, Grader, describe_bug, not_graded_result
from grader.messages import Message
from grader.model.hand_in import HandIn
from grader.model.result import Result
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
    has_tasks: bool = True


class ClassJob:
    """What is the same for the whole class. It starts nothing before its first task."""

    def __init__(self, settings: Settings, sheet: Sheet, sandbox: Sandbox) -> None:
        self._sheet, self._grader = sheet, Grader(settings, sheet, sandbox)

    def work(self, task: Task) -> Done:
        had, records = (unpack_records(task.records, self._sheet) for _ in range(2))
        try:
            done = self._done(task, self._grader.grade(task.hand_in, records))
            decode(done.latest.result, Result)  # Later, a failure would stop the whole class.
        except (msgspec.MsgspecError, UnicodeError) as bug:
            return self.give_up(task, describe_bug(bug))
        if records == had:
            return done
        runs = sum(len(records[name].runs) - len(had[name].runs) for name in had)
        return replace(done, records=pack(records), runs=runs)

    def give_up(self, task: Task, cause: Message) -> Done:
        return self._done(task, Graded(not_graded_result(self._sheet, task.hand_in, None, cause)))

    def close(self) -> None:
        self._grader.close()

    def _done(self, task: Task, graded: Graded) -> Done:
        is_final = graded.is_repeatable or task.hand_in.refusal is not None
        blobs = pack(graded.result), pack_evidence(graded.evidence, self._sheet)
        latest = Latest(task.hand_in.id, *task.keys, is_final, *blobs)
        return Done(latest, graded.result.earned, has_tasks=bool(self._sheet))
