"""Grows the way over the black pixels, and over as few white ones as it can."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count, pairwise

from grader.exercises.maze.staff.dice import Dice
from grader.exercises.maze.staff.picture.way import BLACK, Push, Way

_FLIP_ROUNDS = 24
_BRIDGE_ROUNDS = 4
_FEW = 0.03
_SPECK = 3
"""So many black pixels or fewer are not worth a bridge across the white."""

_Bridge = tuple[Push, "_Bridge | None"]
"""Its last push, and the bridge before that."""


def cover_black(way: Way, dice: Dice) -> None:
    """Every stage runs a bounded number of times, which keeps the time about linear."""
    _spread(way, _pushes_from(way), dice, least_gain=2)
    for _ in range(_BRIDGE_ROUNDS):
        _fill_holes(way, dice, least_gain=2)
        if not _bridge(way, dice):
            break
    # The way alternates between the colours of a chessboard, so some shapes, such as diagonal
    # strokes, can only be covered by taking in white pixels, which blurs the outline.
    if not is_well_covered(way):
        _fill_holes(way, dice, least_gain=1)


def is_well_covered(way: Way) -> bool:
    return way.free.count(BLACK) <= _FEW * way.colours.count(BLACK)


def _pushes_from(way: Way) -> list[Push]:
    pushes = []
    for one, other in pairwise(way.pixels()):
        across = way.stride if abs(one - other) == 1 else 1
        pushes += [Push(one, other, across), Push(one, other, -across)]
    return [push for push in pushes if way.gain(push) >= 0]


def _spread(way: Way, pushes: Iterable[Push], dice: Dice, least_gain: int) -> list[Push]:
    """Pushes in random order until none gains enough. Returns those that gained too little."""
    pending, declined = list(pushes), []
    while pending:
        push = dice.take(pending)
        gain = way.gain(push)
        if gain < 0 or not way.links(push.one, push.other):
            continue
        if gain < least_gain:
            declined.append(push)
        else:
            way.push(push)
            pending += push.onward()
    return declined


def _fill_holes(way: Way, dice: Dice, least_gain: int) -> None:
    """Flipping a corner moves a hole; where two holes meet, a push fills both."""
    holes = way.uncovered()
    for _ in range(_FLIP_ROUNDS):
        moved = []
        for hole in holes:
            if way.free[hole] != BLACK:
                continue
            _spread(way, way.pushes_onto(hole), dice, least_gain)
            if way.free[hole] == BLACK and (left := way.flip_into(hole, dice)) is not None:
                moved.append(left)
            elif way.free[hole] == BLACK and any(way.after[hole + s] > 0 for s in way.steps):
                moved.append(hole)
        holes = moved


def _bridge(way: Way, dice: Dice) -> bool:
    """Reaches the uncovered shapes, nearest first, by two lanes across the white.

    A bridge is a row of pushes, so it can never cut the way or shut it in.
    """
    wanted, ticket = way.uncovered(), count()
    queue: list[tuple[int, int, _Bridge]] = []
    shortest: dict[int, int] = {}

    def consider(pushes: Iterable[Push], length: int, before: _Bridge | None) -> None:
        for push in pushes:
            # The same for every push that spans the same four pixels.
            square = push.one + push.other + push.step
            if length < shortest.get(square, length + 1) and way.gain(push) >= 0:
                shortest[square] = length
                heappush(queue, (length, next(ticket), (push, before)))

    def work_is_left() -> bool:
        while wanted and not _in_shape(way, wanted[-1]):
            wanted.pop()
        return bool(wanted)

    if work_is_left():
        consider(_pushes_from(way), 0, None)
    built = False
    while queue:
        length, _, bridge = heappop(queue)
        push = bridge[0]
        if (gain := way.gain(push)) < 0:
            continue
        if not (gain and any(_in_shape(way, end + push.step) for end in push[:2])):
            consider(push.onward(), length + 1, bridge)
        elif opened := _build(way, bridge):
            built = True
            consider(_spread(way, opened, dice, least_gain=2), 0, None)
            if not work_is_left():
                break
    return built


def _in_shape(way: Way, pixel: int) -> bool:
    """Whether the pixel is black, uncovered and part of more than a speck."""
    patch = [pixel] if way.free[pixel] == BLACK else []
    for member in patch:
        patch += [p for s in way.steps if way.free[p := member + s] == BLACK and p not in patch]
        if len(patch) > _SPECK:
            return True
    return False


def _build(way: Way, bridge: _Bridge | None) -> list[Push]:
    """The pushes that the bridge opens up. None at all if the way has changed beneath it."""
    pushes = []
    while bridge is not None:
        push, bridge = bridge
        pushes.append(push)
        if way.links(push.one, push.other):
            break
    else:
        return []
    pixels = {pixel + push.step for push in pushes for pixel in push[:2]}
    if len(pixels) < 2 * len(pushes) or any(way.gain(push) < 0 for push in pushes):
        return []
    for push in reversed(pushes):
        way.push(push)
    return [onward for push in pushes for onward in push.onward()]
