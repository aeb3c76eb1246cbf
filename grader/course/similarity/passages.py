"""Finds where two works match, for a person to read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from grader.course.similarity.tokens import LENGTH, Token, fingerprints, tokenise
from grader.course.similarity.works import Work
from grader.model.hand_in import SourceFile

MAX_GAP = 25
"""Matches with at most this many tokens between them, on both sides, are one passage."""
MAX_REPEATS = 12
"""Of a fingerprint that a work repeats, only so many places are tried."""
MAX_STEPS = 300_000
"""Code that repeats itself over and over matches in countless ways. The search ends here."""

Span = tuple[int, int]

_NOT_COMPARED = re.compile(r"[#/\"']|print")
_CLOSING = re.compile(r"(?:\(\)|[)\];:])+")


@dataclass(frozen=True)
class Place:
    file: SourceFile
    spans: tuple[Span, ...]
    """The characters that match, in order."""


@dataclass(frozen=True)
class Passage:
    first: Place
    second: Place
    tokens: int


class _Match(NamedTuple):
    first: int
    second: int
    length: int


def matching_passages(first: Work, second: Work) -> list[Passage]:
    """The longest first. No code is part of two, and starter code is part of none."""
    one, other = _Layout(first), _Layout(second)
    groups: list[list[_Match]] = []
    for match in sorted(_without_overlaps(list(_matches(one, other)))):
        if groups and _continues(groups[-1][-1], match, one, other):
            groups[-1].append(match)
        else:
            groups.append([match])
    passages = [
        Passage(
            one.place([(match.first, match.length) for match in group]),
            other.place([(match.second, match.length) for match in group]),
            sum(match.length for match in group),
        )
        for group in groups
    ]
    return sorted(passages, key=lambda passage: -passage.tokens)


class _Layout:
    """A work's tokens in a row, each with its file and the fingerprint that starts there."""

    def __init__(self, work: Work) -> None:
        self.tokens: list[Token] = []
        self.files: list[SourceFile] = []
        self.fingerprint_at: dict[int, int] = {}
        for file in work.files:
            for member in tokenise(file.text, work.language, work.request):
                for at, fingerprint in enumerate(fingerprints(member), len(self.tokens)):
                    if fingerprint in work.fingerprints:
                        self.fingerprint_at[at] = fingerprint
                self.tokens += member
                self.files += [file] * len(member)

    def place(self, stretches: list[tuple[int, int]]) -> Place:
        file = self.files[stretches[0][0]]
        spans = (_spans(file.text, self.tokens[at : at + length]) for at, length in stretches)
        return Place(file, tuple(chain.from_iterable(spans)))


def _spans(text: str, tokens: list[Token]) -> Iterator[Span]:
    """What was not compared interrupts a span, so that nobody takes it for a match."""
    start = tokens[0].start
    for token, following in zip_longest(tokens, tokens[1:]):
        if following is None or _NOT_COMPARED.search(text, token.end, following.start):
            closing = _CLOSING.match(text, token.end, following.start if following else len(text))
            yield start, closing.end() if closing else token.end
            start = following.start if following else start


def _matches(one: _Layout, other: _Layout) -> Iterator[_Match]:
    places: dict[int, list[int]] = defaultdict(list)
    for at, fingerprint in other.fingerprint_at.items():
        places[fingerprint].append(at)
    here, there = one.fingerprint_at, other.fingerprint_at
    budget = MAX_STEPS
    for a, fingerprint in here.items():
        for b in places[fingerprint][:MAX_REPEATS]:
            if a - 1 not in here or here[a - 1] != there.get(b - 1):
                count = 1
                while a + count in here and here[a + count] == there.get(b + count):
                    count += 1
                yield _Match(a, b, count + LENGTH - 1)
                budget -= count + LENGTH
                if budget < 0:
                    return


def _without_overlaps(matches: list[_Match]) -> Iterator[_Match]:
    """Longer matches go first, and a shorter one keeps its longest stretch that is still free."""
    taken_here: set[int] = set()
    taken_there: set[int] = set()
    for a, b, length in sorted(matches, key=lambda match: -match.length):
        best = end = free = 0
        for offset in range(length):
            free = 0 if a + offset in taken_here or b + offset in taken_there else free + 1
            if free > best:
                best, end = free, offset + 1
        if best >= LENGTH:
            taken_here.update(range(a + end - best, a + end))
            taken_there.update(range(b + end - best, b + end))
            yield _Match(a + end - best, b + end - best, best)


def _continues(last: _Match, match: _Match, one: _Layout, other: _Layout) -> bool:
    return (
        0 <= match.first - last.first - last.length <= MAX_GAP
        and 0 <= match.second - last.second - last.length <= MAX_GAP
        and one.files[match.first] is one.files[last.first]
        and other.files[match.second] is other.files[last.second]
    )
