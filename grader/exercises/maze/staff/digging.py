"""The ways of digging. All but the cave work on a lattice: the cells with odd x and odd y."""

from collections.abc import Iterable, Iterator

from grader.config.groups import Start
from grader.exercises.maze.staff.dice import Dice
from reference.grid import OPEN, WALL

ROCK, SOUTH_SIDE, EAST_SIDE, BEDROCK = range(4)
_BOTH_SIDES = {SOUTH_SIDE, EAST_SIDE}
_SYMBOLS = bytes.maketrans(bytes(range(4)), (WALL + OPEN + OPEN + WALL).encode())


class Site:
    """Solid rock, out of which a maze with a given kind of start is dug. Cells are indices.

    An open cell knows from which exit of the start it was dug. The start is on a bridge as long
    as the two sides stay apart, and on a loop once they meet.
    """

    def __init__(self, width: int, height: int, start: Start) -> None:
        self.width, self.height, self.start = width, height, start
        self.steps = (-width, 1, width, -1)
        row = [BEDROCK, *[ROCK] * (width - 2), BEDROCK]
        self.cells = bytearray([BEDROCK] * width + row * (height - 2) + [BEDROCK] * width)
        self._sides_met = False
        # The start counts as bedrock until the end, so that nothing is dug from it or into it.
        self.origin = origin = width + 1
        self.cells[origin] = BEDROCK
        self.cells[origin + width] = BEDROCK if start == "facing-wall" else SOUTH_SIDE
        self.cells[origin + 1] = BEDROCK if start == "dead-end" else EAST_SIDE
        self.exits = [cell for cell in (origin + width, origin + 1) if self.is_open(cell)]

    def is_open(self, cell: int) -> bool:
        return self.cells[cell] in _BOTH_SIDES

    def exit_count(self, cell: int) -> int:
        return sum(self.is_open(cell + step) for step in self.steps)

    def dig(self, cell: int) -> bool:
        """Opens rock next to an open cell, unless that would change the kind of start."""
        if self.cells[cell] != ROCK:
            return False
        sides = self._sides_at(cell)
        if not sides or (sides == _BOTH_SIDES and self.start == "bridge"):
            return False
        self._sides_met |= sides == _BOTH_SIDES
        self.cells[cell] = min(sides)
        return True

    def close_loop(self, candidates: Iterable[int], dice: Dice) -> bool:
        """Lets the two sides meet in one of `candidates`, if the start is to be on a loop."""
        if self.start != "loop" or self._sides_met:
            return True
        between = [
            cell
            for cell in candidates
            if self.cells[cell] == ROCK and self._sides_at(cell) == _BOTH_SIDES
        ]
        return bool(between) and self.dig(dice.pick(between))

    def rows(self) -> list[str]:
        symbols = self.cells.translate(_SYMBOLS)
        symbols[self.origin] = ord(OPEN)
        text = symbols.decode()
        return [text[at : at + self.width] for at in range(0, len(text), self.width)]

    def _sides_at(self, cell: int) -> set[int]:
        return _BOTH_SIDES.intersection([self.cells[cell + step] for step in self.steps])


def grow_tree(site: Site, dice: Dice, *, branching: float, straightness: float = 0) -> None:
    """Connects the lattice without a loop.

    Each step goes on from the newest cell or, with the chance `branching`, from any.
    """
    cells = site.cells
    fronts = []
    for exit_ in site.exits:
        step = exit_ - site.origin
        site.dig(exit_ + step)
        fronts.append([(exit_ + step, step)])
    while fronts := [front for front in fronts if front]:
        # The sides take turns, so that each gets its share of the maze.
        for front in fronts:
            cell, heading = dice.take(front) if dice.chance(branching) else front.pop()
            steps = [s for s in site.steps if cells[cell + s] == ROCK == cells[cell + 2 * s]]
            if steps:
                keeps_heading = heading in steps and dice.chance(straightness)
                step = heading if keeps_heading else dice.pick(steps)
                cells[cell + step] = cells[cell + 2 * step] = cells[cell]
                front += [(cell, heading), (cell + 2 * step, step)]


def braid(site: Site, dice: Dice, share: float) -> bool:
    """Opens this share of the dead ends into loops, and at least one. False if none can be."""
    dead_ends = [cell for cell in _lattice(site) if site.exit_count(cell) == 1]
    opened = False
    for cell in dice.shuffled(dead_ends):
        if site.exit_count(cell) == 1 and (not opened or dice.chance(share)):
            opened |= any(site.dig(cell + step) for step in dice.shuffled(site.steps))
    return opened


def dig_rooms(site: Site, dice: Dice) -> bool:
    """Clears rectangles from 2x2 cells up. False if no 2x2 room came of it."""
    for _ in range(1 + site.width * site.height // 90):
        width = dice.between(2, min(6, site.width - 2))
        height = dice.between(2, min(5, site.height - 2))
        left, top = (
            dice.between(1, site.width - 1 - width),
            dice.between(1, site.height - 1 - height),
        )
        room = [
            y * site.width + x for y in range(top, top + height) for x in range(left, left + width)
        ]
        # A cell with no open neighbour on the way out has one on the way back.
        for cell in (*room, *reversed(room)):
            site.dig(cell)
    return any(
        all(site.is_open(cell + offset) for offset in (0, 1, site.width, site.width + 1))
        for cell in range(site.width * (site.height - 1) - 1)
    )


def dig_islands(site: Site, dice: Dice) -> bool:
    """Digs moats, whose inside no hand on the outer wall ever reaches. False if none fits."""
    columns, rows = site.width // 2, site.height // 2
    wanted = 1 + columns * rows // 40
    dug = 0
    for _ in range(20 * wanted):
        width, height = dice.between(2, min(8, columns - 1)), dice.between(2, min(8, rows - 1))
        left, top = dice.below(columns - width), dice.below(rows - height)
        moat = _ring(site, (2 * top + 1) * site.width + 2 * left + 1, 2 * width, 2 * height)
        crosses_sides = len({site.cells[cell] for cell in moat[::2]}) > 1
        if site.origin in moat or (crosses_sides and site.start == "bridge"):
            continue
        for cell in moat:
            site.dig(cell)
        dug += 1
        if dug == wanted:
            break
    return dug > 0


def dig_cave(site: Site, dice: Dice) -> None:
    """Digs without a lattice: junctions side by side, small rooms, walls that meet at a corner."""
    frontier = [exit_ + step for exit_ in site.exits for step in site.steps]
    tried = set()
    while frontier:
        cell = dice.take(frontier)
        if site.cells[cell] != ROCK or cell in tried:
            continue
        tried.add(cell)
        if (site.exit_count(cell) == 1 or dice.chance(0.3)) and site.dig(cell):
            frontier += [cell + step for step in site.steps]


def lattice_walls(site: Site) -> Iterator[int]:
    """The cells that lie between two cells of the lattice, and some of the border."""
    return (cell + step for cell in _lattice(site) for step in (1, site.width))


def _lattice(site: Site) -> Iterator[int]:
    for y in range(1, site.height, 2):
        yield from range(y * site.width + 1, (y + 1) * site.width, 2)


def _ring(site: Site, corner: int, width: int, height: int) -> list[int]:
    ring: list[int] = []
    for step, length in ((1, width), (site.width, height), (-1, width), (-site.width, height)):
        ring += range(corner, corner + step * length, step)
        corner += step * length
    return ring
