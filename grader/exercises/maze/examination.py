"""The order in which a hand-in meets the mazes and the probes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from grader.config.settings import Settings
from grader.diagnosis.crashes import in_language
from grader.errors import place_of_bug
from grader.exercises.base import Outcome
from grader.exercises.maze.build_findings import no_explorer
from grader.exercises.maze.diagnosis.diagnose import diagnose
from grader.exercises.maze.diagnosis.fixing import Fixer
from grader.exercises.maze.diagnosis.mistake import PROBE_NAME
from grader.exercises.maze.diagnosis.tracing import WalkTracer
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.evidence import Diagnosis
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.outcome import outcome_of
from grader.exercises.maze.referee.session import Session, run_key
from grader.exercises.maze.rules import judge
from grader.exercises.maze.time_outs import TimeOuts, not_run
from grader.intake.wanted import Choice
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import HandIn
from grader.model.program import Build
from grader.runner.records import Records
from grader.runner.workbench import Workbench
from reference.grid import Grid

_SECOND_CALL_CELLS = 3000


class NoExplorer:
    """Stands for the examination of a hand-in in which there is nothing to run."""

    def __init__(self, hand_in: HandIn, choice: Choice, suite: Suite, settings: Settings) -> None:
        paths = tuple(file.path for file in choice.files[:3])
        build = Build(False, (no_explorer(hand_in.files),), paths)
        attempts = list(map(not_run, suite.mazes))
        self._outcome = outcome_of(hand_in, choice, build, attempts, Diagnosis(), settings)

    def score(self) -> Outcome:
        return self._outcome

    diagnose = score

    def close(self) -> None:
        pass


class Examination:
    def __init__(
        self, hand_in: HandIn, choice: Choice, suite: Suite, bench: Workbench, records: Records[Run]
    ) -> None:
        session, settings = Session(choice, suite, bench), bench.settings
        self._outcome = partial(outcome_of, hand_in, choice, settings=settings)
        self._attempts = list(map(not_run, suite.mazes))
        self._session, self._records, self._suite = session, records, suite
        self._limits, self._scoring = settings.limits, settings.scoring
        assert session.choice.language
        self._language = session.choice.language.name
        self._fixer = Fixer(session, records, suite, settings)
        self._time_outs = TimeOuts()
        self._second: Attempt | None = None
        self._tracer = WalkTracer(session, records, settings.limits)
        self._is_repeatable = True
        """False if a run ended by the wall clock, and is not recorded, or the diagnosis failed."""

    def score(self) -> Outcome:
        self._records.build = build = self._records.build or self._session.build()
        if build.runnable:
            self._attempts = self._run_suite()
        return self._outcome(build, self._attempts, Diagnosis())

    def diagnose(self) -> Outcome:
        build, attempts = self._records.build, self._attempts
        assert build
        found = self._diagnose_runs(attempts) if build.runnable else self._diagnose_build(build)
        is_repeatable = self._is_repeatable and self._tracer.is_repeatable
        return replace(self._outcome(build, attempts, found), is_repeatable=is_repeatable)

    def close(self) -> None:
        self._session.close()

    def _run_suite(self) -> list[Attempt]:
        """All that the score rests on."""
        attempt, mazes = self._time_outs.attempt, self._suite.mazes
        public = [attempt(maze, self._run) for maze in mazes if not maze.hidden]
        self._second = self._second_call(public)
        return public + [attempt(maze, self._run) for maze in mazes if maze.hidden]

    def _diagnose_runs(self, attempts: list[Attempt]) -> Diagnosis:
        search = partial(
            diagnose,
            attempts,
            self._second,
            self._probe,
            scoring=self._scoring,
            files=self._fixer.files,
        )
        fixer = partial(self._fixer.for_runs, attempts)
        # If the search for the line fails, the runs alone still say something.
        found = self._guarded(partial(search, self._tracer.trace, fixer), search)
        return self._guarded(partial(self._worded, found), lambda: found)

    def _worded(self, found: Diagnosis) -> Diagnosis:
        build, choice = self._records.build, self._session.choice
        assert build and choice.language
        files = sorted(choice.files, key=lambda file: file.path not in build.used)
        findings = (in_language(finding, self._language) for finding in found.findings)
        named = (choice.language.name_newer_version(f, files, build.version) for f in findings)
        return replace(found, findings=tuple(named))

    def _diagnose_build(self, build: Build) -> Diagnosis:
        def search() -> Diagnosis:
            fixed = self._fixer.for_build(build)
            return Diagnosis(suggested_fix=fixed.fix if fixed else None)

        return self._guarded(search)

    def _guarded(
        self, search: Callable[[], Diagnosis], fallback: Callable[[], Diagnosis] = Diagnosis
    ) -> Diagnosis:
        """Whatever goes wrong here, the score stands."""
        try:
            return search()
        except Exception as bug:
            self._is_repeatable = False
            text = message("findings.no_diagnosis", cause=place_of_bug(bug))
            flag = Finding("no_diagnosis", text, severity=Severity.REMARK, needs_a_look=True)
        with suppress(Exception):
            found = fallback()
            return replace(found, findings=(*found.findings, flag))
        return Diagnosis((flag,))

    def _probe(self, grid: Grid) -> Attempt | None:
        maze = SuiteMaze(PROBE_NAME, grid, grid.text, symbols=self._suite.symbols)
        return self._run(maze) if self._time_outs.left else None

    def _run(self, maze: SuiteMaze) -> Attempt:
        key = run_key(maze.grid, self._limits, hidden=maze.hidden)
        run = self._records.run(key, lambda: self._session.run(maze.grid, hidden=maze.hidden))
        return self._judge(maze, run)

    def _second_call(self, public: list[Attempt]) -> Attempt | None:
        """On two small mazes that it passes with fresh state."""
        passed = [
            attempt.maze
            for attempt in public
            if attempt.verdict is Verdict.PASSED and len(attempt.maze.expected) < _SECOND_CALL_CELLS
        ][:4]
        if not passed:
            return None
        first, second = passed[-1], passed[0]
        key = " ".join(run_key(maze.grid, self._limits, hidden=False) for maze in (first, second))
        run = self._records.run(key, lambda: self._session.second_call(first.grid, second.grid))
        return self._judge(second, run)

    def _judge(self, maze: SuiteMaze, run: Run) -> Attempt:
        self._is_repeatable &= run.ending is not Ending.WALL_TIME
        return judge(maze, run)
