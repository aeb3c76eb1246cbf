"""Makes a maze of a picture: each pixel becomes a cell, with a wall or a gap on every side."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, pairwise

from grader.exercises.maze.staff.dice import Dice
from grader.exercises.maze.staff.generate import generate
from grader.exercises.maze.staff.picture.read import Picture
from grader.exercises.maze.staff.picture.way import BLACK, TAKEN, Push, Way
from reference.direction import Cell
from reference.grid import OPEN, WALL, Grid

_FLIP_ROUNDS = 24
_BRIDGE_ROUNDS = 4
_FEW = 0.03
_SPECK = 3
"""So many black pixels or fewer are not worth a bridge across the white."""

_Bridge = tuple[Push, "_Bridge | None"]
"""Its last push, and the bridge before that."""
_Link = tuple[int, int]
_NEW_BRANCH = 0.03
_MOST_TRIES, _PIXELS_FOR_ALL_TRIES = 20, 40_000


def cover_black(way: Way, dice: Dice) -> None:
    """Grows the way over the black pixels, and over as few white ones as it can.

    Every stage runs a bounded number of times, which keeps the time about linear."""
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


@dataclass(frozen=True)
class PictureMaze:
    grid: Grid
    gaps: tuple[Cell, Cell]
    """Entrance and exit, above the top-left and below the bottom-right cell."""
    covered: int
    """How many black pixels the solution passes through."""


def picture_maze(picture: Picture, seed: int | str) -> PictureMaze:
    width, height = 2 * picture.width + 1, 2 * picture.height + 1
    gaps = (1, 0), (width - 2, height - 1)
    if not any(picture.black):
        # With nothing to cover, the way would head straight for the exit.
        return PictureMaze(generate("winding", (width, height), seed), gaps, 0)
    dice = Dice(seed)
    way = _best_way(picture, dice)
    pixels = list(way.pixels())
    if len(pixels) == len(picture.black):
        # A way through every pixel would leave no junction, so one bend is cut off.
        bend = next(i for i, pixel in enumerate(pixels) if pixels[i + 3] - pixel in way.steps)
        del pixels[bend + 1 : bend + 3]
    grid = _grid(width, height, way.stride, [*pairwise(pixels), *_join_the_rest(way, pixels, dice)])
    return PictureMaze(grid, gaps, sum(way.colours[pixel] == BLACK for pixel in pixels))


def _best_way(picture: Picture, dice: Dice) -> Way:
    """The best of several tries. A small picture gets more: one pixel counts for much there."""
    ways = []
    for _ in range(max(1, min(_MOST_TRIES, _PIXELS_FOR_ALL_TRIES // len(picture.black)))):
        ways.append(way := Way(picture, dice))
        cover_black(way, dice)
        if is_well_covered(way):
            break
    return min(ways, key=lambda way: len(way.uncovered()))


def _join_the_rest(way: Way, pixels: list[int], dice: Dice) -> list[_Link]:
    """Each pixel left over is joined on exactly once, so no short cut arises."""
    joined = bytearray(colour == TAKEN for colour in way.colours)
    for pixel in pixels:
        joined[pixel] = True
    # Nothing grows from the two ends, so that every branch makes a junction.
    tips, links = dice.shuffled(pixels[1:-1]), []
    while tips:
        # Long winding branches look like the way itself, which keeps the picture hidden.
        pixel = dice.take(tips) if dice.chance(_NEW_BRANCH) else tips.pop()
        if onward := [pixel + step for step in way.steps if not joined[pixel + step]]:
            chosen = dice.pick(onward)
            joined[chosen] = True
            links.append((pixel, chosen))
            tips += [pixel, chosen]
    return links


def _grid(width: int, height: int, stride: int, links: list[_Link]) -> Grid:
    rows = [[WALL] * width for _ in range(height)]
    for one, other in links:
        (y, x), (other_y, other_x) = divmod(one, stride), divmod(other, stride)
        rows[2 * y - 1][2 * x - 1] = rows[2 * other_y - 1][2 * other_x - 1] = OPEN
        rows[y + other_y - 1][x + other_x - 1] = OPEN
    return Grid(tuple(map("".join, rows)))
