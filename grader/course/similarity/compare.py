"""Compares a class with itself and with earlier years.

Code counts for less the more hand-ins have it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from grader.course.similarity.works import Gap, Gatherer, Work
from grader.intake.wanted import Request
from grader.model.hand_in import HandIn, SourceFile

MIN_CLASS_FOR_BASELINE = 10
CANDIDATES = 12
"""For each hand-in, this many others are scored in full."""
SEARCH_BUDGET = 8_000
"""Candidates come from a hand-in's rarest fingerprints, until this many owners have been seen."""
SMALL_GROUP = 4


@dataclass(frozen=True)
class Pair:
    first: Work
    """Always of this year's class."""
    second: Work
    score: float
    """From 0 to 100: how much of the shorter one the other has too, by weight."""

    @property
    def language(self) -> str:
        return self.first.language


@dataclass(frozen=True)
class Comparison:
    pairs: list[Pair]
    """The most alike first."""
    closest: list[float]
    """For each of this year's hand-ins that shares anything, the score of its closest match."""
    compared: int
    compared_earlier: int
    gaps: list[Gap]

    @property
    def typical(self) -> float | None:
        """The median of `closest`. In a small class one copy would decide it, so there is none."""
        return median(self.closest) if len(self.closest) >= MIN_CLASS_FOR_BASELINE else None


def compare(
    hand_ins: Sequence[HandIn],
    request: Request,
    *,
    starter: Iterable[SourceFile] = (),
    earlier: Mapping[str, Sequence[HandIn]] | None = None,
) -> Comparison:
    gatherer = Gatherer(request, starter)
    gatherer.add(hand_ins)
    for year, old in (earlier or {}).items():
        gatherer.add(old, year)
    pairs = _rank(gatherer.works)
    compared = {(work.id, work.year) for work in gatherer.works}
    of_this_year = sum(year is None for _, year in compared)
    return Comparison(
        list(_without_repeats(pairs)),
        _closest_scores(pairs),
        of_this_year,
        len(compared) - of_this_year,
        gatherer.gaps,
    )


def _rank(works: Sequence[Work]) -> list[Pair]:
    """The most alike first. `works` lists this year's class before the earlier ones."""
    pairs: list[Pair] = []
    for language in sorted({work.language for work in works}):
        pairs += _Population([work for work in works if work.language == language]).pairs()
    return sorted(pairs, key=lambda pair: (-pair.score, pair.first.label, pair.second.label))


def _closest_scores(pairs: Sequence[Pair]) -> list[float]:
    """For each work of this year's class, the score of its closest match. `pairs` are ranked."""
    closest: dict[Work, float] = {}
    for pair in pairs:
        closest.setdefault(pair.first, pair.score)
        closest.setdefault(pair.second, pair.score)
    return [score for work, score in closest.items() if work.year is None]


def _without_repeats(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Within a large group, keeps only the pairs that add a member.

    Fifty copies of one solution make 1,225 pairs, which would bury every other lead.
    """
    groups: dict[Work, set[Work]] = {}
    for pair in pairs:
        ends = (groups.setdefault(work, {work}) for work in (pair.first, pair.second))
        smaller, larger = sorted(ends, key=len)
        if smaller is not larger:
            larger |= smaller
            groups.update(dict.fromkeys(smaller, larger))
        elif len(larger) > SMALL_GROUP:
            continue
        yield pair


class _Population:
    """The works in one language, by number."""

    def __init__(self, works: Sequence[Work]) -> None:
        self._works = works
        self._owners: dict[int, list[int]] = defaultdict(list)
        for number, work in enumerate(works):
            for fingerprint in work.fingerprints:
                self._owners[fingerprint].append(number)
        # What only a pair has weighs as much as what only one has, and what all have
        # next to nothing.
        self._weight_by_owners = [
            math.log(len(works) / max(owners - 1, 1)) for owners in range(len(works) + 1)
        ]
        self._totals = [self._weigh(work.fingerprints) for work in works]
        # Without a floor, a fragment would be a perfect match for whatever contains it.
        self._floor = median(self._totals) / 3

    def pairs(self) -> list[Pair]:
        ends = {
            (min(number, other), max(number, other))
            for number, work in enumerate(self._works)
            if work.year is None
            for other in self._candidates(number)
            if not work.is_teammate(self._works[other])
        }
        return [Pair(self._works[a], self._works[b], self._score(a, b)) for a, b in sorted(ends)]

    def _candidates(self, number: int) -> list[int]:
        votes: Counter[int] = Counter()
        budget = SEARCH_BUDGET
        shared = map(self._owners.__getitem__, self._works[number].fingerprints)
        for owners in sorted((owners for owners in shared if len(owners) > 1), key=len):
            votes.update(owners)
            budget -= len(owners)
            if budget < 0:
                break
        del votes[number]
        return [other for other, _ in votes.most_common(CANDIDATES)]

    def _score(self, one: int, other: int) -> float:
        shared = self._weigh(self._works[one].fingerprints & self._works[other].fingerprints)
        return 100 * shared / max(min(self._totals[one], self._totals[other]), self._floor)

    def _weigh(self, fingerprints: Iterable[int]) -> float:
        counts = map(len, map(self._owners.__getitem__, fingerprints))
        return math.fsum(map(self._weight_by_owners.__getitem__, counts))
