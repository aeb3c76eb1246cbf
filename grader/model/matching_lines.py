"""Finds the lines that two texts share, in time that grows about as their length does.

difflib alone takes quadratic time or more where lines repeat, so it gets only short stretches.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import Match, SequenceMatcher

Lines = Sequence[str]
Pairs = list[tuple[int, int]]

_MOST_COMPARISONS = 2500


class LineMatcher(SequenceMatcher[str]):
    def __init__(self, old: Lines, new: Lines) -> None:
        super().__init__(None, old, new, autojunk=False)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        for old, new in _shared(self._old, self._new, (_unique_pairs, _pairs_in_turn)):
            last = blocks[-1] if blocks else None
            if last and (last.a + last.size, last.b + last.size) == (old, new):
                blocks[-1] = Match(last.a, last.b, last.size + 1)
            else:
                blocks.append(Match(old, new, 1))
        return [*blocks, Match(len(self._old), len(self._new), 0)]


def _shared(old: Lines, new: Lines, ways: Sequence[Callable[[Lines, Lines], Pairs]]) -> Pairs:
    """The indices of lines that stay. Each way of pairing works between the pairs of the last."""
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    middle: Pairs = []
    if len(old) * len(new) <= _MOST_COMPARISONS:
        blocks = SequenceMatcher(None, old, new, False).get_matching_blocks() if old and new else ()
        middle = [(a + step, b + step) for a, b, size in blocks for step in range(size)]
    elif ways:
        a = b = 0
        for next_a, next_b in [*_longest_rising(ways[0](old, new)), (len(old), len(new))]:
            middle += [(a + i, b + j) for i, j in _shared(old[a:next_a], new[b:next_b], ways[1:])]
            middle.append((next_a, next_b))
            a, b = next_a + 1, next_b + 1
        middle.pop()
    middle += [(len(old) + step, len(new) + step) for step in range(tail)]
    return [(step, step) for step in range(head)] + [(head + a, head + b) for a, b in middle]


def _common_start(old: Lines, new: Lines) -> int:
    differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _unique_pairs(old: Lines, new: Lines) -> Pairs:
    in_old, in_new = Counter(old), Counter(new)
    return [(a, b) for a, b in _pairs_in_turn(old, new) if in_old[old[a]] == in_new[new[b]] == 1]


def _pairs_in_turn(old: Lines, new: Lines) -> Pairs:
    """A line's first occurrence with its first, the second with the second, and so on."""
    places: dict[str, list[int]] = defaultdict(list)
    for index in reversed(range(len(new))):
        places[new[index]].append(index)
    return [(index, places[line].pop()) for index, line in enumerate(old) if places[line]]


def _longest_rising(pairs: Pairs) -> Iterator[tuple[int, int]]:
    """The most pairs that do not cross, by patience sorting."""
    ends: list[int] = []
    before: list[int] = []
    for index, (_, place) in enumerate(pairs):
        pile = bisect_left(ends, place, key=lambda end: pairs[end][1])
        before.append(ends[pile - 1] if pile else -1)
        ends[pile : pile + 1] = [index]
    chain, index = [], ends[-1] if ends else -1
    while index >= 0:
        chain.append(pairs[index])
        index = before[index]
    return reversed(chain)
