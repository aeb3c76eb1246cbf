"""Solid rock, out of which a generator digs a maze with a given kind of start."""

from collections.abc import Iterable

from grader.config.groups import Start
from grader.exercises.maze.staff.dice import Dice
from reference.grid import OPEN, WALL

ROCK, SOUTH_SIDE, EAST_SIDE, BEDROCK = range(4)
_BOTH_SIDES = {SOUTH_SIDE, EAST_SIDE}
_SYMBOLS = bytes.maketrans(bytes(range(4)), (WALL + OPEN + OPEN + WALL).encode())


class Site:
    """Cells are indices, row by row.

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
