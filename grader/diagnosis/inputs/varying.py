"""Makes smaller inputs, and others, out of those of the tests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from grader.diagnosis.inputs.calls import Call, Calls
from grader.diagnosis.inputs.shapes import CONTAINERS, Shape, items_of, leaves_of

_ATTEMPTS_PER_INPUT = 5
_MAX_CHANGES = 6
_MAX_PARTS_SHRUNK = 20


class Inputs:
    def __init__(self, known: Iterable[Calls]) -> None:
        self._known = list(known)
        samples = defaultdict(list)
        for call in (call for calls in self._known for call in calls):
            samples[call.form].append(call.values)
        self._shapes = {form: Shape(values) for form, values in samples.items()}

    def smaller(self, calls: Calls) -> Iterator[Calls]:
        """Each lacks a call, or has a smaller value in one. The largest steps come first."""
        yield from ((*kept, calls[-1]) for kept in _shorter(calls[:-1]))
        for index, call in enumerate(calls):
            shape = self._shapes[call.form]
            for values in filter(shape.fits, _smaller(shape, call.values)):
                yield *calls[:index], Call(call.form, values), *calls[index + 1 :]

    def others(self, count: int) -> list[Calls]:
        """The same ones each time. Every form of call gets its share."""
        chance, found = Random(0), dict[str, Calls]()
        by_form = defaultdict(list)
        for calls in (calls for calls in self._known if any(call.values for call in calls)):
            by_form[calls[-1].form].append(calls)
        known = set(map(repr, self._known))
        for group in by_form.values():
            share = len(found) + max(count // len(by_form), 1)
            for _ in range(_ATTEMPTS_PER_INPUT * (share - len(found))):
                if len(found) == share:
                    break
                varied = list(chance.choice(group))
                for _ in range(chance.randint(1, _MAX_CHANGES)):
                    index = chance.choice([i for i, call in enumerate(varied) if call.values])
                    shape = self._shapes[varied[index].form]
                    if shape.fits(values := _other(shape, varied[index].values, chance)):
                        varied[index] = Call(varied[index].form, values)
                if repr(tuple(varied)) not in known:
                    found[repr(tuple(varied))] = tuple(varied)
        return list(found.values())[:count]


def backwards(calls: Calls) -> Calls:
    """With the items of each list in the opposite order."""
    return tuple(
        Call(form, tuple(each[::-1] if type(each) in (list, tuple) else each for each in values))
        for form, values in calls
    )


def _shorter(items: Sequence[Any]) -> Iterator[list[Any]]:
    """Without all of them, without each half, and so on down to single ones."""
    size = len(items)
    while size:
        yield from ([*items[:at], *items[at + size :]] for at in range(0, len(items), size))
        size //= 2


def _smaller(shape: Shape, value: Any) -> Iterator[Any]:
    if type(value) is int:
        least = int(min(max(shape.range[0], 0), shape.range[1]))
        nearer = least, least + 1, least + 2, (least + value) // 2, value - (1 if value > 0 else -1)
        yield from (each for each in dict.fromkeys(nearer) if abs(each) < abs(value))
    elif type(value) is str:
        yield from map(" ".join, _shorter(value.split(" ")))
        yield from () if " " in value else map("".join, _shorter(value))
    elif isinstance(value, CONTAINERS):
        items = items_of(value)
        yield from () if shape.fields else map(type(value), _shorter(items))
        for index, (part, item) in enumerate(shape.parts(value)[:_MAX_PARTS_SHRUNK]):
            # Among its fellows, a smaller number makes an example no plainer.
            if shape.fields or isinstance(item, CONTAINERS):
                for less in _smaller(part, item):
                    with suppress(TypeError, ValueError):
                        yield type(value)([*items[:index], less, *items[index + 1 :]])


def _other(shape: Shape, value: Any, chance: Random) -> Any:
    """With one change. It may not fit."""
    if type(value) is str and value and not shape.is_name and chance.random() < 0.8:
        glue = " " * (" " in value)
        pieces = value.split(" ") if glue else list(value)
        return glue.join(_rearranged(pieces, chance.choice(pieces), chance))
    if type(value) is int and chance.random() < 0.6:
        low, high = map(int, shape.range)
        return chance.choice([value - 1, value + 1, chance.randint(low, high)])
    if not (parts := shape.parts(value)) or chance.random() < 0.1:
        return chance.choice(shape.samples)
    items, index = items_of(value), chance.randrange(len(parts))
    new = _other(*parts[index], chance)
    if shape.fields:
        # Much turns on whether a value is the one beside it, or in the list beside it.
        beside = [leaf for leaf in leaves_of(value) if type(leaf) is type(new)]
        items[index] = chance.choice(beside) if beside and chance.random() < 0.4 else new
    else:
        items = _rearranged(items, new, chance)
    with suppress(TypeError, ValueError):
        if shape.item and not (shape.allows("rises") and shape.allows("falls")):
            items.sort(reverse=shape.allows("falls"))
    with suppress(TypeError, ValueError):
        return type(value)(items)
    return value


def _rearranged(items: list[Any], new: Any, chance: Random) -> list[Any]:
    at = chance.randrange(len(items))
    return chance.choice(
        [
            [*items[:at], *items[at + 1 :]],
            [*items[:at], new, *items[at + 1 :]],
            [*items[:at], new, *items[at:]],
            [*items, items[at]],
            chance.sample(items, len(items)),
            items[: at + 1],
            items[at:],
        ]
    )
