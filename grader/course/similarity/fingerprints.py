"""A fingerprint stands for a few tokens in a row. Hand-ins are compared by the ones they share."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from grader.course.similarity.tokens import Token, tokenise
from grader.languages.registry import language_of
from grader.model.hand_in import SourceFile

LENGTH = 8
"""Tokens to a fingerprint: about one statement."""


def fingerprints(tokens: Sequence[Token]) -> list[int]:
    """One for each token that has enough others after it."""
    numbers = [_number(token.symbol) for token in tokens]
    return list(map(hash, zip(*(numbers[shift:] for shift in range(LENGTH)), strict=False)))


def fingerprints_of_files(files: Iterable[SourceFile]) -> set[int]:
    found: set[int] = set()
    for file in files:
        for member in tokenise(file.text, language_of(file.path) or ""):
            found.update(fingerprints(member))
    return found


@lru_cache(maxsize=4096)
def _number(symbol: str) -> int:
    # The hash of a string differs from run to run, and that of a number does not.
    return zlib.crc32(symbol.encode(errors="replace"))
