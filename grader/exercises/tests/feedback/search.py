"""Looks for the likeliest small edits after which a hand-in passes every case of a screen.

It is a best-first search. An edit that helps gives a new version, whose own edits then compete
with those that the hand-in has left.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from grader.diagnosis.edits.search import with_one_change_less
from grader.diagnosis.edits.size import changed_tokens, token_count
from grader.exercises.tests.feedback.screens import Marks, Screen
from grader.model.hand_in import Files, SourceFile
from grader.model.run import Location

Suspects = Mapping[Location, float]
Editor = Callable[[Files, Suspects], Iterator[tuple[float, SourceFile]]]
"""Gives edited files with their weights, the likeliest first."""

MAX_EDITS = 6
SMALL, LARGEST = 0.25, 0.5
"""Of a hand-in's tokens, the share that a fix should change at most, and that it may."""
_FEW_TOKENS = 8
"""So many may change in any case."""
_FIRST_CASES, _SECOND_CASES = 2, 5
_NEW_VERSIONS = 6
_LOOKING_ON = 0.15
"""The share of the tries that goes into finding a smaller fix than a large one."""


class Promise:
    """How a version's next edits rank against another's."""

    PROGRESS = 7.0  # The exponent of what mending everything would be worth.
    FURTHER_EDIT = 0.35  # A factor for each edit made.
    CERTAIN = 2.0  # An edit of this weight is kept though it helps no case yet.
    LARGE = 0.1  # A factor, once more than a small share has changed.
    COST_OF_A_VERSION = 1.0  # In batches, for listing its edits.


class Spectrum:
    """A line's weight, by the runs that it was a part of."""

    RAN = 0.35
    ONLY_FAILING = 0.65  # Added, as far as passing runs leave it out.
    LAST = 0.3  # Added, if the first failing run ended on it.
    THREW = 0.8  # Added, if that was by an error.
    BESIDE = 0.15  # It has not run, but stands among lines that have.


@dataclass(eq=False)
class _Version:
    files: Files
    marks: Marks
    promise: float = 1.0
    depth: int = 0
    edits: Iterator[tuple[float, SourceFile]] | None = None
    next_weight: float = 1.0
    samples: list[list[int]] = field(default_factory=list)
    """Of cases: an edit has to help on each in turn."""


class Search:
    def __init__(self, screen: Screen, files: Files, editor: Editor, suspects: Suspects) -> None:
        """`suspects` serve where the screen cannot tell which lines have run."""
        self._screen, self._files, self._editor, self._suspects = screen, files, editor, suspects
        self._all = range(len(screen.marks))
        self._versions = [_Version(files, screen.marks)]
        self._tried: set[SourceFile] = set()
        self._promises = {screen.marks: math.inf}
        self._tokens = sum(token_count(f) for f in files if any(s.path == f.path for s in suspects))

    def fixes(self) -> Iterator[Files]:
        """Those that pass the screen, for as long as there are tries."""
        large: list[Files] = []
        floor, spare = 0.0, _LOOKING_ON * self._screen.tries
        while self._versions and self._screen.tries > floor:
            version = max(self._versions, key=lambda each: each.promise * each.next_weight)
            for files in map(self._pared, self._try_batch(version)):
                if self._share(files) <= SMALL or self._screen.batch == 1:
                    yield files
                else:
                    floor = floor or max(self._screen.tries - spare, 0)
                    large.append(files)
        yield from sorted(large, key=self._share)

    def _try_batch(self, base: _Version) -> list[Files]:
        base.edits = base.edits or self._edits_of(base)
        fresh = (each for each in base.edits if each[1] not in self._tried)
        if not (batch := list(islice(fresh, self._screen.batch))):
            self._versions.remove(base)
            return []
        self._tried.update(file for _, file in batch)
        self._screen.tries -= len(batch)
        base.next_weight = batch[-1][0]
        left = [
            (weight, tuple(edited if file.path == edited.path else file for file in base.files))
            for weight, edited in batch
        ]
        rated: list[Marks] = []
        for cases in base.samples:
            before, rated = sum(base.marks[i] for i in cases), self._rate(left, cases)
            kept = [
                (each, marks)
                for each, marks in zip(left, rated, strict=True)
                if sum(marks) > before or (each[0] >= self._certain and sum(marks) == before)
            ]
            left, rated = [each for each, _ in kept], [marks for _, marks in kept]
        found = [(*each, marks) for each, marks in zip(left, rated, strict=True)]
        self._add_versions(base, [each for each in found if min(each[2]) < 1])
        return [f for _, f, marks in found if min(marks) == 1 and self._share(f) <= LARGEST]

    @property
    def _certain(self) -> float:
        return Promise.CERTAIN if self._screen.batch > 1 else math.inf

    def _rate(self, variants: Sequence[tuple[float, Files]], cases: Sequence[int]) -> list[Marks]:
        return self._screen.rate([files for _, files in variants], cases) if variants else []

    def _add_versions(self, base: _Version, found: list[tuple[float, Files, Marks]]) -> None:
        lacking, versions = len(self._all) - sum(self._screen.marks), []
        for weight, files, marks in found if base.depth + 1 < MAX_EDITS else ():
            progress = (sum(marks) - sum(base.marks)) / lacking
            promise = base.promise * min(Promise.FURTHER_EDIT * weight, 1)
            promise *= math.exp(Promise.PROGRESS * progress)
            # Of edits with the same effect, the likeliest stands for all.
            if promise > self._promises.get(marks, 0) or weight >= Promise.CERTAIN:
                self._promises[marks] = max(promise, self._promises.get(marks, 0))
                versions.append(_Version(files, marks, promise, base.depth + 1))
        for version in sorted(versions, key=lambda each: -each.promise)[:_NEW_VERSIONS]:
            if (share := self._share(version.files)) < LARGEST:
                is_newly_large = share >= SMALL > self._share(base.files)
                version.promise *= Promise.LARGE if is_newly_large else 1
                self._versions.append(version)

    def _edits_of(self, version: _Version) -> Iterator[tuple[float, SourceFile]]:
        """They aim at one group of cases: that which fails with the fewest lines."""
        screen, marks = self._screen, version.marks
        screen.tries -= Promise.COST_OF_A_VERSION * screen.batch * bool(version.depth)
        runs, failing = screen.observe(version.files), [i for i in self._all if marks[i] < 1]
        lines = [run.lines for run in runs] or [()] * len(marks)
        reach = {group: set[Location]() for group in screen.groups}
        for group, ran in zip(screen.groups, lines, strict=True):
            reach[group].update(ran)
        aim = min((screen.groups[i] for i in failing), key=lambda group: len(reach[group]))
        failing = [i for i in failing if screen.groups[i] == aim]
        passing = [i for i in self._all if marks[i] == 1 and screen.groups[i] == aim]
        first = [failing[0], *failing[:0:-1]][: _FIRST_CASES if screen.batch > 1 else 1]
        second = [*_spread(failing, _SECOND_CASES), *_spread(passing, _SECOND_CASES), *first]
        version.samples = [first, *[sorted({*second})] * (screen.batch > 1), list(self._all)]
        if not lines[failing[0]]:
            return self._editor(version.files, self._suspects)
        passed = [lines[i] for i in self._all if marks[i] == 1]
        suspects = _spectrum([lines[i] for i in failing], passed)
        last = lines[failing[0]][-1]
        suspects[last] += Spectrum.THREW if runs[failing[0]].answers[-1].error else Spectrum.LAST
        return self._editor(version.files, suspects)

    def _pared(self, files: Files) -> Files:
        """Without the changes that later ones have made needless."""
        while (fewer := list(with_one_change_less(self._files, files)))[1:]:
            rated = zip(fewer, self._screen.rate(fewer, self._all), strict=True)
            if (passing := next((each for each, marks in rated if min(marks) == 1), None)) is None:
                break
            files = passing
        return files

    def _share(self, files: Files) -> float:
        changed = changed_tokens(self._files, files)
        return min(changed / max(self._tokens, 1), LARGEST if changed <= _FEW_TOKENS else math.inf)


def _spread(cases: list[int], count: int) -> list[int]:
    return cases[:: max(len(cases) // count, 1)][:count]


def _spectrum(
    failing: Sequence[Sequence[Location]], passing: Sequence[Sequence[Location]]
) -> dict[Location, float]:
    failed, passed = (Counter(at for run in runs for at in run) for runs in (failing, passing))
    ochiai = {at: n / math.sqrt(len(failing) * (n + passed[at])) for at, n in failed.items()}
    top = max(ochiai.values())
    near = (Location(at.path, at.line + by) for at in failed for by in (-1, 1, 2) if at.line > -by)
    return dict.fromkeys(near, Spectrum.BESIDE) | {
        at: Spectrum.RAN + Spectrum.ONLY_FAILING * score / top for at, score in ochiai.items()
    }
