"""Looks for the likeliest small edits after which a hand-in passes every case of a screen.

It is a best-first search. An edit that helps gives a new version, whose own edits then compete
with those that the hand-in has left.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from grader.diagnosis.edits.search import with_one_change_less
from grader.diagnosis.edits.size import changed_tokens, oddities, token_count, with_one_line_less
from grader.exercises.tests.feedback.aim import Aim, aim_of
from grader.exercises.tests.feedback.screens import Marks, Nearness, Screen
from grader.model.hand_in import Files, SourceFile
from grader.model.run import Location

Suspects = Mapping[Location, float]
Edits = Iterator[tuple[float, SourceFile]]
"""Edited files with their weights, the likeliest first."""

MAX_EDITS = 6
SMALL, LARGEST = 0.25, 0.5
"""Of a hand-in's tokens, the share that a fix should change at most, and that it may."""
_FEW_TOKENS = 8
"""So many may change in any case."""
_KEPT_OF_A_BATCH, _KEPT_SIDEWAYS = 6, 3
_COST_OF_A_REFUSAL = 0.3
_TRIES_PER_COST = 0.008
"""A share of all. The costlier a fix, the longer the search goes on for a better one."""


class Cost:
    """What speaks against a fix."""

    CHANGED = 0.5  # Each token that is added, removed or replaced.
    GROWTH = 0.8  # Each that the program has more. What is added often only makes up for a slip.
    SHRINKING = 0.2  # A merit, for each that it has less.
    PLACE = 2  # Each further stretch of changed lines.
    ODDITY = 6  # Each that it adds, such as a variable without a use. One less is a merit.
    INEXACT = 5  # It answers `1` for `True`, or the like.
    LARGE = 20  # It changes more than a small share.
    UNLIKELY = 2.5  # For each factor of e by which its edits are less likely than + for -.


class Promise:
    """How a version's next edits rank against another's."""

    PROGRESS = 5.5  # The exponent of what mending everything would be worth.
    FURTHER_EDIT = 0.35  # A factor for each edit made, beside its weight.
    FADING = 1.3  # The power with which the weight of its next edit counts.
    CERTAIN = 2.0  # An edit of this weight is kept if one error takes the place of another.
    SIDEWAYS = 0.05  # A factor, if its edit has not helped by itself.
    ODDITY = 0.3  # A factor for each that it adds.
    LARGE = 0.1  # A factor, if more than a small share has changed.


class _Try(NamedTuple):
    weight: float
    files: Files
    marks: Marks = ()
    """On the last sample that it was run on."""


@dataclass(eq=False)
class _Version:
    files: Files
    marks: Marks
    """Empty until they are needed."""
    chance: float = 1.0
    """That its edits are those of a fix."""
    weight: float = 1.0
    """The product of its edits' weights."""
    depth: int = 0
    promise: float = 1.0
    cost: float = -math.inf
    work: tuple[Aim, Edits] | None = None
    next_weight: float = 1.0

    @property
    def rank(self) -> float:
        return self.promise * math.pow(self.next_weight, Promise.FADING)


class Search:
    def __init__(
        self,
        screen: Screen,
        files: Files,
        editor: Callable[[Files, Suspects], Edits],
        suspects: Suspects,
        handed_in: Files,
    ) -> None:
        """`suspects` serve where the screen cannot tell which lines have run.

        `files` may have other functions' fixes, which count towards the share that changes.
        """
        self._handed_in = handed_in
        self._screen, self._files, self._editor, self._suspects = screen, files, editor, suspects
        self._budget = screen.tries
        self._all = range(len(screen.marks))
        self._versions = [_Version(files, screen.marks)]
        self._tried: set[Files] = set()
        self._chances: dict[Marks, float] = {}
        self._tokens = sum(token_count(f) for f in files if any(s.path == f.path for s in suspects))

    def fixes(self) -> Iterator[Files]:
        """Those that pass the screen, for as long as there are tries. Of a few, the best first."""
        screen = self._screen
        while self._has_hope() and screen.tries > 0:
            costs: dict[Files, float] = {}
            least, floor = math.inf, 0.0
            while screen.tries > floor and (version := self._next(least)):
                if not (costs or self._has_hope()):
                    return
                for passing in self._try_batch(version):
                    if (doubt := screen.doubt(files := self._pared(passing.files))) < math.inf:
                        cost = self._cost(files, version.weight * passing.weight)
                        costs.setdefault(files, cost + Cost.INEXACT * doubt)
                if min(costs.values(), default=least) < least:
                    least = min(costs.values())
                    floor = max(screen.tries - _TRIES_PER_COST * self._budget * least, 0)
            yield from sorted(costs, key=costs.__getitem__)

    def _next(self, least: float) -> _Version | None:
        """Once there is a fix, only versions that leave room for a better one."""
        is_early = self._screen.tries > self._budget * (1 - self._screen.lab.single_share)
        singles = [each for each in self._versions if is_early and not each.depth]
        return max(
            (each for each in singles or self._versions if each.cost + Cost.CHANGED < least),
            key=lambda each: each.rank,
            default=None,
        )

    def _has_hope(self) -> bool:
        """A screen with few tries spends them all."""
        least = self._screen.lab.least_rank if self._screen.batch > 1 else 0
        return any(each.rank >= least for each in self._versions)

    def _try_batch(self, base: _Version) -> list[_Try]:
        """Returns those that pass. Others may become versions."""
        screen = self._screen
        if not base.marks:
            base.marks = screen.rate([base.files], self._all)[0]
            base.promise *= min(self._worth_of(base.marks), 1)
            return []
        if base.work is None:
            screen.tries -= screen.batch * bool(base.depth)  # Listing edits takes time too.
            aim = aim_of(screen, base.files, base.marks)
            base.work = aim, self._editor(base.files, self._weighed(aim, base))
        aim, edits = base.work
        tries = (_Try(w, tuple(e if f.path == e.path else f for f in base.files)) for w, e in edits)
        left = list(islice((each for each in tries if each.files not in self._tried), screen.batch))
        if not left:
            self._versions.remove(base)
            return []
        self._tried.update(each.files for each in left)
        base.next_weight = left[-1].weight
        screen.tries -= _COST_OF_A_REFUSAL * len(left)
        left = [each for each in left if screen.lab.accepts(each.files)]
        screen.tries -= (1 - _COST_OF_A_REFUSAL) * len(left)
        for cases in aim.samples:
            left = self._helping(base, left, cases, keeps_sideways=cases is aim.samples[0])
        self._add_versions(base, [each for each in left if min(each.marks) < 1])
        passing = [each for each in left if min(each.marks) == 1][: 2 * _KEPT_OF_A_BATCH]
        return [each for each in passing if self._share(each.files) <= LARGEST]

    def _weighed(self, aim: Aim, base: _Version) -> Suspects:
        share = 0 if base.depth else self._screen.lab.slice_share
        sliced = {at: 1 - share + share * self._suspects.get(at, 0) for at in aim.suspects}
        return {at: aim.suspects[at] * factor for at, factor in sliced.items()} or self._suspects

    def _helping(
        self, base: _Version, tries: list[_Try], cases: Sequence[int], *, keeps_sideways: bool
    ) -> list[_Try]:
        before = tuple(base.marks[index] for index in cases)
        rated = self._screen.rate([each.files for each in tries], cases) if tries else []
        tries = [each._replace(marks=marks) for each, marks in zip(tries, rated, strict=True)]
        if keeps_sideways and base.depth < 2 and self._screen.batch > 1:
            other = (e for e in tries if 0 < sum(e.marks) <= sum(before) and e.marks != before)
            for each in islice(other, _KEPT_SIDEWAYS):
                sideways = each._replace(weight=each.weight * Promise.SIDEWAYS, marks=())
                self._keep(base, sideways)
        is_stuck = 0 < min(before) <= Nearness.OTHER_ERROR
        return [
            each
            for each in tries
            if sum(each.marks) > sum(before)
            or (is_stuck and each.marks == before and each.weight >= Promise.CERTAIN)
        ]

    def _add_versions(self, base: _Version, helping: list[_Try]) -> None:
        """Of edits with the same effect, the likeliest stands for all."""
        new = []
        for each in helping if base.depth + 1 < MAX_EDITS else ():
            chance = base.chance * each.weight
            if chance > self._chances.get(each.marks, 0) or each.marks == base.marks:
                self._chances[each.marks] = chance
                new.append(each)
        new.sort(key=lambda each: -each.weight * self._worth_of(each.marks))
        for each in new[:_KEPT_OF_A_BATCH]:
            self._keep(base, each)

    def _keep(self, base: _Version, edit: _Try) -> None:
        if (share := self._share(edit.files)) >= LARGEST:
            return
        chance = base.chance * min(Promise.FURTHER_EDIT * edit.weight, 1)
        version = _Version(
            edit.files, edit.marks, chance, base.weight * edit.weight, base.depth + 1
        )
        version.promise = chance * Promise.ODDITY ** max(self._oddities(edit.files), 0)
        version.promise *= Promise.LARGE if share >= SMALL else 1
        version.promise *= self._worth_of(edit.marks or base.marks)
        version.cost = self._cost(edit.files, version.weight)
        self._versions.append(version)

    def _worth_of(self, marks: Marks) -> float:
        own = sum(self._screen.marks)
        return math.exp(Promise.PROGRESS * (sum(marks) - own) / (len(marks) - own))

    def _pared(self, files: Files) -> Files:
        """Without the changes that later ones have made needless."""
        own, most = self._files, max(self._oddities(files), 0)
        undone = dict.fromkeys([*with_one_change_less(own, files), *with_one_line_less(own, files)])
        fewer = [each for each in undone if each != own and self._oddities(each) <= most]
        rated = zip(fewer, self._screen.rate(fewer, self._all) if fewer else [], strict=True)
        passing = next((each for each, marks in rated if min(marks) == 1), None)
        return self._pared(passing) if passing else files

    def _cost(self, files: Files, weight: float) -> float:
        own = self._files
        growth = sum(token_count(new) - token_count(old) for old, new in self._changed(files))
        return (
            Cost.CHANGED * changed_tokens(own, files)
            + (Cost.GROWTH if growth > 0 else Cost.SHRINKING) * growth
            + Cost.PLACE * (len(list(with_one_change_less(own, files))) - 1)
            + Cost.ODDITY * max(self._oddities(files), -0.5)
            + Cost.LARGE * (self._share(files) > SMALL)
            - Cost.UNLIKELY * math.log(min(weight, Promise.CERTAIN))
        )

    def _oddities(self, files: Files) -> int:
        """How many more than the hand-in has."""
        return sum(oddities(new) - oddities(old) for old, new in self._changed(files))

    def _changed(self, files: Files) -> list[tuple[SourceFile, SourceFile]]:
        return [(old, new) for old, new in zip(self._files, files, strict=True) if old != new]

    def _share(self, files: Files) -> float:
        changed = changed_tokens(self._handed_in, files)
        return min(changed / max(self._tokens, 1), LARGEST if changed <= _FEW_TOKENS else math.inf)
