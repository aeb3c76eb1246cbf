"""Runs the trial edits of a hand-in in its sandbox, and scores the one that is suggested."""

import difflib
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.config.settings import Settings
from grader.diagnosis.clue import has_failed
from grader.diagnosis.edits.build_errors import mend_build
from grader.diagnosis.edits.search import Files, Search, changed_lines
from grader.languages.editing import Editable
from grader.model.attempt import Attempt, Verdict
from grader.model.fix import Mend, SuggestedFix
from grader.model.hand_in import SourceFile
from grader.model.program import Build
from grader.model.run import Ending, Location, Run
from grader.model.suite import Suite, SuiteMaze
from grader.runner.records import Records, run_key
from grader.runner.session import Session
from grader.scoring.rules import judge
from grader.scoring.score import points, total
from grader.scoring.time_outs import TimeOuts, not_run

_SHARE_OF_TIME = 0.2
"""Of a maze's CPU time, for a try. Many edits make a loop endless."""
_MAZES_TO_CHOOSE_ON = 3


@dataclass(frozen=True)
class Fixed:
    fix: SuggestedFix
    lines: tuple[Location, ...]
    """Those of the student's own text that the edit touches."""


class Fixer:
    """Only public mazes decide on an edit. Hidden ones count in the score that it would earn."""

    def __init__(
        self, session: Session, records: Records, suite: Suite, settings: Settings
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

    def _mend_build(self, build: Build) -> Mend | None:
        def passed(files: Files) -> int:
            mazes = self._public[:_MAZES_TO_CHOOSE_ON]
            return sum(self._try(files, maze).verdict is Verdict.PASSED for maze in mazes)

        if not (versions := mend_build(self._files, build, self._session.build_variant)):
            return None
        best = max(versions, key=passed) if len(versions) > 1 else versions[0]
        return Mend(best, not any(has_failed(self._try(best, maze)) for maze in self._public))

    def _fixed(self, search: Callable[[], Mend | None], *question: object) -> Fixed | None:
        mazes = [run_key(maze.grid, self._limits, hidden=False) for maze in self._public]
        if (key := _digest(mazes, question)) not in self._records.mends:
            self._records.mends[key] = search()
        if (mend := self._records.mends[key]) is None:
            return None
        pairs = [pair for pair in zip(self._files, mend.files, strict=True) if pair[0] != pair[1]]
        fix = SuggestedFix(
            "".join(_diff(*pair) for pair in pairs),
            self._score(mend.files),
            tuple(new for _, new in pairs),
            mend.passes_all,
        )
        return Fixed(fix, tuple(changed_lines(self._files, mend.files)))

    def _score(self, files: Files) -> float:
        version, time_outs = _digest(files), TimeOuts()

        def attempt(maze: SuiteMaze) -> Attempt:
            key = f"{version} {run_key(maze.grid, self._limits, hidden=maze.hidden)}"
            return judge(maze, self._records.run(key, lambda: self._run_in_full(files, maze)))

        attempts = (time_outs.attempt(maze, attempt) for maze in self._suite.mazes)
        return total(points(each, self._scoring) for each in attempts)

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


def _diff(old: SourceFile, new: SourceFile) -> str:
    before, after = (file.text.removesuffix("\n").split("\n") for file in (old, new))
    lines = difflib.unified_diff(before, after, f"a/{old.path}", f"b/{new.path}", lineterm="")
    return "".join(f"{line}\n" for line in lines)
