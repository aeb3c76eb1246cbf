"""Compares a class with itself and with earlier years."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from grader.course.similarity.fingerprints import fingerprints_of_files
from grader.course.similarity.ranking import Pair, closest_scores, rank, without_repeats
from grader.course.similarity.works import Gap, Gatherer
from grader.model.hand_in import HandIn, SourceFile

MIN_CLASS_FOR_BASELINE = 10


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
    *,
    starter: Iterable[SourceFile] = (),
    earlier: Mapping[str, Sequence[HandIn]] | None = None,
) -> Comparison:
    gatherer = Gatherer(fingerprints_of_files(starter))
    gatherer.add(hand_ins)
    for year, old in (earlier or {}).items():
        gatherer.add(old, year)
    pairs = rank(gatherer.works)
    compared = {(work.id, work.year) for work in gatherer.works}
    of_this_year = sum(year is None for _, year in compared)
    return Comparison(
        list(without_repeats(pairs)),
        closest_scores(pairs),
        of_this_year,
        len(compared) - of_this_year,
        gatherer.gaps,
    )
