"""Runs the trial edits of a hand-in in its sandbox, and scores the one that is suggested."""

import hashlib
from collections.abc import Callable, Sequence
from functools import lru_cache

from grader.config.settings import Settings
from grader.diagnosis.edits.build_errors import mend_build
from grader.diagnosis.edits.search import Search, changed_lines
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.referee.session import Session, run_key
from grader.exercises.maze.rules import judge, points
from grader.exercises.maze.time_outs import TimeOuts, not_run
from grader.languages.editing import Editable
from grader.model.diff import unified_diff
from grader.model.fix import Fixed, SuggestedFix
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Ending, Location
from grader.runner.records import Records
from grader.scoring.score import total

_SHARE_OF_TIME = 0.2
"""Of a maze's CPU time, for a try. Many edits make a loop endless."""
_MAZES_TO_CHOOSE_ON = 3


class Fixer:
    """Only public mazes decide on an edit. Hidden ones count in the score that it would earn."""

    def __init__(
        self, session: Session, records: Records[Run], suite: Suite, settings: Settings
    ) -> None:
        self._session, self._records, self._suite = session, records, suite
        self._limits, self._scoring = settings.limits, settings.scoring
        self._files = session.choice.files
        self._public = [maze for maze in suite.mazes if not maze.hidden]
        self._try = lru_cache(maxsize=2 * len(suite.mazes))(self._run_briefly)

    def for_runs(
        self, attempts: Sequence[Attempt], shown: Attempt, suspects: Sequence[Location]
    ) -> Fixed | None:
        """`shown` is the smallest failing run that is not hidden; `suspects` are ranked."""
        public = [attempt for attempt in attempts if not attempt.maze.hidden]
        if not suspects or shown.maze.hidden:
            return None
        tries = Editable(self._files[0]).language.TRIES
        search = Search(self._try, public, shown, tries)
        return self._fixed(
            lambda: search.mend(self._files, suspects), shown.maze.grid.text, suspects
        )

    def for_build(self, build: Build) -> Fixed | None:
        return self._fixed(lambda: self._mend_build(build))

    def _mend_build(self, build: Build) -> Files | None:
        def passed(files: Files) -> int:
            mazes = self._public[:_MAZES_TO_CHOOSE_ON]
            return sum(self._try(files, maze).verdict is Verdict.PASSED for maze in mazes)

        versions = mend_build(self._files, build, self._session.build_variant)
        return max(versions, key=passed) if versions[1:] else next(iter(versions), None)

    def _fixed(self, search: Callable[[], Files | None], *question: object) -> Fixed | None:
        mazes = [run_key(maze.grid, self._limits, hidden=False) for maze in self._public]
        if (key := _digest(mazes, question)) not in self._records.mends:
            self._records.mends[key] = search()
        if (files := self._records.mends[key]) is None:
            return None
        attempts = self._on_the_suite(files)
        fix = SuggestedFix(
            unified_diff(self._files, files),
            total(points(each, self._scoring) for each in attempts),
            tuple(file for file in files if file not in self._files),
            all(each.verdict is Verdict.PASSED for each in attempts if not each.maze.hidden),
        )
        return Fixed(fix, tuple(changed_lines(self._files, files)))

    def _on_the_suite(self, files: Files) -> list[Attempt]:
        version, time_outs = _digest(files), TimeOuts()

        def attempt(maze: SuiteMaze) -> Attempt:
            key = f"{version} {run_key(maze.grid, self._limits, hidden=maze.hidden)}"
            return judge(maze, self._records.run(key, lambda: self._run_in_full(files, maze)))

        return [time_outs.attempt(maze, attempt) for maze in self._suite.mazes]

    def _run_briefly(self, files: Files, maze: SuiteMaze) -> Attempt:
        seconds = _SHARE_OF_TIME * self._limits.on(maze.grid).seconds
        run = self._session.run_variant(files, maze.grid, seconds=seconds)
        return judge(maze, run) if run else not_run(maze)

    def _run_in_full(self, files: Files, maze: SuiteMaze) -> Run:
        if not maze.hidden and (tried := self._try(files, maze)).verdict is not Verdict.TIME_LIMIT:
            return tried.run
        return self._session.run_variant(files, maze.grid, hidden=maze.hidden) or Run(
            Ending.SKIPPED
        )


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
