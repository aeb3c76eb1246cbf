"""The order in which a hand-in meets the mazes and the probes."""

from grader.config.settings import Settings
from grader.diagnosis.clue import PROBE_NAME
from grader.diagnosis.diagnose import diagnose
from grader.model.attempt import Attempt, Verdict
from grader.model.finding import Diagnosis
from grader.model.run import Ending, Run
from grader.model.suite import Suite, SuiteMaze
from grader.runner.records import Records, run_key
from grader.runner.session import Session
from grader.scoring.rules import judge
from reference.grid import Grid

MAX_TIME_LIMITS = 3
_SECOND_CALL_CELLS = 3000


def not_run(maze: SuiteMaze) -> Attempt:
    return Attempt(maze, Run(Ending.SKIPPED), Verdict.NOT_RUN, 0, False, False, None)


class Examination:
    def __init__(
        self, session: Session, records: Records, suite: Suite, settings: Settings
    ) -> None:
        self._session, self._records, self._suite = session, records, suite
        self._limits, self._marks_count = settings.limits, settings.scoring.marks > 0
        self._time_limits = 0
        self.is_repeatable = True
        """False if some run ended by the wall clock, and so was not recorded."""

    def hold(self) -> tuple[list[Attempt], Diagnosis]:
        public = [self._attempt(maze) for maze in self._suite.mazes if not maze.hidden]
        second_call = self._second_call(public)
        hidden = [self._attempt(maze) for maze in self._suite.mazes if maze.hidden]
        attempts = public + hidden
        return attempts, diagnose(attempts, second_call, self._probe, marks_count=self._marks_count)

    def _attempt(self, maze: SuiteMaze) -> Attempt:
        if self._time_limits >= MAX_TIME_LIMITS:
            return not_run(maze)
        attempt = self._run(maze)
        self._time_limits += attempt.verdict is Verdict.TIME_LIMIT
        return attempt

    def _probe(self, grid: Grid) -> Attempt | None:
        if self._time_limits >= MAX_TIME_LIMITS:
            return None
        return self._run(SuiteMaze(PROBE_NAME, grid, grid.text))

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
        self.is_repeatable &= run.ending is not Ending.WALL_TIME
        return judge(maze, run)
