"""Grades hand-ins, one after the other, on one suite in one sandbox."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Self

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.exercises.maze.examination import Examination, place_of_bug
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.evidence import Diagnosis
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.outcome import evidence_of, graded_result, not_graded_result
from grader.exercises.maze.referee.session import Session
from grader.exercises.maze.time_outs import not_run
from grader.languages import build_findings
from grader.languages.choose import Choice, choose_explorer
from grader.messages import Message, message
from grader.model.hand_in import HandIn
from grader.model.program import Build
from grader.model.result import Evidence, Result
from grader.runner.records import Records
from grader.runner.sandboxes.base import Sandbox
from grader.runner.workbench import Workbench

_PAUSES_BEFORE_RETRIES = (0.2, 2.0)


@dataclass(frozen=True)
class Graded:
    result: Result
    evidence: Evidence
    is_repeatable: bool = False
    """Grading it again from the same records would run nothing."""


OnScored = Callable[[Graded], None]


class Grader:
    def __init__(self, settings: Settings, suite: Suite, sandbox: Sandbox) -> None:
        self._settings, self._suite, self._bench = settings, suite, Workbench(settings, sandbox)
        self._last_one_failed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._bench.close()

    def grade(
        self,
        hand_in: HandIn,
        records: Records | None = None,
        on_scored: OnScored | None = None,
        *,
        diagnose: bool = True,
    ) -> Graded:
        """Whatever goes wrong, it is `not_graded`, never 0. New runs are added to `records`.

        `on_scored` hears the score of a hand-in that has an Explorer, before its diagnosis begins.
        """
        if hand_in.refusal:
            return Graded(not_graded_result(hand_in, None, hand_in.refusal), Evidence())
        choice, records = Choice(None), records or Records()
        try:
            choice = choose_explorer(hand_in)
            for pause in _PAUSES_BEFORE_RETRIES:
                with suppress(GraderFailure):
                    return self._examine(hand_in, choice, records, on_scored, diagnose)
                self._bench.close()  # Whatever has failed, the retry does not meet it again.
                # With the engine gone for good, a pause for each of a thousand would waste time.
                time.sleep(0 if self._last_one_failed else pause)
            self._last_one_failed = True
            return self._examine(hand_in, choice, records, on_scored, diagnose)
        except GraderFailure as failure:
            cause = message("grading.failure", cause=str(failure))
        except Exception as bug:
            cause = describe_bug(bug)
        language = choice.language.name if choice.language else None
        return Graded(not_graded_result(hand_in, language, cause), Evidence())

    def _examine(
        self,
        hand_in: HandIn,
        choice: Choice,
        records: Records,
        on_scored: OnScored | None,
        diagnose: bool,
    ) -> Graded:
        if not (choice.language and choice.entry):
            paths = tuple(file.path for file in choice.files[:3])
            build = Build(False, (build_findings.no_explorer(hand_in.files),), paths)
            return self._graded(hand_in, choice, build)
        with closing(Session(choice, self._suite, self._bench)) as session:
            records.build = build = records.build or session.build()
            examination = Examination(session, records, self._suite, self._settings)
            attempts = examination.run_suite() if build.runnable else None
            self._last_one_failed = False
            if not diagnose:
                return replace(self._graded(hand_in, choice, build, attempts), is_repeatable=False)
            if on_scored:
                on_scored(self._graded(hand_in, choice, build, attempts))
            diagnosis = (
                examination.diagnose(attempts) if attempts else examination.diagnose_build(build)
            )
        graded = self._graded(hand_in, choice, build, attempts, diagnosis)
        return replace(graded, is_repeatable=examination.is_repeatable)

    def _graded(
        self,
        hand_in: HandIn,
        choice: Choice,
        build: Build,
        attempts: list[Attempt] | None = None,
        diagnosis: Diagnosis | None = None,
    ) -> Graded:
        attempts = attempts or list(map(not_run, self._suite.mazes))
        diagnosis = diagnosis or Diagnosis()
        rules = self._settings.scoring, self._settings.languages
        return Graded(
            graded_result(hand_in, choice, build, attempts, diagnosis, *rules),
            evidence_of(hand_in, build, attempts, diagnosis),
            is_repeatable=True,
        )


def describe_bug(bug: Exception) -> Message:
    return message("grading.bug", cause=place_of_bug(bug))
