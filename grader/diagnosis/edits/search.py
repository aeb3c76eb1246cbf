"""Tries edits on public mazes until one mends the hand-in, within a budget of tries."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from grader.diagnosis.edits.candidates import near_suspects
from grader.exercises.maze.diagnosis.clue import SMALL_AREA, area, has_failed
from grader.exercises.maze.diagnosis.probes import is_costly, is_slow
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.suite import SuiteMaze
from grader.exercises.maze.rules import normalise_map
from grader.model.hand_in import Files, SourceFile
from grader.model.matching_lines import LineMatcher
from grader.model.run import Ending, Location

Run = Callable[[Files, SuiteMaze], Attempt]
"""Runs edited sources on a public maze. What does not build is `not_run`."""

MAX_EDITS = 3
_SAMPLE = 4
_SLOW_TRIES, _COSTLY_TRIES = 4, 20
"""How many tries use up the budget if they run out of time or memory, and if they spin or exit."""


@dataclass(frozen=True)
class _Version:
    files: Files
    attempts: tuple[Attempt, ...]
    """On the sample of mazes, as far as it was run."""

    @property
    def passed(self) -> int:
        return sum(not _fails(attempt) for attempt in self.attempts)

    @property
    def first_failure(self) -> Attempt | None:
        return next(filter(_fails, self.attempts), None)

    @property
    def merit(self) -> tuple[int, ...]:
        return self.passed, *(_progress(self.first_failure) if self.first_failure else ())


class Search:
    def __init__(self, run: Run, public: Sequence[Attempt], shown: Attempt, tries: int) -> None:
        """`shown` is the smallest failing run, and `public` those of the unedited hand-in."""
        self._run, self._public = run, public
        self._budget = self._tries = tries
        others = [a for a in public if has_failed(a) and a.maze.grid != shown.maze.grid]
        small = [attempt for attempt in others if area(attempt) <= SMALL_AREA]
        self._sample = shown, *small[:: max(1, len(small) // _SAMPLE)][:_SAMPLE]

    def mend(self, files: Files, suspects: Sequence[Location]) -> Files | None:
        """Up to three edits after which all public mazes pass.

        An edit that merely helps is only a step towards them: too often it is not the right one.
        """
        version = _Version(files, self._sample)
        for _ in range(MAX_EDITS):
            found = self._best_edit(version, suspects)
            if not isinstance(found, _Version):
                return found
            suspects, version = _moved(suspects, version.files, found.files), found
        return None

    def _best_edit(self, base: _Version, suspects: Sequence[Location]) -> Files | _Version | None:
        failure, best = base.first_failure, None
        if failure is None:
            return None
        # Once an edit has helped, half of the tries are kept for the next slip.
        kept = self._tries // 2
        for edited in near_suspects(base.files, suspects):
            if self._tries <= (kept if best else 0):
                break
            files = tuple(edited if file.path == edited.path else file for file in base.files)
            attempt = self._run(files, failure.maze)
            self._tries -= 1 + self._extra_cost(attempt)
            if _progress(attempt) <= _progress(failure):
                continue
            version = self._on_sample(files, base, attempt)
            if version.first_failure is None:
                self._tries -= 2
                attempts = (self._run(files, each.maze) for each in self._public)
                if (unmended := next(filter(_fails, attempts), None)) is None:
                    return files
                version = _Version(files, (*version.attempts, unmended))
            if version.merit > (best or base).merit:
                best = version
        return best

    def _extra_cost(self, attempt: Attempt) -> int:
        if not is_costly(attempt):
            return 0
        return self._budget // (_SLOW_TRIES if is_slow(attempt) else _COSTLY_TRIES)

    def _on_sample(self, files: Files, base: _Version, known: Attempt) -> _Version:
        attempts = []
        for old in base.attempts:
            if old.maze == known.maze:
                attempts.append(known)
            else:
                # While the first failure lasts, the later mazes keep their old outcome.
                is_open = _fails(old) and _fails(known)
                attempts.append(old if is_open else self._run(files, old.maze))
                self._tries -= 0 if is_open else self._extra_cost(attempts[-1])
        return _Version(files, tuple(attempts))


def changed_lines(before: Iterable[SourceFile], after: Iterable[SourceFile]) -> list[Location]:
    """The lines of `before` that an edit touches. For an insertion, the line above it."""
    return [
        Location(old.path, line)
        for old, new in zip(before, after, strict=True)
        if old != new
        for tag, first, last, _, _ in _differences(old, new)
        if tag != "equal"
        for line in (range(first + 1, last + 1) or [max(first, 1)])
    ]


def _differences(old: SourceFile, new: SourceFile) -> Sequence[tuple[str, int, int, int, int]]:
    return LineMatcher(old.text.split("\n"), new.text.split("\n")).get_opcodes()


def _moved(suspects: Sequence[Location], before: Files, after: Files) -> list[Location]:
    """Where the suspected lines stand after an edit."""
    now = {
        (old.path, line + 1): new_first + min(line - first, max(new_last - new_first - 1, 0)) + 1
        for old, new in zip(before, after, strict=True)
        if old != new
        for _, first, last, new_first, new_last in _differences(old, new)
        for line in range(first, last)
    }
    return [Location(at.path, now.get((at.path, at.line), at.line)) for at in suspects]


def _fails(attempt: Attempt) -> bool:
    return attempt.verdict is not Verdict.PASSED


def _progress(attempt: Attempt) -> tuple[int, ...]:
    """Orders the runs on one maze by how near they come to passing."""
    if attempt.run.ending is not Ending.RETURNED or not attempt.explored:
        return (0,)
    drawn = normalise_map(attempt.run.returned or "")
    wrong = sum(one != other for one, other in zip_longest(drawn, attempt.maze.expected))
    return 1, attempt.first_excess_walk is None, -wrong
