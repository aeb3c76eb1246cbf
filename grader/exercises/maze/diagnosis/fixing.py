"""Runs the trial edits of a hand-in in its sandbox, and scores the one that is suggested."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from grader.config.settings import Settings
from grader.diagnosis.edits.fixing import digest, fix_build, fix_runs
from grader.diagnosis.edits.search import Trial
from grader.exercises.maze.diagnosis.mistake import SMALL_AREA, area, has_failed
from grader.exercises.maze.diagnosis.probes import is_costly, is_slow
from grader.exercises.maze.diagnosis.vocabulary import MazeVocabulary
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.referee.session import Session, run_key
from grader.exercises.maze.rules import judge, normalise_map, points
from grader.exercises.maze.time_outs import TimeOuts, not_run
from grader.languages.editing import Vocabulary
from grader.model.fix import Fixed
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Location
from grader.runner.records import Records
from grader.scoring.score import total

_SHARE_OF_TIME = 0.2
"""Of a maze's CPU time, for a try. Many edits make a loop endless."""
_SAMPLE = 4


class Fixer:
    """The maze's `Trials`."""

    def __init__(
        self, session: Session, records: Records[Run], suite: Suite, settings: Settings
    ) -> None:
        self._session, self._records, self._suite = session, records, suite
        self._limits, self._scoring = settings.limits, settings.scoring
        self.files = session.choice.files
        self.vocabulary: Vocabulary = MazeVocabulary()
        self.public: Sequence[SuiteMaze] = [maze for maze in suite.mazes if not maze.hidden]
        self.key: object = [run_key(maze.grid, self._limits, hidden=False) for maze in self.public]
        self._try = lru_cache(maxsize=2 * len(suite.mazes))(self._run_briefly)

    def for_runs(
        self, attempts: Sequence[Attempt], shown: Attempt, suspects: Sequence[Location]
    ) -> Fixed | None:
        """`shown` is the smallest failing run that is not hidden; `suspects` are ranked."""
        if not suspects or shown.maze.hidden:
            return None
        failed = (a for a in attempts if has_failed(a) and not a.maze.hidden)
        small = [a for a in failed if a.maze.grid != shown.maze.grid and area(a) <= SMALL_AREA]
        sample = shown, *small[:: max(1, len(small) // _SAMPLE)][:_SAMPLE]
        return fix_runs(self, self._records.mends, list(map(_trial, sample)), suspects)

    def for_build(self, build: Build) -> Fixed | None:
        return fix_build(self, self._records.mends, build)

    def build(self, files: Files) -> Build:
        return self._session.build_variant(files)

    def run(self, files: Files, case: SuiteMaze) -> Trial[SuiteMaze]:
        return _trial(self._try(files, case))

    def score(self, files: Files) -> tuple[float, bool]:
        version, time_outs = digest(files), TimeOuts()

        def attempt(maze: SuiteMaze) -> Attempt:
            key = f"{version} {run_key(maze.grid, self._limits, hidden=maze.hidden)}"
            return judge(maze, self._records.run(key, lambda: self._run_in_full(files, maze)))

        attempts = [time_outs.attempt(maze, attempt) for maze in self._suite.mazes]
        passes_all = all(a.verdict is Verdict.PASSED for a in attempts if not a.maze.hidden)
        return total(points(each, self._scoring) for each in attempts), passes_all

    def _run_briefly(self, files: Files, maze: SuiteMaze) -> Attempt:
        seconds = _SHARE_OF_TIME * limits_on(self._limits, maze.grid).seconds
        run = self._session.run_variant(files, maze.grid, seconds=seconds)
        return judge(maze, run) if run else not_run(maze)

    def _run_in_full(self, files: Files, maze: SuiteMaze) -> Run:
        if not maze.hidden and (tried := self._try(files, maze)).verdict is not Verdict.TIME_LIMIT:
            return tried.run
        return self._session.run_variant(files, maze.grid, hidden=maze.hidden) or Run(
            Ending.SKIPPED
        )


def _trial(attempt: Attempt) -> Trial[SuiteMaze]:
    progress: tuple[int, ...] = (0,)
    if attempt.run.ending is Ending.RETURNED and attempt.explored:
        drawn = normalise_map(attempt.run.returned or "")
        wrong = sum(one != other for one, other in zip_longest(drawn, attempt.maze.expected))
        progress = 1, attempt.first_excess_walk is None, -wrong
    passed = attempt.verdict is Verdict.PASSED
    return Trial(attempt.maze, passed, progress, is_slow(attempt), is_costly(attempt))
