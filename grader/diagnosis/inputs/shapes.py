"""What the tests suggest is a valid value, learnt from those that they use in one place.

A value fits if it has no trait that none of theirs has. So where all their lists are sorted, or
free of repeats, or hold the number beside them, only such lists fit.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations
from typing import Any

CONTAINERS = (list, tuple, set, dict)
_NUMBERS = (int, float)
_FEW = 2
"""Tests with longer lists suggest that one of this length is valid too. No shorter one."""
_MAX_FIELDS = 6
_LONGEST_NAME = 12


class Shape:
    def __init__(self, samples: Sequence[Any], *, is_field: bool = False) -> None:
        """`is_field` is for a part of an item in a list, whose text is more likely a name."""
        self.samples = samples
        numbers = [each for each in samples if type(each) in _NUMBERS]
        self.range = (min(numbers), max(numbers)) if numbers else (0, 0)
        lengths = [len(each) for each in samples if isinstance(each, (str, *CONTAINERS))] or [0]
        rows = [items_of(each) for each in samples if isinstance(each, CONTAINERS)]
        texts = [each for each in samples if type(each) is str]
        is_fixed = min(lengths) == max(lengths) and (
            len(samples) > 1 or type(samples[0]) is not list
        )
        is_fixed &= not all(type(each) is list for each in samples) or len(samples) > _FEW
        self.lengths = min(lengths) if is_fixed else min(*lengths, _FEW), max(lengths)
        self.fields: list[Shape] = []
        """Of a record, whose parts differ in meaning. A list has one `item` for all."""
        self.item: Shape | None = None
        if rows and is_fixed and (lengths[0] <= _MAX_FIELDS or not is_field):
            self.fields = [Shape(c, is_field=is_field) for c in zip(*rows, strict=True)]
        elif items := [item for row in rows for item in row]:
            self.item = Shape(items, is_field=True)
        repeats = len(set(texts)) <= 0.75 * len(texts) and max(lengths) <= _LONGEST_NAME
        self.is_name = is_field or repeats or not all(map(_is_wording, texts))
        self.is_name |= all(text.istitle() and text.isalpha() for text in texts)
        """Its texts may be names, or have a syntax, so no new one is made up."""
        self._traits = {trait for each in samples for trait in self._traits_of(each)}

    def fits(self, value: Any) -> bool:
        if type(value) in _NUMBERS and not self.range[0] <= value <= self.range[1]:
            return False
        is_sized = isinstance(value, (str, *CONTAINERS))
        if is_sized and not self.lengths[0] <= len(value) <= self.lengths[1]:
            return False
        if type(value) is str and self.is_name and value not in self.samples:
            return False
        parts = self.parts(value)
        return self._traits.issuperset(self._traits_of(value)) and all(
            shape.fits(item) for shape, item in parts
        )

    def allows(self, trait: str) -> bool:
        return trait in self._traits

    def parts(self, value: Any) -> list[tuple["Shape", Any]]:
        items = items_of(value) if isinstance(value, CONTAINERS) else []
        shapes = [self.item] * len(items) if self.item else self.fields
        return list(zip(shapes, items, strict=False))

    def _traits_of(self, value: Any) -> Iterator[object]:
        yield type(value)
        if type(value) is int:
            yield from ["zero"] * (value == 0)
            yield value % 2 if len(self.samples) > _MAX_FIELDS else int
        elif type(value) is str:
            yield from ["blank at an end"] * (value != value.strip())
            yield from ["two blanks"] * ("  " in value)
            yield from ["one word"] * (" " not in value)
            yield from ["repeats"] * (len(set(value)) < len(value))
        elif isinstance(value, CONTAINERS) and self.fields:
            yield from _between(items_of(value))
        elif isinstance(value, CONTAINERS):
            yield from _of_column(items := items_of(value))
            if items and all(isinstance(each, (str, *CONTAINERS)) for each in items):
                yield from ["ragged"] * (len({len(each) for each in items}) > 1)
                yield from ["not square"] * any(len(each) != len(items) for each in items)
            if self.item and self.item.fields:
                for number, column in enumerate(zip(*map(items_of, items), strict=False)):
                    yield from ((number, trait) for trait in _of_column(column))


def items_of(value: Any) -> list[Any]:
    if isinstance(value, set):
        return sorted(value, key=repr)
    return list(value.items() if isinstance(value, dict) else value if _has_items(value) else ())


def leaves_of(value: Any) -> list[Any]:
    if not isinstance(value, CONTAINERS):
        return [value]
    return [leaf for item in items_of(value) for leaf in leaves_of(item)]


def _has_items(value: Any) -> bool:
    return isinstance(value, (str, *CONTAINERS))


def _is_wording(text: str) -> bool:
    return not any(map(str.isdigit, text)) and sum(map(str.isalpha, text)) >= 0.6 * len(text)


def _of_column(items: Sequence[Any]) -> Iterator[str]:
    yield from ["repeats"] * (len(set(map(repr, items))) < len(items))
    with suppress(TypeError):
        rises, falls = (any(a < b for a, b in pairwise(each)) for each in (items, items[::-1]))
        yield from ["rises"] * rises + ["falls"] * falls


def _between(fields: Sequence[Any]) -> Iterator[tuple[int, int, str]]:
    """How the parts of a record, or the arguments of a call, stand to each other."""
    for (i, one), (j, other) in permutations(enumerate(fields[:_MAX_FIELDS]), 2):
        traits = {}
        if type(one) in _NUMBERS and type(other) in _NUMBERS:
            traits = {"less": one < other, "equal": one == other}
        elif _has_items(other):
            size = len(one) if _has_items(one) else one if type(one) is int else 0
            traits = {"longer": size > len(other), "as long": size == len(other)}
            traits["shorter"] = size < len(other)
            if type(other) is not str and not isinstance(one, CONTAINERS):
                traits["absent"] = one not in leaves_of(other)
            elif type(one) is type(other) is str:
                traits["absent"] = one not in other
        yield from ((i, j, name) for name, holds in traits.items() if holds)
