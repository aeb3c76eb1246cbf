"""Tries edits on public cases until one mends the hand-in, within a budget of tries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from grader.diagnosis.edits.candidates import near_suspects
from grader.languages.editing import Vocabulary
from grader.model.hand_in import Files, SourceFile
from grader.model.matching_lines import LineMatcher
from grader.model.program import Build
from grader.model.run import Location

Case = TypeVar("Case")
MAX_EDITS = 3
_SLOW_TRIES, _COSTLY_TRIES = 4, 20
"""How many slow tries use up the budget, and how many costly ones."""


class Trial(NamedTuple, Generic[Case]):
    """How one version of a hand-in did on one case."""

    case: Case
    passed: bool
    progress: tuple[int, ...] = ()
    """Orders the runs on one case: the greater is nearer to passing."""
    is_slow: bool = False
    """It ran out of time or memory."""
    is_costly: bool = False
    """It spun, overflowed the stack or ended its process."""
    is_accident: bool = False
    """Its result is right for a wrong reason, so no further edit builds on this version."""


class Trials(Protocol[Case]):
    """How a kind of exercise runs edited sources."""

    files: Files
    """The hand-in's own."""
    public: Sequence[Case]
    vocabulary: Vocabulary
    key: object
    """While its repr stays the same, a stored search holds."""

    def build(self, files: Files) -> Build: ...

    def run(self, files: Files, case: Case) -> Trial[Case]:
        """Briefly, since many edits make a loop endless. What does not build fails."""

    def score(self, files: Files) -> tuple[float, bool]:
        """Out of 100, with hidden cases and full limits, and whether all public cases pass."""


@dataclass(frozen=True)
class _Version(Generic[Case]):
    files: Files
    trials: tuple[Trial[Case], ...]
    """On the sample of cases, as far as it was run."""

    @property
    def first_failure(self) -> Trial[Case] | None:
        return next((trial for trial in self.trials if not trial.passed), None)

    @property
    def merit(self) -> tuple[int, ...]:
        progress = self.first_failure.progress if self.first_failure else ()
        return sum(trial.passed for trial in self.trials), *progress


class Search(Generic[Case]):
    def __init__(self, trials: Trials[Case], sample: Sequence[Trial[Case]], tries: int) -> None:
        """`sample` has a few cheap failures of the unedited hand-in, the smallest first."""
        self._trials, self._run, self._sample = trials, trials.run, tuple(sample)
        self._budget = self._tries = tries

    def mend(self, files: Files, suspects: Sequence[Location]) -> Files | None:
        """Up to three edits after which all public cases pass.

        An edit that merely helps is only a step towards them: too often it is not the right one.
        """
        version = _Version(files, self._sample)
        for earlier_edits in range(MAX_EDITS):
            found = self._best_edit(version, suspects)
            if not isinstance(found, _Version):
                return self._least(files, found) if found and earlier_edits else found
            suspects, version = _moved(suspects, version.files, found.files), found
        return None

    def _least(self, files: Files, mended: Files) -> Files:
        """Without the changes that only seemed to help, and that a later one made needless."""
        cases = [*(trial.case for trial in self._sample), *self._trials.public]
        for fewer in with_one_change_less(files, mended):
            if all(self._run(fewer, case).passed for case in cases):
                return self._least(files, fewer)
        return mended

    def _best_edit(
        self, base: _Version[Case], suspects: Sequence[Location]
    ) -> Files | _Version[Case] | None:
        failure, best = base.first_failure, None
        if failure is None or self._tries <= 0:
            return None
        # Once an edit has helped, half of the tries are kept for the next slip.
        kept = self._tries // 2
        for edited in near_suspects(base.files, suspects, self._trials.vocabulary):
            if self._tries <= (kept if best else 0):
                break
            files = tuple(edited if file.path == edited.path else file for file in base.files)
            trial = self._run(files, failure.case)
            self._tries -= 1 + self._extra_cost(trial)
            if not trial.passed and trial.progress <= failure.progress:
                continue
            version = self._on_sample(files, base, trial)
            if version.first_failure is None:
                self._tries -= 2
                trials = (self._run(files, case) for case in self._trials.public)
                if (unmended := next((each for each in trials if not each.passed), None)) is None:
                    return files
                version = _Version(files, (*version.trials, unmended))
            is_accident = any(each.is_accident for each in version.trials)
            if version.merit > (best or base).merit and not is_accident:
                best = version
        return best

    def _extra_cost(self, trial: Trial[Case]) -> int:
        if not (trial.is_slow or trial.is_costly):
            return 0
        return self._budget // (_SLOW_TRIES if trial.is_slow else _COSTLY_TRIES)

    def _on_sample(self, files: Files, base: _Version[Case], known: Trial[Case]) -> _Version[Case]:
        trials = []
        for old in base.trials:
            if old.case == known.case:
                trials.append(known)
            else:
                # While the first failure lasts, the later cases keep their old outcome.
                is_open = not (old.passed or known.passed)
                trials.append(old if is_open else self._run(files, old.case))
                self._tries -= 0 if is_open else self._extra_cost(trials[-1])
        return _Version(files, tuple(trials))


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


def with_one_change_less(before: Files, after: Files) -> Iterator[Files]:
    for old, new in zip(before, after, strict=True):
        old_lines, lines = old.text.split("\n"), new.text.split("\n")
        for tag, first, last, new_first, new_last in _differences(old, new):
            if tag != "equal":
                text = "\n".join([*lines[:new_first], *old_lines[first:last], *lines[new_last:]])
                yield tuple(SourceFile(new.path, text) if each is new else each for each in after)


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
