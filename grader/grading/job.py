"""Grades hand-ins, one after the other, on one sheet in one sandbox."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from grader.config.settings import Settings
from grader.errors import GraderFailure, place_of_bug
from grader.exercises.base import Outcome, Sheet, Task
from grader.messages import Message, cause_of, message
from grader.model.finding import Severity
from grader.model.hand_in import HandIn
from grader.model.result import NO_TASK, Evidence, Result, Status, TaskResult
from grader.runner.records import Records
from grader.runner.sandboxes.base import Sandbox
from grader.runner.workbench import Workbench
from grader.scoring.score import total

_PAUSES_BEFORE_RETRIES = (0.2, 2.0)


@dataclass(frozen=True)
class Graded:
    result: Result
    evidence: dict[str, Evidence] = field(default_factory=dict)
    """By task."""
    is_repeatable: bool = False
    """Grading it again from the same records would run nothing."""


OnScored = Callable[[Graded], None]
RecordsByTask = dict[str, Records[Any]]


class Grader:
    def __init__(self, settings: Settings, sheet: Sheet, sandbox: Sandbox) -> None:
        self._settings, self._sheet, self._bench = settings, sheet, Workbench(settings, sandbox)
        self._last_one_failed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._bench.close()

    def prepare(self, known: Mapping[str, str] | None = None) -> dict[str, str]:
        """Comes before `grade`, once for a sheet and its copies. See `Task.prepare`."""
        learnt = (task.prepare(self._bench, known or {}) for task in self._sheet)
        return {key: value for each in learnt for key, value in each.items()}

    def prepare_for(self, hand_in: HandIn) -> None:
        """In place of `prepare`, if only this hand-in is graded. See `Task.prepare_for`."""
        for task in self._sheet:
            task.prepare_for(hand_in, self._bench)

    def grade(
        self,
        hand_in: HandIn,
        records: RecordsByTask | None = None,
        on_scored: OnScored | None = None,
        *,
        diagnose: bool = True,
    ) -> Graded:
        """Whatever goes wrong, it is `not_graded`, never 0. New runs are added to `records`.

        `on_scored` hears the score of a hand-in with something to run, before its diagnosis begins.
        """
        if hand_in.refusal:
            return Graded(not_graded_result(self._sheet, hand_in, None, hand_in.refusal))
        language, records = None, {} if records is None else records
        try:
            language = min(languages_of(self._sheet, hand_in), default=None)
            for pause in _PAUSES_BEFORE_RETRIES:
                with suppress(GraderFailure):
                    return self._examine(hand_in, records, on_scored, diagnose)
                self._bench.close()  # Whatever has failed, the retry does not meet it again.
                # With the engine gone for good, a pause for each of a thousand would waste time.
                time.sleep(0 if self._last_one_failed else pause)
            self._last_one_failed = True
            return self._examine(hand_in, records, on_scored, diagnose)
        except GraderFailure as failure:
            cause = message("grading.failure", cause=cause_of(failure))
        except Exception as bug:
            cause = describe_bug(bug)
        return Graded(not_graded_result(self._sheet, hand_in, language, cause))

    def _examine(
        self, hand_in: HandIn, records: RecordsByTask, on_scored: OnScored | None, diagnose: bool
    ) -> Graded:
        with ExitStack() as running:
            examinations = [
                running.enter_context(
                    closing(
                        task.examine(hand_in, self._bench, records.setdefault(task.name, Records()))
                    )
                )
                for task in self._sheet
            ]
            scored = [each.score() for each in examinations]
            has_run = any(outcome.entry for outcome in scored)
            self._last_one_failed &= not has_run
            if not diagnose:
                return replace(self._graded(hand_in, scored), is_repeatable=False)
            if on_scored and has_run:
                on_scored(self._graded(hand_in, scored))
            return self._graded(hand_in, [each.diagnose() for each in examinations])

    def _graded(self, hand_in: HandIn, outcomes: Sequence[Outcome]) -> Graded:
        pairs = list(zip(self._sheet, outcomes, strict=True))
        earned = sum((task.weight * outcome.earned for task, outcome in pairs), Fraction(0))
        findings = [replace(f, task=task.name) for task, each in pairs for f in each.findings]
        language = next((each.language for each in outcomes if each.language), None)
        result = replace(
            not_graded_result(self._sheet, hand_in, language, None),
            status=Status.GRADED,
            score=total([earned]),
            earned=total([earned]),
            earned_exactly=str(earned),
            passed=total([earned]) >= self._settings.scoring.pass_mark,
            findings=tuple(sorted(findings, key=lambda f: f.severity is Severity.REMARK)),
            tasks=tuple(
                TaskResult(task.name, task.kind, float(task.weight), float(each.earned), each.cases)
                for task, each in pairs
            ),
            entry=next((each.entry for each in outcomes if each.entry), None),
        ).with_fixes(replace(e.suggested_fix, task=t.name) for t, e in pairs if e.suggested_fix)
        evidence = {task.name: each.evidence for task, each in pairs}
        evidence = evidence or {NO_TASK: Evidence(sources=hand_in.files)}
        return Graded(result, evidence, all(each.is_repeatable for each in outcomes))


def languages_of(sheet: Sheet, hand_in: HandIn) -> set[str]:
    return {language for task in sheet for language in task.languages_of(hand_in)}


def not_graded_result(
    sheet: Sheet, hand_in: HandIn, language: str | None, cause: Message | None
) -> Result:
    labels = {task.label for task in sheet}
    return Result(
        hand_in.id,
        Status.NOT_GRADED,
        hand_in.name,
        language,
        cause=cause,
        notes=hand_in.notes,
        origin=hand_in.origin,
        digest=hand_in.digest,
        label=message(labels.pop() if len(labels) == 1 else Task.label),
    )


def describe_bug(bug: Exception) -> Message:
    return message("grading.bug", cause=place_of_bug(bug))
