"""Random choices that a seed fixes on every Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Built on `random()` alone: Python promises its sequence, but not `choice` or `shuffle`."""

    def __init__(self, seed: int | str) -> None:
        digest = hashlib.sha256(str(seed).encode()).digest()
        self._random = random.Random(int.from_bytes(digest, "big")).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def take(self, items: list[Item]) -> Item:
        """Removes a random item in constant time, which reorders the rest."""
        index = self.below(len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        pool = list(items)
        return [self.take(pool) for _ in range(len(pool))]
