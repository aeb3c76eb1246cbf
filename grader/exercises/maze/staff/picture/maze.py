"""Makes a maze of a picture: each pixel becomes a cell, with a wall or a gap on every side."""

from dataclasses import dataclass
from itertools import pairwise

from grader.exercises.maze.staff.dice import Dice
from grader.exercises.maze.staff.generate import generate
from grader.exercises.maze.staff.picture.growth import cover_black, is_well_covered
from grader.exercises.maze.staff.picture.read import Picture
from grader.exercises.maze.staff.picture.way import BLACK, TAKEN, Way
from reference.direction import Cell
from reference.grid import OPEN, WALL, Grid

_Link = tuple[int, int]
_NEW_BRANCH = 0.03
_MOST_TRIES, _PIXELS_FOR_ALL_TRIES = 20, 40_000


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
