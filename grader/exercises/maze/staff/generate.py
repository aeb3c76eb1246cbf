"""Makes a maze from a kind, a size, a kind of start and a seed, and describes one.

Courses rely on getting the same maze for ever, so any change to the order or number of the
random choices here or in the digging is a breaking change. Add a new kind instead.
"""

from collections import Counter
from typing import get_args

from grader.config.groups import Kind, Start
from grader.exercises.maze.mazes.size import Size, too_large
from grader.exercises.maze.mazes.validity import find_flaw
from grader.exercises.maze.staff.dice import Dice
from grader.exercises.maze.staff.digging import (
    Site,
    braid,
    dig_cave,
    dig_islands,
    dig_rooms,
    grow_tree,
    lattice_walls,
)
from reference.direction import START
from reference.grid import Grid

KINDS: tuple[Kind, ...] = get_args(Kind)
STARTS: tuple[Start, ...] = get_args(Start)
TREES: tuple[Kind, ...] = ("winding", "bushy", "straight")
_BRANCHING = {"winding": 0, "bushy": 1, "straight": 0.1}
_SMALLEST: dict[Kind, Size] = {"cave": (5, 4), "thick": (10, 7), "islands": (9, 9)}
_SMALLEST_LATTICE = (7, 5)
_ATTEMPTS = 2000


def describe(grid: Grid) -> str:
    exits = Counter(len(grid.neighbours(cell)) for cell in grid.open_cells)
    return (
        f"{grid.width}x{grid.height} cells; paths: {grid.path_count}, "
        f"junctions: {exits[3] + exits[4]}, dead ends: {exits[1]}, "
        f"loops: {loop_count(grid)}, start: {kind_of_start(grid)}"
    )


def loop_count(grid: Grid) -> int:
    """How many paths could be closed without cutting a cell off. A 2x2 room is one loop."""
    return grid.path_count - len(grid.open_cells) + 1


def kind_of_start(grid: Grid) -> Start:
    east, south = (START[0] + 1, START[1]), (START[0], START[1] + 1)
    if grid.is_wall(south):
        return "facing-wall"
    if grid.is_wall(east):
        return "dead-end"
    reached, pending = {START, south}, [south]
    while pending and east not in reached:
        new = set(grid.neighbours(pending.pop())) - reached
        reached |= new
        pending += new
    return "loop" if east in reached else "bridge"


def generate(kind: Kind, size: Size, seed: int | str, start: Start = "any") -> Grid:
    """`size` includes the border. Raises a ValueError if no such maze exists."""
    _check_size(kind, size, start)
    dice = Dice(seed)
    starts = [start] if start != "any" else _starts_of(kind)
    # Only small mazes need a second attempt: they can come out without a junction or a loop.
    for _ in range(_ATTEMPTS):
        chosen = dice.pick(starts)
        rows = _cave(size, chosen, dice) if kind == "cave" else _lattice(kind, size, chosen, dice)
        if rows is not None and find_flaw(grid := Grid(tuple(rows))) is None:
            return grid
    raise ValueError(
        f"{size[0]}x{size[1]} is too small for a maze of kind {kind} with start {start}"
    )


def smallest_size(kind: Kind, start: Start = "any") -> Size:
    """The size, upright or on its side, from which every seed gives a maze."""
    long, short = _SMALLEST.get(kind, _SMALLEST_LATTICE)
    return (long, short) if start == "any" else (max(long, 7), max(long, 7))


def _check_size(kind: Kind, size: Size, start: Start) -> None:
    if complaint := too_large(*size):
        raise ValueError(complaint)
    long, short = smallest_size(kind, start)
    if max(size) < long or min(size) < short:
        wish = f"kind {kind}" if start == "any" else f"kind {kind} with a chosen start"
        raise ValueError(f"{size[0]}x{size[1]} is too small: {wish} needs {long}x{short} cells")


def _starts_of(kind: Kind) -> list[Start]:
    return [start for start in STARTS if start != "any" and (start != "loop" or kind not in TREES)]


def _cave(size: Size, start: Start, dice: Dice) -> list[str] | None:
    site = Site(*size, start)
    dig_cave(site, dice)
    return site.rows() if site.close_loop(range(len(site.cells)), dice) else None


def _lattice(kind: Kind, size: Size, start: Start, dice: Dice) -> list[str] | None:
    pitch = 3 if kind == "thick" else 2
    width, height = (2 * ((side - 1) // pitch) + 1 for side in size)
    site = Site(width, height, start)
    straightness = 0.8 if kind == "straight" else 0
    grow_tree(site, dice, branching=_BRANCHING.get(kind, 0.25), straightness=straightness)
    if not (_add_features(site, kind, dice) and site.close_loop(lattice_walls(site), dice)):
        return None
    rows = site.rows()
    xs, ys = _stretch(width, size[0], dice), _stretch(height, size[1], dice)
    return ["".join([rows[y][x] for x in xs]) for y in ys]


def _add_features(site: Site, kind: Kind, dice: Dice) -> bool:
    match kind:
        case "braided":
            return braid(site, dice, 0.85)
        case "thick":
            braid(site, dice, 0.3)
        case "rooms":
            return dig_rooms(site, dice)
        case "islands":
            return dig_islands(site, dice)
    return True


def _stretch(length: int, wanted: int, dice: Dice) -> list[int]:
    """Indices that repeat inner walls until the size fits, which leaves the routes as they are."""
    walls = dice.shuffled(range(2, length - 1, 2))
    return sorted([*range(length), *(walls[n % len(walls)] for n in range(wanted - length))])
